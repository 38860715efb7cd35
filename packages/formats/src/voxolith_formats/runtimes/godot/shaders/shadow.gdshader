// A coarse level of a plant or a rock, which casts the shadow of a finer one.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled, unshaded;

#include "godot.gdshaderinc"
#include "chance.gdshaderinc"
#include "maps.gdshaderinc"
#include "sunlight.gdshaderinc"
#include "plant.gdshaderinc"

varying vec2 across_the_sun;

void vertex() {
	vec3 anchor = in_world(MODEL_MATRIX[3]);
	vec3 offset = in_world(MODEL_MATRIX * vec4(VERTEX, 0.0));
	VERTEX = in_view(VIEW_MATRIX, anchor + offset + swayed(anchor, offset, TIME));
	across_the_sun = (VIEW_MATRIX * vec4(anchor + offset, 0.0)).xy;
	VERTEX.z -= 1.2 / own_voxels_per_metre; // away from the light, or it would shade the finer level that lies within it
}

void fragment() {
	if (paint_at(UV, 0).a < 0.9 || is_chink(across_the_sun, paint_at(UV, 1).r)) {
		discard;
	}
}
