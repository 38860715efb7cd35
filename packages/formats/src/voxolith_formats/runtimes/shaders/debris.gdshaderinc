// What lies on the ground near the eye: stones, scree, and leaves and sticks under trees. None of it is stored.
// A ring that `stretch` widens has the larger rocks, and the ledges that overhang on cliffs.
// Each piece is a box, in which every pixel finds the voxel that it would show.

const float DEBRIS_IN_METRE = 3.0;
const float GRAIN = 0.03125; // metres: the finest voxels
const float ROCKS_REACH = 2.6; // over that of the sward
const float BED = 1.25; // metres from one ledge to the next
const vec3 DEAD_LEAF = vec3(0.62, 0.42, 0.2);
const vec3 STICK = vec3(0.42, 0.32, 0.22);

// A place on the ground where something may lie.
struct Berth {
	vec3 foot;
	vec3 normal;
	vec3 color; // of the ground
	vec4 facts; // of its coat
	vec4 rolls;
	float bulk; // from 0 to 1, by chance
};

struct Piece {
	vec3 middle;
	vec3 sides; // in voxels
	float voxel; // metres
	vec3 color;
	float share; // of such berths that have one
};

struct Debris {
	vec3 place;
	vec4 in_box; // voxels from its lowest corner, and the metres in one
	vec4 sides_and_seed;
	vec4 color_and_sky;
};

// Gives 1 on a bare slope, where what falls from above comes to rest.
float scree_on(Berth berth) {
	return smoothstep(0.96, 0.87, berth.normal.y) * step(0.5, berth.facts.w) * smoothstep(0.55, 0.68, berth.normal.y);
}

Piece stone_on(Berth berth, float voxels, float voxel, float share) {
	vec3 sides = voxels * (vec3(0.7, 0.5, 0.7) + vec3(0.6, 0.3, 0.6) * berth.rolls.yxz);
	vec3 color = mix(berth.color, stone_color(berth.rolls.z), berth.facts.z > 0.0 ? 0.85 : 0.4);
	return Piece(berth.foot + vec3(0.0, 0.17 * sides.y * voxel, 0.0), sides, voxel, color * (0.88 + 0.3 * berth.rolls.x), share);
}

Piece pebble_on(Berth berth) {
	float scree = scree_on(berth);
	float heap = smoothstep(0.5 - 0.12 * scree, 0.72, blotches(berth.foot.xz / 2.3, 28.0));
	float voxels = 1.6 + scree + (berth.facts.w < 1.0 ? 5.0 + 3.0 * scree : 9.0) * pow(berth.bulk, 4.0 - 2.0 * scree * heap);
	float share = berth.facts.w * mix(0.05, 1.5, heap) + 0.25 * scree;
	return stone_on(berth, voxels, GRAIN, share * step(0.6, berth.normal.y));
}

Piece litter_on(Berth berth) {
	if (berth.rolls.x < 0.14) {
		return Piece(berth.foot + vec3(0.0, 0.01, 0.0), berth.rolls.y < 0.5 ? vec3(12.0, 2.0, 1.0) : vec3(1.0, 2.0, 9.0), GRAIN, STICK, 0.9);
	}
	vec3 color = mix(berth.color, DEAD_LEAF * (0.7 + 0.4 * berth.rolls.y), 0.6);
	return Piece(berth.foot + vec3(0.0, 0.005, 0.0), vec3(2.0 + 2.0 * berth.rolls.y, 1.0, 3.0), GRAIN, color, 0.9);
}

// Rocks lie in scree, and break through the turf of steep slopes. They are low, for a walker passes through them.
Piece rock_on(Berth berth) {
	float heap = smoothstep(0.45, 0.75, blotches(berth.foot.xz / 5.7, 66.0));
	float steepness = smoothstep(0.95, 0.8, berth.normal.y) * sign(berth.facts.w);
	float share = scree_on(berth) * mix(0.04, 0.6, heap) + heap * heap * heap * (0.35 * steepness + 0.2 * berth.facts.w);
	return stone_on(berth, 6.0 + 10.0 * berth.bulk * berth.bulk * max(steepness, 0.3), 2.0 * GRAIN, share * step(0.6, berth.normal.y));
}

// A slab slides up or down the cliff to the nearest bed, where it joins its neighbours in a ledge.
Piece ledge_on(Berth berth) {
	float wave = 1.5 * blotches(berth.foot.xz / 17.0, 67.0);
	float bed = floor(berth.foot.y / BED + wave + 0.5);
	float hardness = chance(vec3(bed, 0.0, 68.0));
	float run = length(berth.normal.xz);
	vec2 outward = berth.normal.xz / run;
	float drop = berth.foot.y - (bed - wave) * BED;
	vec2 spot = berth.foot.xz + outward * (drop * berth.normal.y / run - 0.2 + 0.3 * hardness);
	vec3 middle = vec3(spot.x, berth.foot.y - drop, spot.y);
	vec2 plan = (8.0 + 20.0 * outward.yx * outward.yx) * (0.8 + 0.3 * berth.rolls.xy);
	vec3 color = color_of(coat_of_point(spot), middle, 0.5) * (0.96 + 0.14 * berth.rolls.z);
	float share = 0.08 + smoothstep(0.5, 0.62, 0.6 * hardness + 0.4 * blotches(spot / 7.0, bed)); // soft beds have few
	return Piece(middle, vec3(plan.x, 3.0 + 7.0 * hardness * berth.bulk, plan.y), 4.0 * GRAIN, color, share);
}

