// The grass and the small flowers of the ground. None of it is stored: each tuft is a quad, cut into blades by chance.
// A ring of coarser tufts, which `stretch` widens, takes over from the fine ones.

const float TUFTS_IN_METRE = 7.0;
const float TUFT_WIDTH = 18.0; // in widths of a blade
const float BLADES_IN_TUFT = 6.0;
const float CLUMP = 0.3; // metres
const float STRAYING = 5.0; // metres across
const vec3 SUNNY_TIPS = vec3(1.05, 1.03, 0.9);
const vec3 SHADY_ROOTS = vec3(0.64, 0.72, 0.76);
const vec3 LUSH = vec3(0.78, 0.88, 0.9); // clumps of another kind
const vec3 STRAW = vec3(1.24, 1.1, 1.05); // a few tufts have dried
const vec3 FLOWER_EYE = vec3(0.95, 0.72, 0.2);
const vec3 SWARD_BACKLIGHT = vec3(0.3, 0.32, 0.14);

struct Tuft {
	vec3 place;
	vec2 on_quad; // in widths of a blade
	vec4 color_and_seed;
	vec4 bloom;
	vec4 normal_and_height; // the height is in widths of a blade too
	float sky;
	float rise; // metres over its foot
};

struct Growth {
	int coat;
	float share; // of its height
};

// Grass is shorter toward its edges, and strays onto bare soil in clumps.
Growth growth_at(vec2 spot, float roll) {
	int coat = coat_at(spot, roll);
	vec3 rolls = fract(chance(vec3(floor(spot / CLUMP), 78.0)) * vec3(1.0, 37.0, 211.0));
	int neighbour = coat_of_point(spot + STRAYING * (rolls.xy - 0.5));
	if (coat != PATH && is_soil(facts_of(coat))) {
		return Growth(neighbour, 0.55 * step(0.55, rolls.z));
	}
	return Growth(coat, facts_of(neighbour).z > 0.0 ? 1.0 : 0.6);
}

// `grid` counts tufts from a block's corner, and `side` is 0 or 1 along the quad and up it.
Tuft tuft_vertex(vec2 corner, float stretch, vec2 grid, vec2 side, float seconds) {
	float spacing = stretch / TUFTS_IN_METRE;
	float blade = stretch / BLADES_IN_METRE;
	vec2 count = floor(corner / spacing + 0.5) + grid;
	float roll = chance(vec3(count, 20.0));
	vec2 spot = (count + vec2(fract(roll * 7.0), fract(roll * 61.0))) * spacing;
	vec3 foot = melted(vec3(spot.x, top_of(floor(spot * voxels_per_metre)), spot.y));
	Growth growth = growth_at(spot, roll);
	int coat = growth.coat;

	float away = distance(foot, eye) / sward_reach;
	vec3 ground = normal_at(spot, 0.6);
	vec2 path_and_sky = path_and_sky_at(spot);
	float sward = sward_height(coat, spot);
	// On a slope it grows long, and leans downhill, which hides the steps.
	float shortest = min(1.5 * facts_of(coat).z, 0.28) * smoothstep(0.96, 0.82, ground.y) * step(path_and_sky.x, 0.36);
	float height = growth.share * max(sward, shortest) * mix(0.7, 1.5, pow(fract(roll * 29.0), 4.0));
	height *= smoothstep(stretch, 0.6 * stretch, away) * (stretch > 1.0 ? smoothstep(0.45, 0.8, away) : 1.0);
	height *= step(level_at(spot), foot.y) * float(spot == kept_on_tile(spot));

	// It faces the eye, and leans back when it is seen from above. A tussock's tufts splay outward.
	vec3 toward = normalize(eye - foot + vec3(0.001, 0.0, 0.0));
	vec3 right = normalize(vec3(toward.z, 0.0, -toward.x));
	float gust = 0.07 * sin(1.9 * seconds - dot(spot, vec2(0.9, 0.4))) + 0.06 * sin(0.7 * seconds - 0.21 * spot.x);
	float vigour = vigour_at(spot);
	vec2 fall = vigour - vec2(vigour_at(spot + vec2(0.2, 0.0)), vigour_at(spot + vec2(0.0, 0.2)));
	vec2 lean = 1.1 * fall + 0.8 * (vec2(blotches(spot / 0.9, 46.0), blotches(spot / 0.9, 47.0)) - 0.5) + gust * vec2(1.0, 0.4);
	lean += 0.45 * ground.xz;
	vec3 up = mix(vec3(lean.x, 1.0, lean.y), cross(toward, right), 0.3);
	vec2 on_quad = vec2((side.x - 0.5) * TUFT_WIDTH, side.y * height / blade);
	vec3 place = foot + blade * (on_quad.x * right + on_quad.y * up);

	// Each tussock has a side in the sun, and a side in its own shade.
	vec2 tilt = 5.0 * facts_of(coat).z * fall + 0.5 * (fract(roll * vec2(11.0, 43.0)) - 0.5);
	vec3 normal = normalize(ground + vec3(tilt.x, 0.0, tilt.y));
	vec3 kind = mix(vec3(1.04), LUSH, smoothstep(0.5, 0.72, blotches(spot / 1.1, 62.0) + 0.2 * (roll - 0.5)));
	vec4 color_and_seed = vec4(color_of(coat, foot, roll) * (fract(roll * 211.0) > 0.92 ? STRAW : kind), roll);
	float sky = path_and_sky.y * mix(0.78, 1.12, vigour);
	vec4 bloom = bloom_at(coat, spot, roll);
	bloom.a *= smoothstep(0.09, 0.2, sward); // on a lawn, flowers would be mere dashes
	return Tuft(place, on_quad, color_and_seed, bloom, vec4(normal, height / blade), sky, side.y * height);
}

