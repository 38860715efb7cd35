// The grass near the eye. It is lit much as the ground is, so that it fades into that.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "ground.gdshaderinc"
#include "sward.gdshaderinc"

varying vec3 place;
varying float rise;
varying vec3 on_quad_and_sky;
varying flat vec4 color_and_seed;
varying flat vec4 bloom;
varying flat vec4 normal_and_height;

#define FIRST_STEP 2.5
#define OWN_SHADE raking_at(place, rise, sun)
#include "light.gdshaderinc"

void vertex() {
	float stretch = round(length(in_world(MODEL_MATRIX[0])));
	Tuft tuft = tuft_vertex(in_world(MODEL_MATRIX[3]).xz, stretch, VERTEX.xz, UV, TIME);
	on_quad_and_sky = vec3(tuft.on_quad, tuft.sky);
	color_and_seed = tuft.color_and_seed;
	bloom = tuft.bloom;
	rise = tuft.rise;
	place = tuft.place;
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, tuft.normal_and_height.xyz);
	normal_and_height = tuft.normal_and_height;
}

void fragment() {
	vec4 blade = blade_at(on_quad_and_sky.xy, normal_and_height.w, color_and_seed, bloom);
	if (blade.a == 0.0) {
		discard;
	}
	SET_SURFACE(blade.rgb, normal_and_height.xyz, on_quad_and_sky.z * blade.a);
	BACKLIGHT = SWARD_BACKLIGHT * blade.a * blade.a;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
