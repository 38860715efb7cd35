// A sky with a sun, and a layer of square clouds. Its colours are in sRGB.

const float CLOUD_CELLS = 26.0; // to the clouds' height

// Gives 0 with the sun on the horizon or under it, and 1 by day.
float daylight_of(vec3 sun) {
	return smoothstep(0.0, 0.42, sun.y);
}

vec3 haze_of(vec3 sun) {
	vec3 dusk = mix(vec3(0.1, 0.13, 0.22), vec3(0.74, 0.62, 0.62), smoothstep(-0.2, 0.05, sun.y));
	return mix(dusk, vec3(0.68, 0.8, 0.92), daylight_of(sun));
}

float cloud_at(vec2 place) {
	vec2 cell = floor(place * CLOUD_CELLS);
	return 0.55 * blotches(cell / 24.0, 30.0) + 0.3 * blotches(cell / 9.0, 31.0) + 0.15 * blotches(cell / 3.5, 32.0);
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
	// A few layers, one above another, give the clouds sides that are lighter than their undersides.
	for (int layer = 3; layer >= 0; layer--) {
		float height = float(layer);
		float thickness = cloud_at(ray.xz / (up + 0.12) * (1.0 + 0.035 * height)) - 0.6 - 0.012 * height;
		vec3 lit = mix(haze_of(sun), sunlight + 0.04, 0.85 - 0.75 * night);
		vec3 cloud = mix(lit, mix(haze_of(sun), zenith, 0.12), layer == 0 ? min(0.3 + 5.0 * thickness, 0.9) : 0.0);
		color = mix(color, cloud, step(0.0, thickness) * 0.85 * smoothstep(0.02, 0.2, up));
	}
	return color;
}
