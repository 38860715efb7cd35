extends CharacterBody3D
## Walks, jumps, swims and flies. It reads the keys themselves, so a project needs no input map for it.

const World := preload("../world.gd")

const WALKING := 4.5  # metres a second
const SWIMMING := 2.5
const FLYING := 18.0
const HURRY := 2.5  # times as fast
const JUMP := 5.5  # metres a second
const GRAVITY := 16.0
const GRIP := 12.0  # how quickly it reaches the speed that is asked for
const AFLOAT := 1.3  # metres from the feet to the surface
const HIGHEST_STEP := 0.45  # metres
const RADIANS_IN_PIXEL := 0.0025

@export var world: World

## Where it wants to go, in its own axes; up to 1 long. Stop its `_process` to set this from a script.
var wish := Vector3.ZERO
var is_hurrying := false
var is_flying := false

@onready var camera: Camera3D = $Camera


func _ready() -> void:
	var paths := world.paths().values()
	var sites := world.sites().values()
	global_position = paths[0].points[0] if paths else sites[0].position if sites else world.middle()
	if paths:
		var ahead: Vector3 = paths[0].points[mini(20, paths[0].points.size() - 1)] - global_position
		global_rotation.y = atan2(-ahead.x, -ahead.z)


func _process(_delta: float) -> void:
	wish = Vector3(_axis(KEY_A, KEY_D), _axis(KEY_C, KEY_SPACE), _axis(KEY_W, KEY_S))
	is_hurrying = Input.is_physical_key_pressed(KEY_SHIFT)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-event.relative.x * RADIANS_IN_PIXEL)
		camera.rotation.x = clampf(camera.rotation.x - event.relative.y * RADIANS_IN_PIXEL, -1.55, 1.55)
	elif event is InputEventKey and event.pressed and not event.echo:
		if event.physical_keycode == KEY_ESCAPE:
			Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		elif event.physical_keycode == KEY_F:
			is_flying = not is_flying


func _physics_process(delta: float) -> void:
	var depth := world.water_at(global_position) - global_position.y
	var ahead := Vector3(wish.x, 0, wish.z).limit_length() * (HURRY if is_hurrying else 1.0)
	var grip := minf(GRIP * delta, 1)
	if is_flying:
		velocity = velocity.lerp((camera.global_basis * ahead + Vector3.UP * wish.y) * FLYING, grip)
	elif depth > AFLOAT - 0.2:
		var rising := wish.y if wish.y else clampf(depth - AFLOAT, -1, 0.5)
		velocity = velocity.lerp((global_basis * ahead + Vector3.UP * rising) * SWIMMING, grip)
	else:
		_walk(global_basis * ahead * WALKING, grip, delta)
	move_and_slide()
	var kept := world.kept_on_map(global_position)
	if not kept.is_equal_approx(global_position) or kept.y < world.height_at(kept) - 1:
		global_position = Vector3(kept.x, maxf(kept.y, world.height_at(kept)), kept.z)


func _walk(wanted: Vector3, grip: float, delta: float) -> void:
	var rising := velocity.y - GRAVITY * delta
	velocity = velocity.lerp(wanted, grip)
	velocity.y = JUMP if is_on_floor() and wish.y > 0 else rising
	if is_on_floor() and is_on_wall():
		_step_up(wanted.normalized() * 0.3)


func _step_up(stride: Vector3) -> void:
	var raised := global_transform.translated(Vector3.UP * HIGHEST_STEP)
	var landing := KinematicCollision3D.new()
	if test_move(raised, stride) or not test_move(raised.translated(stride), Vector3.DOWN * HIGHEST_STEP, landing):
		return
	if landing.get_angle() < floor_max_angle:
		global_position += stride + Vector3.UP * HIGHEST_STEP + landing.get_travel()


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