// Tells whether a place is so far up a cliff that a ledge there is over a walker's head, and so far down that it is under rock.
bool is_on_cliff(Berth berth) {
	vec2 outward = 2.0 * berth.normal.xz;
	float rise = min(berth.foot.y - height_at(berth.foot.xz + outward), 2.0 * (height_at(berth.foot.xz - outward) - berth.foot.y));
	return berth.facts.w == 1.0 && rise > 2.1;
}

Piece piece_on(Berth berth, float stretch, float sky) {
	if (stretch > 1.0) {
		if (is_on_cliff(berth)) {
			return ledge_on(berth);
		}
		return rock_on(berth);
	}
	bool is_under_trees = berth.facts.w > 0.0 && berth.facts.w < 1.0 && berth.rolls.z < smoothstep(0.72, 0.6, sky);
	if (is_under_trees && berth.bulk < 0.9 && scree_on(berth) < 0.5) {
		return litter_on(berth);
	}
	return pebble_on(berth);
}

// `vertex` is that of a small box round a whole place, which counts pieces from a block's corner.
Debris debris_vertex(vec2 corner, float stretch, vec3 vertex) {
	vec3 side = sign(vertex - floor(vertex + 0.5));
	vec2 count = floor(corner * DEBRIS_IN_METRE / stretch + 0.5) + floor(vertex.xz + 0.5);
	vec4 rolls = fract(chance(vec3(count, 25.0 + stretch)) * vec4(7.0, 61.0, 331.0, 1.0));
	vec2 spot = (count + fract(5.0 * rolls.xy)) * stretch / DEBRIS_IN_METRE;
	vec3 foot = vec3(spot.x, stretch > 1.0 ? height_at(spot) : top_of(floor(spot * voxels_per_metre)), spot.y);
	int coat = coat_at(spot, rolls.w);
	vec2 path_and_sky = path_and_sky_at(spot);
	float bulk = chance(vec3(count, 27.0)) * step(path_and_sky.x, 0.3);
	Berth berth = Berth(melted(foot), normal_at(spot, 0.6), color_of(coat, foot, rolls.w), facts_of(coat), rolls, bulk);
	Piece piece = piece_on(berth, stretch, path_and_sky.y);

	float reach = sward_reach * (stretch > 1.0 ? ROCKS_REACH : 1.0);
	float size = smoothstep(reach, 0.75 * reach, distance(foot, eye)) * float(spot == kept_on_tile(spot));
	size *= float(rolls.w < piece.share) * (stretch > 1.0 ? sign(bulk) : 1.0); // no rock lies on a path
	vec3 sides = floor(piece.sides + 0.5);
	vec3 place = piece.middle + 0.5 * size * piece.voxel * sides * side;
	return Debris(place, vec4(0.5 * sides * (side + 1.0), size * piece.voxel), vec4(sides, floor(999.0 * rolls.z)), vec4(piece.color, path_and_sky.y));
}

// A piece is a block that lies askew, with a sloping top and chipped corners.
bool is_in_piece(vec3 cell, vec4 sides_and_seed) {
	vec3 outward = 2.0 * (cell + 0.5) / sides_and_seed.xyz - 1.0;
	vec3 tilts = fract(sides_and_seed.w * vec3(0.137, 0.291, 0.773)) - 0.5;
	vec2 turned = outward.xz + 1.2 * tilts.x * vec2(outward.z, -outward.x) + 0.2 * outward.y * sign(outward.xz);
	float top = outward.y + dot(outward.xz, tilts.yz);
	float chipping = min(0.3, 3.0 / max(sides_and_seed.x, sides_and_seed.z)) * chance(floor(cell / vec3(3.0, 2.0, 3.0)) + sides_and_seed.w);
	return max(max(abs(turned.x), abs(turned.y)), max(top, 0.7 * dot(abs(outward), vec3(0.8, 0.5, 0.8)))) + chipping < 1.02;
}

struct Chip {
	vec3 color;
	vec3 normal;
	float depth; // metres behind the face of the box
	float sky; // the share of it that is seen: 0 where the ray misses the piece
};

// Follows a ray that enters a piece's box through some face.
Chip chip_along(vec4 in_box, vec3 face, vec3 ray, vec4 sides_and_seed, vec4 color_and_sky) {
	vec3 sides = sides_and_seed.xyz;
	vec3 cell = clamp(floor(in_box.xyz), vec3(0.0), sides - 1.0);
	vec3 strides = 1.0 / max(abs(ray), 0.0001);
	vec3 crossings = abs(cell + step(0.0, ray) - in_box.xyz) * strides;
	float depth = 0.0;
	for (int count = 0; count < 32 && cell == clamp(cell, vec3(0.0), sides - 1.0); count++) {
		if (is_in_piece(cell, sides_and_seed)) {
			vec3 outward = (cell + 0.5) / sides - 0.5;
			vec3 normal = normalize(face + 0.5 * outward);
			float tone = 0.94 + 0.12 * chance(cell + sides_and_seed.w) + 0.05 * face.y;
			tone *= 0.95 + 0.1 * chance(floor(3.0 * (in_box.xyz + ray * (depth + 0.01))) * step(0.1, in_box.w)); // a slab's voxels are large
			return Chip(color_and_sky.rgb * tone, normal, depth * in_box.w, color_and_sky.a * (0.82 + 0.2 * face.y) * min(1.0 + 1.3 * outward.y, 1.1));
		}
		vec3 axis = step(crossings, crossings.yzx) * step(crossings, crossings.zxy);
		face = -axis * sign(ray);
		depth = dot(axis, crossings);
		cell -= face;
		crossings += axis * strides;
	}
	return Chip(vec3(0.0), face, 0.0, 0.0);
}
