// Wind for a Voxolith mesh, whose UV2 holds each vertex's weight and phase.
// Define CUTOUT for a cutout mesh, or GLASS for a surface that can be seen through.
shader_type spatial;
#ifdef GLASS
render_mode world_vertex_coords;
#else
render_mode world_vertex_coords, cull_disabled;
#endif

uniform sampler2D page : source_color, filter_nearest, repeat_disable, hint_default_white;
uniform vec4 color : source_color = vec4(1.0);
uniform float metallic : hint_range(0.0, 1.0) = 0.0;
uniform float roughness : hint_range(0.0, 1.0) = 1.0;
uniform float emission = 0.0;
/** How far the top moves, in metres. */
uniform float sway = 0.2;
/** Swings in a second. */
uniform float frequency = 0.3;
/** Where the wind blows to, along the world's x and z. */
uniform vec2 direction = vec2(1.0, 0.0);

void vertex() {
	// Plants that stand apart swing out of step.
	float turn = TAU * (TIME * frequency - UV2.y - dot(MODEL_MATRIX[3].xz, vec2(0.043, 0.031)));
	vec2 across = vec2(-direction.y, direction.x);
	VERTEX.xz += sway * UV2.x * (direction * (0.4 + 0.6 * sin(turn)) + across * 0.25 * cos(turn));
}

void fragment() {
	vec4 texel = texture(page, UV) * color;
#ifdef CUTOUT
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
#endif
#ifdef GLASS
	ALPHA = texel.a;
#endif
	ALBEDO = texel.rgb;
	EMISSION = texel.rgb * emission;
	METALLIC = metallic;
	ROUGHNESS = roughness;
}
