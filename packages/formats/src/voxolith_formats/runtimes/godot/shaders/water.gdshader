// The water near the eye, which can be seen through. Further off, it is painted on the ground.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "ground.gdshaderinc"
#include "water.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_linear;

varying vec3 place;

#define FIRST_STEP 2.5
#include "light.gdshaderinc"

void vertex() {
	vec2 point = kept_on_tile(round(in_world(MODEL_MATRIX[3]).xz + VERTEX.xz));
	place = vec3(point.x, level_of_point(point), point.y);
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, vec3(0.0, 1.0, 0.0));
}

void fragment() {
	float depth = place.y - height_at(place.xz);
	float share = 1.0 - painting_at(place.xz);
	if (depth < -1.0 / voxels_per_metre || share <= 0.0) {
		discard;
	}
	Water water = water_at(place.xz, depth, TIME, pixel_at(VERTEX, PROJECTION_MATRIX, VIEWPORT_SIZE));
	// Where the place that it mirrors is in the picture, it shows that, and not a guess.
	vec3 mirror = mirror_at(PROJECTION_MATRIX * vec4(in_view(VIEW_MATRIX, water.mirrored), 1.0), water);
	float mirroring = mirror.z * share;
	EMISSION = SHARE_OF_LIGHT(mirroring * MIRROR_TINT) * textureLod(screen, mirror.xy, 0.0).rgb;
	ALBEDO = FROM_SRGB(water.color) * SHARE_OF_LIGHT(vec3(1.0 - mirroring));
	ALPHA = max(water.opacity, mirroring) * min(3.0 * share, 1.0);
	NORMAL = turned_to_view(VIEW_MATRIX, water.normal);
	BACKLIGHT = vec3(0.0);
	sun_gain = 1.0;
	ROUGHNESS = water.roughness;
	SPECULAR = 0.6 * (1.0 - water.roughness) * (1.0 - mirroring);
}
