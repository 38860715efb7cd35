// Short grass near the eye. It is lit as the ground is, so that it fades into that.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled, specular_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "ground.gdshaderinc"
#include "sward.gdshaderinc"

varying vec3 blades;
varying flat vec4 color_and_seed;
varying flat vec4 normal_and_sky;

void vertex() {
	Tuft tuft = tuft_vertex(in_world(MODEL_MATRIX[3]).xz, VERTEX.xz, UV, TIME);
	blades = tuft.blades;
	color_and_seed = vec4(tuft.color, tuft.seed);
	VERTEX = in_view(VIEW_MATRIX, tuft.place);
	NORMAL = turned_to_view(VIEW_MATRIX, normal_at(tuft.place.xz, 0.6));
	normal_and_sky = vec4(NORMAL, path_and_sky_at(tuft.place.xz).y);
}

void fragment() {
	float lightness = lightness_of_blade(blades, color_and_seed.a);
	if (lightness == 0.0) {
		discard;
	}
	ALBEDO = FROM_SRGB(color_and_seed.rgb * lightness);
	NORMAL = normal_and_sky.xyz;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = normal_and_sky.w;
	AO_LIGHT_AFFECT = 0.55;
}
