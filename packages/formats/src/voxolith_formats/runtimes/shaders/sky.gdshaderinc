// A sky with a sun, and clouds. Its colours are in sRGB.

uniform float weather; // any whole number, which chooses the clouds

const float CLOUD_HEIGHT = 54.0;
const float CLOUD_LAYERS = 12.0;

// Gives 0 with the sun on the horizon or under it, and 1 by day.
float daylight_of(vec3 sun) {
	return smoothstep(0.0, 0.38, sun.y);
}

vec3 haze_of(vec3 sun) {
	vec3 dusk = mix(vec3(0.1, 0.13, 0.22), vec3(0.74, 0.62, 0.62), smoothstep(-0.2, 0.05, sun.y));
	return mix(dusk, vec3(0.66, 0.8, 0.96), daylight_of(sun));
}

// Gives how thick the cloud is at a place in one of its layers. Below 0 there is none.
float cloud_at(vec2 place, float layer) {
	float banks = 0.6 * blotches(place / 21.0, weather) + 0.25 * blotches(place / 8.3, 31.0);
	float billows = 0.1 * blotches(place / 3.3 + 0.17 * layer, 32.0) + 0.06 * blotches(place / 1.4 - 0.3 * layer, 33.0);
	billows += 0.03 * blotches(place / 0.6 + 0.5 * layer, 38.0);
	return banks + billows - 0.595 - 0.0019 * layer * layer;
}

// Goes up through the layers, each narrower than the last. Gives how light the clouds on a ray are, and how opaque.
vec2 cloud_along(vec3 ray, vec3 sun) {
	vec2 sums = vec2(0.0);
	for (float layer = 0.0; ray.y > 0.0 && layer < CLOUD_LAYERS && sums.y < 0.98; layer += 1.0) {
		vec2 place = ray.xz / (ray.y + 0.2) * (CLOUD_HEIGHT + 0.55 * layer);
		float thickness = cloud_at(place, layer) - 0.1 * ray.y * ray.y; // overhead, a cloud is only its flat base
		float opacity = 0.8 * smoothstep(0.0, 0.03, thickness) * (1.0 - sums.y);
		if (opacity > 0.0) {
			float shade = max(cloud_at(place + 2.2 * sun.xz, layer + 2.0) + 0.03, 0.0) + 0.5 * thickness;
			shade *= 0.55 + 0.9 * blotches(place / 2.1 + 0.2 * layer, 39.0);
			sums += opacity * vec2(exp(-9.0 * shade) * min(0.85 + 0.08 * layer, 1.15), 1.0);
		}
	}
	return vec2(sums.x / max(sums.y, 0.001), sums.y);
}

// Gives how much a veil of high, combed cloud hides.
float cirrus_along(vec3 ray) {
	vec2 place = ray.xz / (abs(ray.y) + 0.25);
	float streaks = blotches(place * vec2(2.0, 9.0) + 2.0 * blotches(2.0 * place, 36.0), 37.0);
	return 0.13 * streaks * smoothstep(0.4, 0.9, blotches(0.9 * place, weather + 1.0));
}

vec3 sky_color(vec3 ray, vec3 sun) {
	float day = daylight_of(sun);
	float night = smoothstep(0.05, -0.2, sun.y);
	float up = max(ray.y, 0.0);
	float nearness = max(dot(ray, sun), 0.0);
	vec3 zenith = mix(mix(vec3(0.22, 0.3, 0.55), vec3(0.17, 0.39, 0.78), day), vec3(0.03, 0.05, 0.13), night);
	vec3 sunlight = mix(vec3(1.0, 0.6, 0.3), vec3(1.0, 0.93, 0.78), day) * (1.0 - night);
	vec3 color = mix(haze_of(sun), zenith, 1.0 - exp(-3.2 * up));
	color = mix(color, sunlight, 0.4 * smoothstep(0.0, 0.05, up) * exp(-9.0 * up)); // the low sky is warm
	color = mix(color, mix(sunlight, vec3(1.12, 0.98, 0.74), day), 0.6 * pow(nearness, 14.0) * smoothstep(-0.03, 0.04, ray.y) * (1.0 - night));
	color += sunlight * sunlight * (1.5 * smoothstep(0.9994, 0.9998, nearness) + 0.5 * pow(nearness, 400.0) + 0.25 * pow(nearness, 50.0)) * step(0.0, ray.y);
	vec2 cloud = cloud_along(ray, sun);
	vec3 lit = mix(haze_of(sun), sunlight + 0.32 * day, 0.9 - 0.8 * night);
	vec3 shaded = mix(haze_of(sun), zenith, 0.2) * vec3(0.98, 0.88, 0.83);
	color = mix(color, lit, cirrus_along(ray) * smoothstep(0.0, 0.2, up));
	return (1.0 + 0.1 * smoothstep(0.0, 0.1, up)) * mix(color, mix(shaded, lit * (1.0 + 0.3 * pow(nearness, 6.0)), cloud.x), cloud.y * smoothstep(0.0, 0.14, up));
}
