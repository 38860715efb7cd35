// A sky with a sun, clouds and far ranges. Its colours are in sRGB.

// Gives 0 with the sun on the horizon or under it, and 1 by day.
float daylight_of(vec3 sun) {
	return smoothstep(0.0, 0.3, sun.y);
}

vec3 haze_of(vec3 sun) {
	vec3 dusk = mix(vec3(0.1, 0.13, 0.22), vec3(0.74, 0.62, 0.62), smoothstep(-0.2, 0.05, sun.y));
	return mix(dusk, vec3(0.63, 0.75, 0.92), daylight_of(sun));
}

vec3 sky_color(vec3 ray, vec3 sun) {
	float day = daylight_of(sun);
	float night = smoothstep(0.05, -0.2, sun.y);
	float up = max(ray.y, 0.0);
	float nearness = max(dot(ray, sun), 0.0);
	vec3 haze = haze_of(sun);
	vec3 sunlight = mix(vec3(1.0, 0.6, 0.3), vec3(1.0, 0.88, 0.68), day) * (1.0 - night);
	vec3 glare = sunlight * sunlight * (0.03 * pow(nearness, 4.0) + 0.08 * pow(nearness, 24.0)) * smoothstep(-0.03, 0.04, ray.y);
	vec4 range = range_on(ray, sun, sunlight, haze);
	if (range.a > 0.0) {
		return range.rgb * (1.0 + pow(nearness, 4.0) * vec3(0.14, 0.03, -0.1)) + glare;
	}
	vec3 zenith = mix(mix(vec3(0.22, 0.3, 0.55), vec3(0.22, 0.44, 0.8), day), vec3(0.03, 0.05, 0.13), night);
	vec3 color = mix(haze * vec3(1.1, 1.17, 1.14), zenith, 1.0 - exp(-2.6 * up));
	float warmth = (0.62 + 0.25 * dot(ray, sun)) * exp(-up * mix(8.0, 5.5, nearness * nearness * (1.0 - day))) * (1.0 - night);
	color = mix(color, sunlight * (1.0 + 0.16 * day) + 0.08 * day, warmth); // the low sky is warm
	// Only the core of the halo is gold, for gold over blue makes grey.
	color += (mix(vec3(0.3, 0.15, 0.0), vec3(0.12, 0.19, 0.22), day) * pow(nearness, 22.0) + vec3(0.6, 0.36, 0.04) * pow(nearness, 130.0)) * (1.0 - night);
	color += sunlight * sunlight * (2.5 * smoothstep(0.99975, 0.9999, nearness) + 0.5 * pow(nearness, 500.0));
	vec2 cloud = cloud_along(ray, sun);
	vec3 lit = mix(haze, 1.3 * sunlight + 0.26 * day, 0.95 - 0.85 * night) * (1.0 + 0.3 * pow(nearness, 6.0));
	vec3 shaded = mix(haze, zenith, 0.15) * vec3(1.17, 1.03, 0.94);
	color = mix(color, mix(shaded, lit, cloud.x), cloud.y * smoothstep(0.0, 0.2, up));
	return mix(haze, color, smoothstep(0.0, 0.012, up)) + glare;
}
