// What the shared shaders need from Godot.

#define EXACT : filter_nearest, repeat_disable
#define BLENDED : filter_linear, repeat_disable
#define MIPMAPPED : filter_linear_mipmap, repeat_disable
// The Compatibility renderer takes sRGB, and the others take linear light.
#define FROM_SRGB(color) (OUTPUT_IS_SRGB ? (color) : pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)))
#define SHARE_OF_LIGHT(share) (OUTPUT_IS_SRGB ? pow(share, vec3(1.0 / 2.2)) : (share))

// Between the world's own metres and those of the scene that it was put in.
uniform mat4 to_scene;
uniform mat4 from_scene;

vec3 in_world(vec4 place) {
	return (from_scene * place).xyz;
}

vec3 in_view(mat4 view, vec3 place) {
	return (view * (to_scene * vec4(place, 1.0))).xyz;
}

vec3 turned_to_view(mat4 view, vec3 direction) {
	return normalize((view * (to_scene * vec4(direction, 0.0))).xyz);
}

// Gives the metres that a pixel covers at a place in view.
float pixel_at(vec3 vertex, mat4 projection, vec2 viewport) {
	return 2.0 * (projection[3][3] > 0.5 ? 1.0 : length(vertex)) / (abs(projection[1][1]) * viewport.y);
}
