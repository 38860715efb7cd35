// Stones, ledges, leaves and sticks near the eye.
shader_type spatial;
render_mode skip_vertex_transform;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "ground.gdshaderinc"
#include "debris.gdshaderinc"

varying vec3 place;
varying vec4 in_box;
varying flat vec4 sides_and_seed;
varying flat vec4 color_and_sky;

#define FIRST_STEP 2.5
#include "light.gdshaderinc"

void vertex() {
	float stretch = round(length(in_world(MODEL_MATRIX[0])));
	Debris debris = debris_vertex(in_world(MODEL_MATRIX[3]).xz, stretch, VERTEX);
	place = debris.place;
	in_box = debris.in_box;
	sides_and_seed = debris.sides_and_seed;
	color_and_sky = debris.color_and_sky;
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, vec3(0.0, 1.0, 0.0));
}

void fragment() {
	vec3 face = face_of(cross(dFdx(place), dFdy(place)), place);
	bool is_for_the_sun = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 ray = normalize(is_for_the_sun ? -in_world(INV_VIEW_MATRIX[2]) : place - eye);
	Chip chip = chip_along(in_box, face, ray, sides_and_seed, color_and_sky);
	if (chip.sky == 0.0) {
		discard;
	}
	LIGHT_VERTEX = in_view(VIEW_MATRIX, place + chip.depth * ray);
	vec4 seen = PROJECTION_MATRIX * vec4(LIGHT_VERTEX, 1.0);
	DEPTH = (seen.z / seen.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR);
	SET_SURFACE(chip.color, chip.normal, chip.sky);
	BACKLIGHT = vec3(0.0);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
