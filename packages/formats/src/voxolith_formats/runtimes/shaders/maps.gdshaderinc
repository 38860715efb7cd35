// The maps of the land, which have a point at each whole metre.

uniform sampler2D heights EXACT;
uniform sampler2D waters EXACT;
uniform sampler2D covers BLENDED;
uniform sampler2D flows BLENDED;
uniform sampler2D crowns BLENDED;
uniform sampler2D coats EXACT;
uniform vec2 origin;
uniform vec2 area;
uniform int beyond;
uniform float voxels_per_metre;
uniform vec3 water_color;

const int NOTHING = 0;
const int MIRROR = 1;
const int SEA = 2;
const int PATH = 0; // among the coats
const int BEDROCK = 2;
const float FLOW_CELL = 4.0;
const float CROWN_CELL = 2.0;

// Gives the place on the map, from its corner, that shows at a place in the world.
vec2 on_map(vec2 place) {
	vec2 from_corner = place - origin;
	return beyond == MIRROR ? area - abs(mod(from_corner, 2.0 * area) - area) : clamp(from_corner, vec2(0.0), area);
}

// Keeps a place on the tile, if nothing is drawn beyond that.
vec2 kept_on_tile(vec2 place) {
	return beyond == NOTHING ? clamp(place, origin, origin + area) : place;
}

float height_of_point(vec2 point) {
	return texelFetch(heights, ivec2(on_map(point) + 0.5), 0).r;
}

// Water lies just under the top of a voxel, and away from any it lies under the ground.
float level_of_point(vec2 point) {
	float level = texelFetch(waters, ivec2(on_map(point) + 0.5), 0).r;
	return level < -500000.0 ? height_of_point(point) - 1.0 : roundEven(level * voxels_per_metre) / voxels_per_metre - 0.02;
}

int coat_of_point(vec2 point) {
	return int(texelFetch(covers, ivec2(on_map(point) + 0.5), 0).r * 255.0 + 0.5);
}

// Gives a coat's number of tones, the thickness of its bands, the height of its sward, and how stony it is.
vec4 facts_of(int coat) {
	return texelFetch(coats, ivec2(6, coat), 0);
}

bool is_soil(vec4 facts) {
	return facts.z == 0.0 && facts.w > 0.0 && facts.w < 0.9;
}

// Gives the weights of a square's corners (1, 0) and (0, 1), and whether the third is (1, 1) and not (0, 0).
vec3 triangle_at(vec2 place) {
	vec2 along = fract(place);
	return along.x + along.y > 1.0 ? vec3(1.0 - along.yx, 1.0) : vec3(along, 0.0);
}

float height_at(vec2 place) {
	vec2 low = floor(place);
	vec3 triangle = triangle_at(place);
	float third = height_of_point(low + triangle.z);
	vec2 others = vec2(height_of_point(low + vec2(1.0, 0.0)), height_of_point(low + vec2(0.0, 1.0)));
	return third + dot(others - third, triangle.xy);
}

float level_at(vec2 place) {
	vec2 low = floor(place);
	vec3 triangle = triangle_at(place);
	float third = level_of_point(low + triangle.z);
	vec2 others = vec2(level_of_point(low + vec2(1.0, 0.0)), level_of_point(low + vec2(0.0, 1.0)));
	return third + dot(others - third, triangle.xy);
}

// Gives the normal of the land, averaged over some metres to each side.
vec3 normal_at(vec2 place, float reach) {
	vec2 aside = vec2(reach, 0.0);
	float along_x = height_at(place + aside) - height_at(place - aside);
	float along_z = height_at(place + aside.yx) - height_at(place - aside.yx);
	return normalize(vec3(-along_x, 2.0 * reach, -along_z));
}

// Gives a number that is over a half on a path and nearly so where the grass is mown, and the share of the sky that is seen.
vec2 path_and_sky_at(vec2 place) {
	return textureLod(covers, (on_map(place) + 0.5) / (area + 1.0), 0.0).gb;
}

// Gives the share of the sky's light that falls on a face. With an even light, voxels in the shade would have no form.
float skylight_on(vec3 normal) {
	return 0.76 + dot(normal, vec3(-0.1, 0.3, 0.07)) + 0.08 * abs(normal.z) - 0.04 * abs(normal.x);
}

// Readies a colour for a strong, warm sun, in which greens would glare, pale stone burn out, and bark in shade go black.
vec3 muted(vec3 color) {
	float green = max(color.g - 0.5 * (color.r + color.b), 0.0);
	float glare = 0.7 * green * smoothstep(0.5, 0.8, color.g) + 0.11 * smoothstep(0.55, 0.8, min(color.r, color.g));
	return (0.095 + 0.82 * color + green * vec3(0.03, 0.0, -0.02)) * (1.0 - glare);
}

// Gives the metres to which trees and tall rocks stand over the ground.
float crown_at(vec2 place) {
	return 63.75 * textureLod(crowns, (on_map(place) / CROWN_CELL + 0.5) / vec2(textureSize(crowns, 0)), 0.0).r;
}

vec2 flow_at(vec2 place) {
	vec2 texel = textureLod(flows, (on_map(place) / FLOW_CELL + 0.5) / vec2(textureSize(flows, 0)), 0.0).rg;
	return (texel * 255.0 - 128.0) / 127.0;
}
