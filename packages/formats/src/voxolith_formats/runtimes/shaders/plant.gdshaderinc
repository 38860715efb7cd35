// One level of detail of a plant or a rock.

uniform sampler2D page EXACT; // the value of each face's voxel
uniform sampler2D palette EXACT;
uniform vec4 wind; // how far the top sways; the height up to which nothing does; from there to the top; the reach
uniform vec4 band; // the distances between which it fades in, and those between which it fades out
uniform vec4 sorted; // where the eye was when the copies were sorted into levels, and how far it may stray
uniform float own_voxels_per_metre;

const float BRIGHTEST = 8.0;
const vec2 PARTING = vec2(1.3, 1.6); // metres from the eye between which a crown's leaves come into view

// Gives the part of the pixels, from one share to another, that this level draws. The next level draws the rest.
vec2 share_at(vec3 anchor, vec3 camera) {
	// An eye that outruns the sorting is held back, so that no copy is left without a level.
	vec3 strayed = camera - sorted.xyz;
	float away = distance(anchor, sorted.xyz + strayed * min(sorted.w / max(length(strayed), 0.001), 1.0));
	return vec2(smoothstep(band.z, band.w, away), smoothstep(band.x, band.y, away));
}

// Gives how far the wind moves a vertex, which lies at an offset from its anchor.
vec3 swayed(vec3 anchor, vec3 offset, float seconds) {
	float up = clamp((offset.y - wind.y) / wind.z, 0.0, 1.0);
	float weight = min(up * (up + dot(offset.xz, offset.xz) / (wind.w * wind.w) * (1.0 - up)), 1.0);
	float phase = dot(offset, vec3(0.3, 0.15, 0.2)) / (2.0 * wind.w) + dot(anchor.xz, vec2(0.043, 0.031));
	float turn = 6.2831853 * (0.3 * seconds - phase);
	return wind.x * weight * vec3(0.4 + 0.6 * sin(turn), 0.0, 0.25 * cos(turn));
}

// Gives what a copy's colours are multiplied by, so that no two are quite alike, nor any two groves.
vec3 tint_at(vec3 anchor) {
	float roll = chance(floor(anchor * 4.0 + 0.1));
	float warmth = fract(roll * 17.0) + blotches(anchor.xz / 37.0, 56.0) - 1.0;
	return 1.0 + 0.22 * (roll - 0.55) + vec3(0.16, 0.04, -0.05) * warmth;
}

// Gives 0 for a tree that stands alone, and 1 in a closed wood.
float crowding_at(vec3 anchor) {
	vec2 aside = vec2(5.0, 3.0);
	float skies = path_and_sky_at(anchor.xz + aside).y + path_and_sky_at(anchor.xz - aside).y;
	return smoothstep(1.9, 1.3, skies);
}

// What stands under trees shares their shade. A tree is darker toward its foot and its heart, the more so in a wood.
float sky_at(vec3 anchor, vec3 offset) {
	float foot = mix(0.6, 1.0, smoothstep(0.0, min(0.7 * (wind.y + wind.z), 0.8), offset.y));
	float height = wind.y + wind.z;
	float outerness = max(offset.y / height, 0.85 * length(offset.xz) / wind.w);
	float depth = smoothstep(0.95, 0.3, outerness) * smoothstep(2.0, 5.0, height) * mix(0.2, 0.45, crowding_at(anchor));
	return foot * min(1.0 - depth, mix(path_and_sky_at(anchor.xz + offset.xz).y, 1.0, smoothstep(0.5, 7.0, offset.y)));
}

// Gives two rows of the palette: colour and opacity; and thinness, emission, roughness and metalness.
vec4 paint_at(vec2 uv, int row) {
	return texelFetch(palette, ivec2(int(textureLod(page, uv, 0.0).r * 255.0 + 0.5), row), 0);
}

