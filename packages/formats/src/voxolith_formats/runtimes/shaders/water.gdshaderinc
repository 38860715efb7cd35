// How water looks: darker with depth, with ripples that drift downstream, foam at its falls and shores, and the land in it.

const vec3 LAGOON = vec3(0.3, 0.76, 0.66);
const vec3 SHALLOWS = vec3(0.33, 0.5, 0.36);
const vec3 FOAM = vec3(0.93, 0.97, 0.98);
const float FASTEST_FLOW = 1.6; // metres a second
const float DRIFTING = 2.0; // seconds that a pattern drifts before it starts again
const vec3 WOODS = vec3(0.13, 0.24, 0.15);
const vec3 MIRROR_TINT = vec3(0.78, 0.88, 0.9);
const float FINENESS = 2.0; // ripples are drawn in this many cells to a voxel

struct Water {
	vec3 color;
	float opacity;
	vec3 normal;
	float roughness;
	vec3 mirrored; // the place that shows in it
	float mirroring; // the share of its light that comes from there
};

bool is_sea(float level) {
	return beyond == SEA && level < 0.1;
}

// Two patterns take turns, so that neither is dragged far out of shape.
float ripples(vec2 place, vec2 drift, float seconds, float layer) {
	float turn = fract(seconds / DRIFTING);
	float first = blotches(place - drift * turn, layer);
	float second = blotches(place - drift * fract(turn + 0.5), layer + 1.0);
	return mix(first, second, abs(2.0 * turn - 1.0));
}

// Gives far waves, from -0.5 to 0.5. They grow with the distance, so that open water is never blank.
float chop_at(vec2 place, float pixel, float seconds) {
	float doublings = log2(max(12.0 * pixel, 1.0));
	vec2 count = (place + 0.4 * seconds) / exp2(floor(doublings));
	return mix(blotches(count, 61.0), blotches(count / 2.0, 61.0), fract(doublings)) - 0.5;
}

// Gives the foam of the waves that run up the sea's shore, in thin and broken lines; and of a swift stream.
float surf_at(vec2 voxel, float level, float ripple, float seconds) {
	float depth = level - height_at(voxel);
	float wave = sin(34.0 * depth + 1.4 * seconds + 5.0 * blotches(voxel / 2.3, 57.0));
	float strength = (is_sea(level) ? 0.6 + 0.25 * wave : 0.75 * length(flow_at(voxel))) * smoothstep(0.6, 0.1, depth);
	return 0.75 * smoothstep(0.0, 0.08, strength - mix(ripple, chance(vec3(floor(voxel * 16.0), 58.0)), 0.35) - 0.1);
}

// Follows a ray in growing steps. Gives the colour of the land or the trees that it meets, and how far off, or 0.
vec4 land_along(vec3 start, vec3 ray, float first_step) {
	for (float reach = first_step; reach < 900.0; reach *= 1.35) {
		vec3 place = start + reach * ray;
		float clearance = place.y - height_of_point(place.xz);
		if (clearance < crown_at(place.xz)) {
			int coat = coat_of_point(place.xz);
			return vec4(clearance > 0.0 ? WOODS : 0.7 * texelFetch(coats, ivec2(0, coat), 0).rgb, reach);
		}
	}
	return vec4(0.0);
}

// Gives how much water shows of the picture at a place in clip space, and where in the picture that is.
vec3 mirror_at(vec4 seen, Water water) {
	vec2 on_screen = seen.xy / max(seen.w, 0.001);
	return vec3(0.5 + 0.5 * on_screen, water.mirroring * smoothstep(1.0, 0.85, max(abs(on_screen.x), abs(on_screen.y))));
}

