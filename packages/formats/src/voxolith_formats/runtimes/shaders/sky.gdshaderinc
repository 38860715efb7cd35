// A sky with a sun, and clouds of voxels. Its colours are in sRGB.

const float CLOUD_CELLS = 54.0; // to the clouds' height
const float CLOUD_LAYERS = 10.0;

// Gives 0 with the sun on the horizon or under it, and 1 by day.
float daylight_of(vec3 sun) {
	return smoothstep(0.0, 0.42, sun.y);
}

vec3 haze_of(vec3 sun) {
	vec3 dusk = mix(vec3(0.1, 0.13, 0.22), vec3(0.74, 0.62, 0.62), smoothstep(-0.2, 0.05, sun.y));
	return mix(dusk, vec3(0.68, 0.8, 0.92), daylight_of(sun));
}

// Gives how thick the cloud over a cell is. Below 0 there is none.
float cloud_at(vec2 cell) {
	return 0.56 * blotches(cell / 27.0, 30.0) + 0.29 * blotches(cell / 10.0, 31.0) + 0.15 * blotches(cell / 4.0, 32.0) - 0.6;
}

// Goes up through the layers, each narrower than the last. Gives how light the first that a ray meets is, and 1 if any.
vec2 cloud_along(vec3 ray, vec3 sun) {
	for (float layer = 0.0; ray.y > 0.0 && layer < CLOUD_LAYERS; layer += 1.0) {
		vec2 cell = floor(ray.xz / (ray.y + 0.18) * (CLOUD_CELLS + 0.75 * layer));
		float thickness = cloud_at(cell);
		if (thickness > 0.0028 * (layer - 2.0) * (layer - 2.0)) {
			float sunward = 4.0 * (thickness - cloud_at(cell + 3.0 * sun.xz));
			return vec2(clamp(sunward + (layer > 0.0 ? 0.6 + 0.05 * layer : 0.55 - 3.0 * thickness), 0.0, 1.0), 1.0);
		}
	}
	return vec2(0.0);
}

vec3 sky_color(vec3 ray, vec3 sun) {
	float day = daylight_of(sun);
	float night = smoothstep(0.05, -0.2, sun.y);
	float up = max(ray.y, 0.0);
	float nearness = max(dot(ray, sun), 0.0);
	vec3 zenith = mix(mix(vec3(0.22, 0.3, 0.55), vec3(0.2, 0.44, 0.84), day), vec3(0.03, 0.05, 0.13), night);
	vec3 sunlight = mix(vec3(1.0, 0.6, 0.3), vec3(1.0, 0.95, 0.84), day) * (1.0 - night);
	vec3 color = mix(haze_of(sun), zenith, 1.0 - exp(-3.2 * up));
	color = mix(color, mix(sunlight, vec3(0.88, 0.97, 1.0), day), 0.7 * pow(nearness, 9.0) * smoothstep(-0.03, 0.04, ray.y) * (1.0 - night));
	color += sunlight * smoothstep(0.9993, 0.9996, nearness) * step(0.0, ray.y);
	vec2 cloud = cloud_along(ray, sun);
	vec3 lit = mix(haze_of(sun), sunlight + 0.05, 0.9 - 0.8 * night);
	return mix(color, mix(mix(haze_of(sun), zenith, 0.14), lit, cloud.x), cloud.y * 0.94 * smoothstep(0.01, 0.16, up));
}
