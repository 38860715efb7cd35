extends WorldEnvironment
## Suits the sun to the renderer, ends the haze where the world ends, and turns it to murk under water.

const World := preload("../world.gd")

const HAZE := Color(0.68, 0.8, 0.92)  # as in sky.gdshaderinc
const MURK := Color(0.1, 0.32, 0.4)
const MURK_REACH := 14.0  # metres
const SUN_IN_COMPATIBILITY := 0.26

@export var world: World


func _ready() -> void:
	# Compatibility adds the light of a sun with shadows in sRGB, which makes it far brighter.
	if not RenderingServer.get_rendering_device():
		$Sun.light_energy *= SUN_IN_COMPATIBILITY


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var is_under := camera and world.water_at(camera.global_position) > camera.global_position.y
	environment.fog_light_color = MURK if is_under else HAZE
	environment.fog_depth_end = MURK_REACH if is_under else World.HORIZON * world.quality
	environment.fog_sky_affect = float(is_under)
