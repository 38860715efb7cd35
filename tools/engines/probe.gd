# Does the jobs in jobs.json, and writes what it found to found.json. See godot.py.
extends SceneTree

var camera := Camera3D.new()
var sun := DirectionalLight3D.new()
var environment := Environment.new()


func _initialize() -> void:
	camera.fov = 40
	camera.environment = environment
	environment.background_mode = Environment.BG_COLOR
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color.WHITE
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	sun.rotation_degrees = Vector3(-48, 35, 0)
	sun.shadow_enabled = true
	sun.light_energy = 0.45
	root.add_child(camera)
	root.add_child(sun)
	var found := {}
	var jobs: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	for file: String in jobs:
		var scene: Node = as_node(load("res://" + file))
		root.add_child(scene)
		await physics_frame
		await physics_frame
		found[file] = {"nodes": describe(scene, scene), "hits": jobs[file].rays.map(hit), "drawn": []}
		for shot: Dictionary in jobs[file].shots:
			found[file].drawn.append(await draw(shot))
		scene.free()
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


# An .obj arrives as a bare mesh.
func as_node(resource: Resource) -> Node:
	if resource is PackedScene:
		return resource.instantiate()
	var node := MeshInstance3D.new()
	node.mesh = resource
	return node


func describe(node: Node, scene: Node) -> Array:
	var facts := {"path": str(scene.get_path_to(node)), "name": node.name, "class": node.get_class()}
	if node is MeshInstance3D:
		var box: AABB = node.global_transform * node.mesh.get_aabb()
		facts.box = [parts(box.position), parts(box.end)]
		facts.is_baked = node.gi_mode == GeometryInstance3D.GI_MODE_STATIC
		facts.triangles = node.mesh.get_faces().size() / 3
		facts.range = [node.visibility_range_begin, node.visibility_range_end]
		facts.surfaces = range(node.mesh.get_surface_count()).map(describe_surface.bind(node.mesh))
	if node is CollisionShape3D:
		facts.shape = node.shape.get_class()
	var all := [facts]
	for child in node.get_children():
		all.append_array(describe(child, scene))
	return all


func describe_surface(place: int, mesh: Mesh) -> Dictionary:
	var material := mesh.surface_get_material(place)
	var facts := {"material": material.get_class(), "weights": null}
	var wind = mesh.surface_get_arrays(place)[Mesh.ARRAY_TEX_UV2]
	if wind != null:
		var weights := Array(wind).map(func(pair: Vector2) -> float: return pair.x)
		facts.weights = [weights.min(), weights.max()]
	return facts


func hit(ray: Array) -> Variant:
	var query := PhysicsRayQueryParameters3D.create(vector(ray[0]), vector(ray[1]))
	var result := root.world_3d.direct_space_state.intersect_ray(query)
	return parts(result.position) if result else null


func draw(shot: Dictionary) -> Dictionary:
	var distance := vector(shot.eye).distance_to(vector(shot.target))
	camera.look_at_from_position(vector(shot.eye), vector(shot.target))
	camera.near = distance / 50
	camera.far = distance * 50
	sun.visible = shot.lit
	sun.directional_shadow_max_distance = 3 * distance
	environment.ambient_light_energy = 0.55 if shot.lit else 1.0
	environment.background_color = Color(shot.sky)
	for frame in shot.frames:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(shot.file)
	var seen := Viewport.RENDER_INFO_TYPE_VISIBLE
	return {
		"triangles": root.get_render_info(seen, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
		"calls": root.get_render_info(seen, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
	}


func vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


func parts(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