// Gives the share of the sun that passes over the tussocks beside a point of a blade. A low sun lights only their tips.
float raking_at(vec3 place, float rise, vec3 sun) {
	int coat = coat_of_point(place.xz);
	float light = 1.0;
	for (float reach = 0.2; reach < 1.0; reach *= 2.0) {
		float clearance = rise + 0.6 * reach * sun.y - sward_height(coat, place.xz + reach * sun.xz);
		light = min(light, smoothstep(-0.45, 0.05, clearance / max(facts_of(coat).z, 0.1)));
	}
	return mix(0.25, 1.0, light);
}

// Gives the colour at a point of a tuft, in sRGB, and the share of the sky that it sees: 0 between its blades.
vec4 blade_at(vec2 on_quad, float height, vec4 color_and_seed, vec4 bloom) {
	vec2 cell = floor(on_quad);
	for (float number = 0.0; number < BLADES_IN_TUFT; number += 1.0) {
		float roll = fract(color_and_seed.a * (97.0 + 61.0 * number) + 0.37 * number * number);
		float tip = floor(height * mix(0.45, 1.0, roll)) - 1.0;
		float up = min(cell.y / max(tip, 1.0), 1.0);
		float root = 1.4 * number - 3.5;
		float splay = (0.3 * root + 1.0 * (fract(roll * 13.0) - 0.5)) * min(0.24 * tip, 3.0);
		float aside = cell.x - floor(root + splay * up * up + 0.5);
		// The tallest blades bear the flowers. Where those are many they are spikes, and elsewhere the tallest have petals.
		float head = 1.0 - roll < 0.5 * bloom.a ? 1.0 + step(0.9, roll) * step(9.0, height) * step(bloom.a, 0.33) : 0.0;
		float from_head = abs(aside) + abs(cell.y - tip + 0.5 * head) * (bloom.a > 0.33 ? 0.35 : 1.0);
		float facet = fract(on_quad.x) < 0.4 ? 0.9 : 1.0; // so that a blade looks square
		if (from_head < head && cell.y <= tip) {
			return vec4((from_head == 0.0 ? FLOWER_EYE : bloom.rgb) * facet * (1.0 + 0.08 * (cell.y - tip)), 1.0);
		}
		if (aside == 0.0 && cell.y <= tip && fract(on_quad.x) > 1.5 * up - 1.0) {
			float light = 1.0 - (1.0 - up * mix(0.5, 1.0, roll)) * min(height / 11.0, 1.0); // short turf hardly shades itself
			vec3 tone = mix(SHADY_ROOTS, SUNNY_TIPS, light) * (0.9 + 0.2 * fract(roll * 37.0));
			return vec4(color_and_seed.rgb * tone * facet, mix(0.8, 1.0, light));
		}
	}
	return vec4(0.0);
}