// Close by, each voxel has a tone of its own. A large one is mottled in quarters, so that it sits well beside the grass.
float mottle_at(vec3 offset, float pixel) {
	vec3 voxels = offset * own_voxels_per_metre + 0.013;
	float width = pixel * own_voxels_per_metre;
	float quarters = step(own_voxels_per_metre, 12.0) * smoothstep(0.16, 0.06, width) * (chance(floor(2.0 * voxels)) - 0.5);
	return 1.0 + 0.11 * quarters + 0.11 * smoothstep(0.45, 0.2, width) * (chance(floor(voxels)) - 0.5);
}

// Gives 1 for a low plant, and 0 for a bush or a tree. Lit as those are, a tuft would glare against the ground.
float lowness() {
	return smoothstep(1.8, 0.8, wind.y + wind.z);
}

// Gives what a plant's colours are multiplied by. A solid crown lacks the small shadows of a real one, and would glare.
// So would a pale trunk on a coarse level, which is wider than life.
vec3 leafiness(float thinness) {
	vec3 wood = mix(vec3(1.0), vec3(0.68, 0.68, 0.6), sign(wind.x) * smoothstep(3.5, 1.0, own_voxels_per_metre));
	return mix(wood, vec3(0.85, 0.86, 0.82), thinness * (1.0 - 0.6 * lowness()));
}

// Close by, the large voxels of a crown are cut into single leaves, with gaps between them.
// Those at the eye make way, for a walker passes through leaves, and would be blinded.
bool is_between_leaves(vec3 offset, float pixel, float thinness, float away) {
	float cuts = own_voxels_per_metre > 24.0 ? 1.0 : (own_voxels_per_metre > 12.0 ? 2.0 : 3.0);
	float gaps = 0.24 * sign(cuts - 1.0) * thinness * smoothstep(0.32, 0.18, pixel * cuts * own_voxels_per_metre);
	gaps *= smoothstep(5.0, 7.0, wind.y + wind.z); // the broad leaves of lower plants would look torn
	gaps = max(gaps, thinness * (1.0 - smoothstep(PARTING.x, PARTING.y, away)));
	return chance(floor(offset * own_voxels_per_metre * cuts + 0.013) + 7.0) < gaps * (1.0 - lowness());
}

// Draws the greens of a low plant toward those of the ground that it grows from. Its flowers keep their colours.
vec3 at_home(vec3 color, vec3 anchor) {
	int coat = coat_of_point(anchor.xz);
	vec4 facts = facts_of(coat);
	vec3 turf = texelFetch(coats, ivec2(min(1, int(facts.x) - 1), coat), 0).rgb; // a coat may have only one tone
	float is_green = smoothstep(-0.06, 0.02, color.g - max(color.r, color.b + 0.1)) * step(turf.r, turf.g);
	return mix(color, turf, 0.45 * is_green * lowness() * sign(facts.z));
}

// Tells whether the sun finds a way through a crown at some point of its shadow, which dapples the ground.
bool is_chink(vec2 across_the_sun, float thinness) {
	return thinness * (1.0 - lowness()) * blotches(across_the_sun / 0.55, 35.0) > 0.63;
}

// Gives how much of the sun shines through from behind. Beyond the shadow map, it stands for a whole crown's worth.
vec3 backlight_of(float thinness, float away) {
	return thinness * vec3(0.6, 0.68, 0.24) * (1.0 - 0.7 * max(lowness(), smoothstep(FAR_SHADOWS.x, FAR_SHADOWS.y, away)));
}

// Bends a face's normal away from the middle of a crown, which then has a lit side and a shaded one; or, if low, upward.
vec3 rounded(vec3 normal, vec3 offset, float thinness) {
	vec3 outward = normalize(offset - vec3(0.0, wind.y + 0.3 * wind.z, 0.0) + vec3(0.0, 0.2 * wind.w, 0.0));
	return normalize(mix(normal, mix(outward, vec3(0.0, 1.0, 0.0), 0.7 * lowness()), 0.45 * thinness));
}
