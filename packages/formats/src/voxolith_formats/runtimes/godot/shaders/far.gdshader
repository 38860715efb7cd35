// Far trees and rocks.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "plant.gdshaderinc"
#include "far.gdshaderinc"

varying vec3 place;
varying vec3 normal;
varying float sky;
varying flat vec4 tint_and_share;

#define FIRST_STEP 9.0
#include "light.gdshaderinc"

void vertex() {
	vec3 anchor = in_world(MODEL_MATRIX[3]);
	Portrait portrait = portrait_vertex(anchor, INSTANCE_CUSTOM, VERTEX.xy, in_world(INV_VIEW_MATRIX[3]));
	tint_and_share = vec4(tint_at(anchor), portrait.share);
	place = portrait.place;
	UV = portrait.uv;
	VERTEX = in_view(VIEW_MATRIX, place);
	NORMAL = turned_to_view(VIEW_MATRIX, portrait.normal);
	normal = portrait.normal;
	sky = portrait.sky;
}

void fragment() {
	vec4 paint = portrait_at(UV, dFdx(UV));
	if (paint.a < 0.42 || dither(FRAGCOORD.xy) >= tint_and_share.a) {
		discard;
	}
	SET_SURFACE(muted(paint.rgb) * tint_and_share.rgb * FAR_LEAFINESS, normalize(normal), sky);
	BACKLIGHT = FAR_BACKLIGHT;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
