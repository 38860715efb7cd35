extends WorldEnvironment
## Suits the light to the renderer, gives each world its own sky,
## ends the haze where the world ends, and turns it to murk under water.

const World := preload("../world.gd")

const HAZE := Color(0.63, 0.75, 0.92)  # as in sky.gdshaderinc
const THICKEST_HAZE := 0.8  # or the last hills would be paler than the ranges behind them
const SKYLINES := ["none", "hills", "peaks", "mesas", "isles"]  # as in skyline.gdshaderinc
const NOON_HEIGHT := 0.95  # radians
const HILL_SUN := 1.8  # as in sunlight.gdshaderinc
const MURK := Color(0.1, 0.32, 0.4)
const MURK_REACH := 14.0  # metres
const EXPOSURE := 0.74  # under a sun on the horizon
const SKYLIGHT_IN_SUN := Color(0.72, 0.84, 1)
const SKYLIGHT_IN_SHADE := Color(0.92, 1, 1.12)  # the eye opens up there, but the sky must not burn out
const WOOD_SAMPLES := 64
const MIST_IN_OPEN := 0.00035
const MIST_IN_WOODS := 0.0024  # enough for the sun to show as shafts
const SUN_IN_COMPATIBILITY := 0.24

@export var world: World


func _ready() -> void:
	environment.sky.sky_material.set_shader_parameter("weather", floorf(world.middle().y * 16))
	environment.sky.sky_material.set_shader_parameter("skyline", SKYLINES.find(world.sky().skyline))
	$Sun.basis = Basis.looking_at(-_sun_at(world.sky().hour))
	environment.tonemap_exposure = EXPOSURE * (1 - 0.42 * $Sun.basis.z.y)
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
	environment.fog_density = 1.0 if is_under else THICKEST_HAZE
	environment.fog_sky_affect = float(is_under)
	if camera:
		var shade := _shade_at(camera.global_position)
		var woods := _woods_round(camera.global_position)
		var mist := lerpf(MIST_IN_OPEN, MIST_IN_WOODS, woods * woods)
		environment.ambient_light_color = SKYLIGHT_IN_SUN.lerp(SKYLIGHT_IN_SHADE, maxf(shade, 0.6 * woods))
		environment.volumetric_fog_density = mist * (1 - 0.7 * shade)  # no hill casts a shadow on it


# Gives the way to the sun, which rises at 6 toward +x, and stands toward +z at noon.
func _sun_at(hour: float) -> Vector3:
	var turn := (hour - 12) / 12 * PI
	return Vector3(-sin(turn), cos(turn) * sin(NOON_HEIGHT), cos(turn) * cos(NOON_HEIGHT))


# Gives 1 under a closed canopy. It looks widely, so that the light does not flicker from tree to tree.
func _woods_round(eye: Vector3) -> float:
	var skies := 0.0
	for number in WOOD_SAMPLES:
		skies += world.openness_at(eye + Vector3.RIGHT.rotated(Vector3.UP, 2.4 * number) * 3 * sqrt(number))
	return smoothstep(0.88, 0.66, skies / WOOD_SAMPLES)


# Gives 1 deep in the shadow of a hill.
func _shade_at(eye: Vector3) -> float:
	var shade := 0.0
	var reach := 8.0
	while reach < 200:
		var point: Vector3 = eye + reach * $Sun.global_basis.z * Vector3(1, HILL_SUN, 1)
		shade = maxf(shade, smoothstep(-0.2, 0.15, (world.height_at(point) - point.y) / reach))
		reach *= 1.3
	return shade
