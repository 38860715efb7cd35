// A plant or a rock, as it is seen.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "plant.gdshaderinc"

varying vec3 place;
varying vec3 offset;
varying flat vec2 share;
varying flat vec3 anchor;
varying vec4 tint_and_sky;

#define FIRST_STEP (2.0 + 1.2 * wind.w)
#include "light.gdshaderinc"

void vertex() {
	anchor = in_world(MODEL_MATRIX[3]);
	offset = in_world(MODEL_MATRIX * vec4(VERTEX, 0.0));
	place = anchor + offset;
	share = share_at(anchor, in_world(INV_VIEW_MATRIX[3]));
	tint_and_sky = vec4(tint_at(anchor), sky_at(anchor, offset));
	VERTEX = in_view(VIEW_MATRIX, anchor + (share.x < share.y ? offset + swayed(anchor, offset, TIME) : vec3(0.0)));
	NORMAL = normalize((VIEW_MATRIX * (MODEL_MATRIX * vec4(NORMAL, 0.0))).xyz);
}

void fragment() {
	vec4 paint = paint_at(UV, 0);
	vec4 finish = paint_at(UV, 1);
	float pixel = pixel_at(VERTEX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	float roll = dither(FRAGCOORD.xy);
	float away = length(VERTEX);
	if (roll < share.x || roll >= share.y || paint.a <= fract(7.0 * roll) || is_between_leaves(offset, pixel, finish.r, away)) {
		discard;
	}
	vec3 color = muted(at_home(paint.rgb, anchor)) * tint_and_sky.rgb * leafiness(finish.r) * mottle_at(offset, pixel);
	vec3 face = normalize(in_world(INV_VIEW_MATRIX * vec4(faceforward(NORMAL, -VIEW, NORMAL), 0.0)));
	vec3 normal = rounded(face, offset, finish.r);
	SET_SURFACE(color, normal, tint_and_sky.a);
	BACKLIGHT = backlight_of(finish.r, away);
	EMISSION = FROM_SRGB(color) * finish.g * BRIGHTEST;
	ROUGHNESS = finish.b;
	SPECULAR = 0.5 * (1.0 - finish.b);
	METALLIC = finish.a;
}
