// What lies on the ground near the eye: stones in the open, and leaves and sticks under trees. Each is a box, by chance.

const float DEBRIS_IN_METRE = 3.0;
const float GRAIN = 0.03125; // metres, of which each side is a whole number
const vec3 STONE = vec3(0.56, 0.54, 0.5);
const vec3 DEAD_LEAF = vec3(0.62, 0.42, 0.2);
const vec3 STICK = vec3(0.42, 0.32, 0.22);

struct Debris {
	vec3 place;
	vec4 color_and_sky;
};

// `vertex` is that of a small box round a whole place, which counts pieces from a block's corner.
Debris debris_vertex(vec2 corner, vec3 vertex) {
	vec3 side = sign(vertex - floor(vertex + 0.5));
	vec2 count = floor(corner * DEBRIS_IN_METRE + 0.5) + floor(vertex.xz + 0.5);
	float roll = chance(vec3(count, 26.0));
	vec3 rolls = fract(roll * vec3(7.0, 61.0, 331.0));
	vec2 spot = (count + rolls.xy) / DEBRIS_IN_METRE;
	vec3 foot = melted(vec3(spot.x, top_of(floor(spot * voxels_per_metre)), spot.y));
	int coat = coat_at(spot, roll);
	vec4 facts = facts_of(coat);
	vec2 path_and_sky = path_and_sky_at(spot);
	float sky = path_and_sky.y;

	float bulk = pow(chance(vec3(count, 27.0)), 5.0) * step(path_and_sky.x, 0.4);
	vec3 sides = (1.4 + (facts.w < 1.0 ? 4.0 : 9.0) * bulk) * vec3(0.7 + 0.6 * rolls.y, 0.7, 0.7 + 0.6 * rolls.z);
	vec3 color = mix(color_of(coat, foot, roll), STONE, facts.z > 0.0 ? 0.8 : 0.5 * rolls.z) * (0.85 + 0.35 * rolls.x);
	float share = facts.w * mix(0.05, 1.5, smoothstep(0.5, 0.72, blotches(spot / 2.3, 28.0)));
	if (facts.w > 0.0 && facts.w < 1.0 && rolls.z < smoothstep(0.72, 0.6, sky) && bulk < 0.7) {
		bool is_stick = rolls.x < 0.14;
		sides = is_stick ? (rolls.y < 0.5 ? vec3(12.0, 2.0, 1.0) : vec3(1.0, 2.0, 9.0)) : vec3(2.0 + 2.0 * rolls.y, 1.0, 3.0);
		color = is_stick ? STICK : mix(color, DEAD_LEAF * (0.7 + 0.4 * rolls.y), 0.6);
		share = 0.9;
	}
	float size = smoothstep(sward_reach, 0.7 * sward_reach, distance(foot, eye)) * float(spot == kept_on_tile(spot));
	size *= step(roll, share) * step(0.6, normal_at(spot, 0.6).y);
	vec3 place = foot + 0.5 * size * GRAIN * floor(sides + 0.5) * (side + vec3(0.0, 0.35, 0.0));
	return Debris(place, vec4(color, sky * (0.75 + 0.25 * side.y)));
}

// Gives each grain of a piece a tone of its own.
float grain_at(vec3 place) {
	return 0.92 + 0.16 * chance(floor(place / GRAIN + 0.013));
}
