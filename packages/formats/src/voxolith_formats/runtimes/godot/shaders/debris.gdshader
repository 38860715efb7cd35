// Small stones, leaves and sticks near the eye.
shader_type spatial;
render_mode skip_vertex_transform, specular_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "ground.gdshaderinc"
#include "debris.gdshaderinc"

varying vec3 place;
varying vec4 color_and_sky;

#define FIRST_STEP 2.5
#include "light.gdshaderinc"

void vertex() {
	Debris debris = debris_vertex(in_world(MODEL_MATRIX[3]).xz, VERTEX);
	place = debris.place;
	color_and_sky = debris.color_and_sky;
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, vec3(0.0, 1.0, 0.0));
}

void fragment() {
	vec3 face = face_of(cross(dFdx(place), dFdy(place)), place);
	ALBEDO = FROM_SRGB(color_and_sky.rgb * grain_at(place));
	NORMAL = turned_to_view(VIEW_MATRIX, face);
	BACKLIGHT = vec3(0.0);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = color_and_sky.a * skylight_on(face);
	AO_LIGHT_AFFECT = 0.7;
}
