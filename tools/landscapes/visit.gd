# Plays a world, carries out the orders in visit.json, and writes what it found to found.json.
extends SceneTree

const EYE_HEIGHT := 1.7
const STUCK_AFTER := 300  # steps of physics

var world: Node3D
var player: CharacterBody3D


func _initialize() -> void:
	var orders: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://visit.json"))
	var started := Time.get_ticks_usec()
	var play: Node = load(orders.scene).instantiate()
	world = play.get_node("World")
	world.quality = orders.quality
	root.add_child(play)
	player = play.get_node("Player")
	play.get_node("Keys").hide()
	await process_frame
	player.set_process(false)
	var found := {"frames": []}
	for view: Dictionary in orders.views:
		found.frames.append(await frame_of(view, found.frames.size()))
		found.frames[-1].seconds = (Time.get_ticks_usec() - started) / 1e6
	root.disable_3d = true  # without a graphics card, every frame is slow
	found.answers = await answers_for(orders.places)
	found.walks = []
	for way: Variant in orders.walks:
		found.walks.append(await walk(way))
	found.sites = world.sites().keys()
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	# Godot 4.6 can hang if it quits while pipelines wait to be compiled. This task is last in their queue.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit()


func frame_of(view: Dictionary, number: int) -> Dictionary:
	var place := Vector3(view.x, 0, view.z)
	place.y = world.height_at(place)
	player.set_physics_process(false)
	player.position = place + Vector3.UP * (view.height - EYE_HEIGHT)
	player.rotation_degrees.y = view.yaw
	player.camera.rotation_degrees.x = view.pitch
	player.camera.force_update_transform()
	world.settle()
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("res://%d.png" % number)
	var seen := cost(Viewport.RENDER_INFO_TYPE_VISIBLE)
	return {"ground": place.y, "seen": seen, "shadows": cost(Viewport.RENDER_INFO_TYPE_SHADOW), "nodes": get_node_count()}


func cost(kind: int) -> Array:
	var triangles := root.get_render_info(kind, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
	return [triangles, root.get_render_info(kind, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)]


# Asks the world about each place, and then its colliders, with the player hovering over it.
func answers_for(places: Array) -> Array:
	var answers := []
	player.set_physics_process(false)
	for pair: Array in places:
		var place := Vector3(pair[0], 0, pair[1])
		var ground: float = world.height_at(place)
		var water: float = world.water_at(place)
		player.position = place + Vector3.UP * (ground + 200)
		await physics_frame
		await physics_frame
		var hit := ray(place + Vector3.UP * (ground + 100), place + Vector3.UP * (ground - 100))
		var probe := PhysicsPointQueryParameters3D.new()
		probe.position = place + Vector3.UP * (ground + 0.05)
		probe.collide_with_areas = true
		probe.collide_with_bodies = false
		var answer := {"ground": ground, "water": null, "biome": world.biome_at(place), "solid": hit.position.y}
		answer.is_in_water = not root.world_3d.direct_space_state.intersect_point(probe).is_empty()
		if not is_nan(water):
			answer.water = water
		answers.append(answer)
	return answers


func ray(from: Vector3, to: Vector3) -> Dictionary:
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


# Steers the player along a path, by its name, or else through some places.
func walk(way: Variant) -> Dictionary:
	var points: Array = Array(world.paths()[way].points) if way is String else way.map(on_ground)
	player.position = points[0] + Vector3.UP * 0.1
	player.velocity = Vector3.ZERO
	player.set_physics_process(true)
	var walked := {"reached": 0, "points": points.size(), "deepest": 0.0, "deepest_in_water": 0.0}
	var frames: Array[int] = []
	var steps_left := STUCK_AFTER
	while walked.reached < points.size() and steps_left:
		var ahead: Vector3 = points[walked.reached] - player.position
		player.rotation.y = atan2(-ahead.x, -ahead.z)
		player.wish = Vector3.FORWARD
		var before := Time.get_ticks_usec()
		await physics_frame
		frames.append(Time.get_ticks_usec() - before)
		walked.deepest = maxf(walked.deepest, world.height_at(player.position) - player.position.y)
		if world.water_at(player.position) - player.position.y > walked.deepest_in_water:
			walked.deepest_in_water = world.water_at(player.position) - player.position.y
		steps_left -= 1
		if Vector2(ahead.x, ahead.z).length() < 0.6:
			walked.reached += 1
			steps_left = STUCK_AFTER
	frames.sort()
	walked.milliseconds = [0.5, 0.99].map(func(share: float) -> float: return frames[share * frames.size()] / 1e3)
	walked.end = [player.position.x, player.position.y, player.position.z]
	return walked


func on_ground(pair: Array) -> Vector3:
	return Vector3(pair[0], world.height_at(Vector3(pair[0], 0, pair[1])), pair[1])
