// Short grass in the colour of the ground. None of it is stored: each tuft is a quad, cut into blades by chance.

const float TUFTS_IN_METRE = 7.0;
const float BLADES_IN_METRE = 40.0;
const float BLADES_IN_TUFT = 9.0;
const float TALLEST_BLADE = 9.0; // in widths of a blade

struct Tuft {
	vec3 place;
	vec3 color;
	vec3 blades; // the vertex's place on the quad, in widths of a blade, and the tuft's height in them
	float seed;
};

// `grid` counts tufts from a block's corner, and `side` is 0 or 1 along the quad and up it.
Tuft tuft_vertex(vec2 corner, vec2 grid, vec2 side, float seconds) {
	vec2 count = floor(corner * TUFTS_IN_METRE + 0.5) + grid;
	float roll = chance(vec3(count, 20.0));
	vec2 foot = (count + vec2(fract(roll * 7.0), fract(roll * 61.0))) / TUFTS_IN_METRE;
	vec2 column = floor(foot * voxels_per_metre);
	float ground = melted(vec3(foot.x, top_of(column), foot.y)).y;
	int coat = coat_at(foot, roll);

	float vigour = facts_of(coat).z * mix(0.35, 1.0, blotches(foot / 1.7, 21.0));
	vigour *= smoothstep(0.5, 0.15, path_and_sky_at(foot).x) * step(level_at(foot), ground);
	vigour *= smoothstep(sward_reach, 0.5 * sward_reach, distance(vec3(foot.x, ground, foot.y), eye));
	float tall = foot == kept_on_tile(foot) ? TALLEST_BLADE * vigour : 0.0;
	vec2 blades = side * vec2(BLADES_IN_TUFT, tall);
	vec2 along = roll < 0.5 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
	vec2 place = foot + along * (blades.x - BLADES_IN_TUFT / 2.0) / BLADES_IN_METRE;
	float gust = sin(1.9 * seconds - dot(foot, vec2(0.9, 0.4))) + 4.0 * (fract(roll * 23.0) - 0.5);
	place += (along.yx * 0.1 * gust) * blades.y / BLADES_IN_METRE;
	vec3 color = color_of(coat, vec3(foot.x, ground, foot.y), roll);
	return Tuft(vec3(place.x, ground + blades.y / BLADES_IN_METRE, place.y), color, vec3(blades, tall), floor(roll * 999.0));
}

// Gives how much lighter than the ground a point of a tuft is, or 0 between its blades.
float lightness_of_blade(vec3 blades, float seed) {
	float roll = chance(vec3(floor(blades.x), floor(seed + 0.5), 22.0));
	float is_blade = step(floor(blades.y) + 0.5, blades.z * (1.5 * roll - 0.5));
	return is_blade * (0.86 + 0.045 * floor(blades.y) + 0.16 * fract(roll * 13.0));
}
