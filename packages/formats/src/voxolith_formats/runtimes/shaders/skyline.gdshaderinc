// Ranges that stand beyond all land, as a part of the sky. Lengths are in kilometres.

uniform int skyline; // 1 is hills

const int NO_SKYLINE = 0;
const int PEAKS = 2;
const int MESAS = 3;
const int ISLES = 4;
const vec2 RANGES = vec2(3.6, 13.0); // from the eye
const float STEEPEST_SKYLINE = 0.46;
const float RANGE_VOXEL = 0.012;
const float RANGE_BLOCK = 0.0018; // radians
const float RANGE_STEP = 0.025; // of the distance

// With no octaves, it gives the most that any could.
float ridges(vec2 place, int octaves) {
	float sum = octaves == 0 ? 1.0 : 0.0;
	float weight = 0.55;
	for (int octave = 0; octave < octaves; octave++) {
		float ridge = 1.0 - abs(2.0 * blotches(place, weather + 2.0) - 1.0);
		sum += weight * ridge * ridge;
		weight *= 0.38 + 0.2 * ridge;
		place = mat2(vec2(1.7, 1.25), vec2(-1.25, 1.7)) * place + 3.7;
	}
	return sum;
}

// Massifs rise from the nearer edge of a ring round the eye, and are taller the further off they are.
float range_height(vec2 place, int octaves) {
	float away = length(place);
	float rise = smoothstep(RANGES.x, RANGES.x + 2.4, away) * smoothstep(RANGES.y, RANGES.y - 2.0, away);
	float massif = rise * blotches(place / 3.0, weather + 3.0);
	if (skyline == MESAS) {
		float core = 0.6 * massif + 0.3 * rise * blotches(place / 0.8, 53.0) + 0.17 * ridges(place / 0.7, octaves);
		float cliffs = 0.16 * smoothstep(0.655, 0.675, core) + 0.13 * smoothstep(0.73, 0.745, core) + 0.06 * smoothstep(0.52, 0.53, core);
		return (cliffs + 0.3 * pow(smoothstep(0.3, 0.7, core), 2.0)) * (0.8 + 0.11 * away) - 0.01;
	}
	float crags = ridges(place / 2.2, octaves);
	if (skyline == ISLES) {
		return 1.25 * smoothstep(0.55, 1.0, massif) * (0.3 + crags) - 0.02;
	}
	return (skyline == PEAKS ? 0.24 * away + 0.9 : 0.15 * away + 0.35) * massif * (0.3 + 0.8 * crags);
}

// Gives how far off, along the ground, a ray meets a range, or 0. All rays take the same steps, or crests would fray.
float range_along(vec2 heading, float slope) {
	for (float away = RANGES.x; away < RANGES.y; away *= 1.0 + RANGE_STEP) {
		float height = slope * away;
		if (height < range_height(heading * away, 0) && height < range_height(heading * away, 4)) {
			float stride = -RANGE_STEP * away;
			for (int count = 0; count < 6; count++) {
				away += 0.5 * stride;
				stride = 0.5 * abs(stride) * sign(slope * away - range_height(heading * away, 4));
			}
			return away;
		}
	}
	return 0.0;
}

// Gives the colour of the ground there, in sRGB.
vec3 range_paint(vec3 place, vec3 normal, float rib) {
	float speck = chance(floor(place / RANGE_VOXEL)) - 0.5;
	if (skyline == MESAS) {
		float bed = chance(vec3(floor(place.y / 0.022), 0.0, 54.0));
		return mix(vec3(0.56, 0.24, 0.15), vec3(0.86, 0.54, 0.34), 0.75 * bed + 0.25 * normal.y) * (1.0 + 0.1 * speck);
	}
	float level = place.y + 0.3 * blotches(place.xz * 2.3, 55.0) + 0.03 * speck;
	float meadows = smoothstep(0.45, 0.55, 0.6 * blotches(place.xz * 3.1, 59.0) + 0.4 * blotches(place.xz * 11.0, 60.0) + 0.15 * speck);
	float bareness = smoothstep(0.6, 0.85, level * (skyline == PEAKS ? 1.0 : 0.4) + 0.9 * (0.8 - normal.y));
	vec3 color = mix(mix(vec3(0.16, 0.32, 0.22), vec3(0.42, 0.52, 0.26), meadows), vec3(0.46, 0.42, 0.42), bareness) * (1.0 + 0.22 * speck + 0.35 * (lumps(place * vec3(13.0, 24.0, 13.0)) - 0.5));
	// Snow caps the summits, and runs down the gullies.
	float snow = smoothstep(1.5, 1.54, min(0.8 * level, 1.2) + 0.8 * normal.y + 0.3 * (0.5 - rib) + 0.16 * lumps(place * 7.0));
	return mix(color, vec3(1.22, 1.17, 1.17), skyline == PEAKS ? snow : 0.0);
}

// Gives its colour in the light of the sun and the sky.
vec3 range_lit(vec3 place, vec3 sun, vec3 sunlight, vec3 haze) {
	vec2 aside = vec2(2.0 * RANGE_VOXEL, 0.0);
	float height = range_height(place.xz, 6);
	vec2 fall = height - vec2(range_height(place.xz + aside, 6), range_height(place.xz + aside.yx, 6));
	vec3 normal = normalize(vec3(fall.x, aside.x, fall.y));
	float lit = max(dot(normal, sun), 0.0);
	for (float reach = 0.15; reach < 2.0 && lit > 0.0; reach *= 2.2) {
		lit *= smoothstep(-0.03, 0.03, place.y + reach * sun.y - range_height(place.xz + reach * sun.xz, 3));
	}
	// In shade, only the sky shows its ribs and gullies.
	float rib = clamp(9.0 * (height - range_height(place.xz, 2)), 0.0, 1.0);
	vec3 skylight = haze * vec3(0.9, 1.0, 1.2) * (0.48 + 0.42 * rib + dot(normal, vec3(0.12, 0.15, 0.3)));
	return range_paint(place, normal, rib) * mix(skylight, 1.5 * sunlight, smoothstep(0.05, 0.4, lit) * mix(0.25, 1.0, lit) * mix(0.6, 1.0, rib));
}

// Gives the colour of the range on a ray, in sRGB, and 1 if there is one.
vec4 range_on(vec3 ray, vec3 sun, vec3 sunlight, vec3 haze) {
	// Rays are rounded, so that a range is made of blocks like all else.
	float slope = (floor(ray.y / max(length(ray.xz), 0.001) / RANGE_BLOCK) + 0.5) * RANGE_BLOCK;
	float bearing = (floor(atan(ray.z, ray.x + 0.000001) / RANGE_BLOCK) + 0.5) * RANGE_BLOCK;
	vec2 heading = vec2(cos(bearing), sin(bearing));
	float away = skyline != NO_SKYLINE && slope > 0.0 && slope < STEEPEST_SKYLINE ? range_along(heading, slope) : 0.0;
	if (away == 0.0) {
		return vec4(0.0);
	}
	vec3 place = away * vec3(heading.x, slope, heading.y);
	vec3 color = range_lit(place, sun, sunlight, haze);
	float clearness = (skyline == MESAS ? 0.8 : 0.68) * exp(-0.075 * away) * (1.0 - exp(-place.y / (skyline == PEAKS ? 0.3 : 0.07)));
	return vec4(mix(haze, color, clearness), 1.0);
}
