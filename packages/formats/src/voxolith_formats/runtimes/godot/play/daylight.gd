extends WorldEnvironment
## Suits the light to the renderer, gives each world its own clouds,
## ends the haze where the world ends, and turns it to murk under water.

const World := preload("../world.gd")

const HAZE := Color(0.66, 0.8, 0.96)  # as in sky.gdshaderinc
const MURK := Color(0.1, 0.32, 0.4)
const MURK_REACH := 14.0  # metres
const SUN_IN_COMPATIBILITY := 0.17

@export var world: World


func _ready() -> void:
	environment.sky.sky_material.set_shader_parameter("weather", floorf(world.middle().y * 16))
	var renderer := RenderingServer.get_current_rendering_method()
	if renderer == "forward_plus":
		get_viewport().screen_space_aa = (Viewport.SCREEN_SPACE_AA_MAX - 1) as Viewport.ScreenSpaceAA  # the best
		environment.ssao_enabled = true
		environment.glow_enabled = true
		environment.volumetric_fog_enabled = true
	elif renderer == "gl_compatibility":  # which adds the light of a sun with shadows in sRGB, and so far brighter
		$Sun.light_energy *= SUN_IN_COMPATIBILITY


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var is_under := camera and world.water_at(camera.global_position) > camera.global_position.y
	environment.fog_light_color = MURK if is_under else HAZE
	environment.fog_depth_end = MURK_REACH if is_under else World.HORIZON * world.quality
	environment.fog_sky_affect = float(is_under)
