// The ground: columns of voxels, or the smooth sheet beyond them.
shader_type spatial;
render_mode skip_vertex_transform;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "ground.gdshaderinc"
#include "water.gdshaderinc"
#include "land.gdshaderinc"

uniform bool is_columns;

varying vec3 place;
varying vec3 whole;

#define FIRST_STEP 2.5
#include "light.gdshaderinc"

void vertex() {
	vec2 corner = in_world(MODEL_MATRIX[3]).xz;
	if (is_columns) {
		whole = column_vertex(corner, round(VERTEX.xz));
		place = melted(whole);
	} else {
		float square = round(length(in_world(MODEL_MATRIX[0])));
		place = sheet_vertex(corner, square, round(VERTEX.xz));
		whole = place;
	}
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, vec3(0.0, 1.0, 0.0));
}

void fragment() {
	vec3 face = face_of(cross(dFdx(whole), dFdy(whole)), whole);
	float pixel = pixel_at(VERTEX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	Look look = look_of_land(place, whole, face, is_columns ? melting_at(place.xz) : 1.0, pixel, TIME);
	SET_SURFACE(look.color, look.normal, look.sky);
	ROUGHNESS = look.roughness;
	SPECULAR = 0.5 * (1.0 - look.roughness);
	BACKLIGHT = vec3(0.0);
}