// `pixel` is the metres that a pixel covers there.
Water water_at(vec2 place, float depth, float seconds, float pixel) {
	vec2 voxel = (floor(place * FINENESS * voxels_per_metre) + 0.5) / (FINENESS * voxels_per_metre);
	vec2 aside = vec2(0.4, 0.0);
	float level = level_at(voxel);
	vec2 rise = vec2(level_at(voxel + aside) - level, level_at(voxel + aside.yx) - level) / aside.x;
	// At a shore the level sinks under the land, which is no fall unless the land falls too.
	rise *= max(smoothstep(0.0, 0.15, depth), step(0.5, dot(normal_at(voxel, 0.4).xz, -rise)));
	vec2 drift = (flow_at(place) * FASTEST_FLOW + vec2(0.12, 0.07)) * DRIFTING;
	vec2 fine = vec2(ripples(voxel * 3.2, drift * 3.2, seconds, 6.0), ripples(voxel * 3.2, drift * 3.2, seconds, 8.0));
	fine = mix(fine, vec2(0.5), smoothstep(0.05, 0.4, pixel));
	float swell = ripples(voxel * vec2(0.3, 0.7), drift * 0.5, seconds, 10.0);
	vec2 tilt = (fine - 0.5) * (0.08 + 0.09 * length(drift)) + (swell - 0.5) * 0.05;
	float chop = chop_at(place, pixel, seconds) * smoothstep(0.05, 0.25, pixel);

	// A fall runs down in streaks, with clear water between them.
	float falling = smoothstep(0.15, 0.9, length(rise));
	vec2 down = vec2(abs(rise.x) > abs(rise.y) ? voxel.y : voxel.x, floor(level_at(place) * voxels_per_metre) / voxels_per_metre);
	float streaks = blotches(down * vec2(6.0, 1.6) + vec2(0.0, 4.0 * seconds), 12.0);
	float churning = falling * (0.25 + 0.5 * streaks);
	float foam = smoothstep(-0.15, 0.2, churning - mix(mix(fine.x, swell, 0.3), 0.4, 0.6 * falling) - 0.08);
	foam = max(foam, surf_at(voxel, level, fine.x, seconds));
	vec3 color = mix(mix(water_color, is_sea(level) ? LAGOON : SHALLOWS, 0.5), water_color * vec3(0.3, 0.46, 0.58), 1.0 - exp(-0.7 * depth));

	// The ripples gather the sun into a bright net on a shallow bed, and their crests are paler than their troughs.
	float net = smoothstep(0.05, 0.0, abs(fine.x - fine.y)) * smoothstep(0.12, 0.03, pixel) * exp(-0.9 * max(depth, 0.0));
	color += 0.16 * net + (0.05 * (swell - 0.5) + 0.06 * (fine.x - 0.5) + 0.08 * chop) * vec3(0.9, 1.0, 1.0);

	// The engine mirrors the sky, unless the water is rough. So it is made rougher where it mirrors the land.
	vec3 surface = vec3(place.x, level, place.y);
	vec3 ray = reflect(normalize(surface - eye), normalize(vec3(0.35 * tilt.x, 1.0, 0.35 * tilt.y)));
	ray.y = abs(ray.y);
	vec4 land = land_along(surface, ray, 1.5 + 0.5 * fine.y);
	float glancing = mix(0.8, 0.08, smoothstep(0.0, 0.45, ray.y));
	float mirroring = sign(land.a) * glancing;
	color = mix(color, land.rgb * 0.8 + water_color * 0.35, mirroring);
	float opacity = mix(1.0 - 0.72 * exp(-1.1 * max(depth, 0.0)), 0.95, max(foam, mirroring));
	vec3 normal = normalize(vec3(tilt.x - rise.x + 0.22 * chop, 1.0, tilt.y - rise.y + 0.14 * chop));
	float roughness = mix(0.12, 0.9, max(foam, 0.55 * sign(land.a)));
	vec3 mirrored = surface + ray * (land.a > 0.0 ? land.a : 900.0);
	float nearness = smoothstep(PAINTING.y, 0.3 * PAINTING.y, square_distance(place)); // or painted water would begin in a line
	return Water(mix(color, FOAM, foam), opacity, normal, roughness, mirrored, glancing * (1.0 - max(foam, falling)) * nearness);
}
