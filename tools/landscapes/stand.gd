# Stands in land.tscn, takes the views in views.json, and writes what each frame cost to found.json.
extends SceneTree


func _initialize() -> void:
	var started := Time.get_ticks_usec()
	var camera := Camera3D.new()  # with Godot's own field of view, 75 degrees
	camera.environment = daylight()
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-42, 60, 0)
	sun.light_color = Color("#fff3dc")
	sun.light_energy = 0.32
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	sun.directional_shadow_max_distance = 70
	var fill := DirectionalLight3D.new()  # or all sides of a voxel in shade would look alike
	fill.rotation_degrees = Vector3(-55, -100, 0)
	fill.light_energy = 0.3
	fill.light_specular = 0
	fill.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	for node: Node in [camera, sun, fill, load("res://land.tscn").instantiate()]:
		root.add_child(node)
	root.disable_3d = true  # without a graphics card, every frame is slow
	await physics_frame
	await physics_frame
	root.disable_3d = false
	var found := []
	for view: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://views.json")):
		var ground := floor_at(view.x, view.z)
		camera.position = Vector3(view.x, ground + view.height, view.z)
		camera.rotation_degrees = Vector3(view.pitch, view.yaw, 0)
		camera.force_update_transform()
		for ground_node in root.find_children("Ground", "", true, false):
			ground_node.follow(camera.position)  # as it would itself, but only in the next frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png("res://%d.png" % found.size())
		found.append({"ground": ground, "seen": cost(Viewport.RENDER_INFO_TYPE_VISIBLE), "shadows": cost(Viewport.RENDER_INFO_TYPE_SHADOW), "nodes": get_node_count()})
		found[-1].seconds = (Time.get_ticks_usec() - started) / 1e6
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func daylight() -> Environment:
	var sky := ProceduralSkyMaterial.new()
	sky.sky_top_color = Color("#4f8fd8")
	sky.sky_horizon_color = Color("#cfe0ee")
	sky.ground_horizon_color = sky.sky_horizon_color
	sky.ground_bottom_color = sky.sky_horizon_color
	var environment := Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = sky
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color("#e4edff")
	environment.ambient_light_energy = 0.5
	environment.fog_enabled = true
	environment.fog_light_color = sky.sky_horizon_color
	environment.fog_density = 0.002
	environment.fog_sky_affect = 0
	return environment


# Crowns have colliders too, so the ray goes on until it meets the floor.
func floor_at(x: float, z: float) -> float:
	var query := PhysicsRayQueryParameters3D.create(Vector3(x, 500, z), Vector3(x, -500, z))
	var hit := root.world_3d.direct_space_state.intersect_ray(query)
	while hit and hit.collider.name != "Floor":
		query.exclude += [hit.rid]
		hit = root.world_3d.direct_space_state.intersect_ray(query)
	return hit.position.y if hit else 0.0


func cost(kind: int) -> Array:
	return [
		root.get_render_info(kind, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
		root.get_render_info(kind, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
	]
