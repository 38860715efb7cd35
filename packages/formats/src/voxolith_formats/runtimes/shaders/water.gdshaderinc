// How water looks: darker with depth, with ripples that drift downstream, and foam at its falls and shores.

const vec3 SHALLOWS = vec3(0.42, 0.72, 0.62);
const vec3 FOAM = vec3(0.93, 0.97, 0.98);
const float FASTEST_FLOW = 1.6; // metres a second
const float DRIFTING = 2.0; // seconds that a pattern drifts before it starts again

struct Water {
	vec3 color;
	float opacity;
	vec3 normal;
	float roughness;
};

// Two patterns take turns, so that neither is dragged far out of shape.
float ripples(vec2 place, vec2 drift, float seconds, float layer) {
	float turn = fract(seconds / DRIFTING);
	float first = blotches(place - drift * turn, layer);
	float second = blotches(place - drift * fract(turn + 0.5), layer + 1.0);
	return mix(first, second, abs(2.0 * turn - 1.0));
}

// `pixel` is the metres that a pixel covers there.
Water water_at(vec2 place, float depth, float seconds, float pixel) {
	vec2 voxel = (floor(place * voxels_per_metre) + 0.5) / voxels_per_metre;
	vec2 aside = vec2(0.4, 0.0);
	float level = level_at(voxel);
	vec2 rise = vec2(level_at(voxel + aside) - level, level_at(voxel + aside.yx) - level) / aside.x;
	rise *= smoothstep(0.0, 0.15, depth);
	vec2 drift = (flow_at(place) * FASTEST_FLOW + vec2(0.12, 0.07)) * DRIFTING;
	vec2 fine = vec2(ripples(voxel * 2.2, drift * 2.2, seconds, 6.0), ripples(voxel * 2.2, drift * 2.2, seconds, 8.0));
	fine = mix(fine, vec2(0.5), smoothstep(0.05, 0.4, pixel));
	float swell = ripples(voxel * vec2(0.3, 0.7), drift * 0.5, seconds, 10.0);
	vec2 tilt = (fine - 0.5) * (0.12 + 0.08 * length(drift)) + (swell - 0.5) * 0.09;

	float churning = 0.85 * smoothstep(0.15, 0.9, length(rise));
	float lapping = 0.42 * (1.0 - smoothstep(0.03, 0.22, depth));
	float foam = smoothstep(-0.1, 0.1, max(churning, lapping) - mix(fine.x, swell, 0.3) - 0.08);
	vec3 color = mix(mix(water_color, SHALLOWS, 0.45), water_color * vec3(0.42, 0.56, 0.68), 1.0 - exp(-0.55 * depth));
	float opacity = mix(1.0 - 0.6 * exp(-1.1 * max(depth, 0.0)), 0.95, foam);
	vec3 normal = normalize(vec3(tilt.x - rise.x, 1.0, tilt.y - rise.y));
	return Water(mix(color, FOAM, foam), opacity, normal, mix(0.12, 0.9, foam));
}
