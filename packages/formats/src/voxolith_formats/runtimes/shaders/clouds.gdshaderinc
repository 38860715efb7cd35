// Heaps of cloud on a flat base. Lengths are in heights of that base.

uniform float weather; // any whole number, which chooses the clouds and the skyline

const float CLOUD_LAYERS = 36.0;
const float CLOUD_DEPTH = 0.42;
const float SKY_CURVE = 0.2; // the layers bend down to the horizon

// Gives how thick a cloud would be without its billows. Below 0 there is none.
float heap_at(vec3 place) {
	float banks = 0.55 * blotches(place.xz / 0.7, weather) + 0.2 * blotches(place.xz / 0.29, 31.0);
	banks -= 0.12 * smoothstep(0.5, 0.35, blotches(place.xz / 1.3, weather + 4.0)) - 0.035; // clear lanes, free of crumbs
	banks += 0.25 * blotches(place.xz / 3.1, weather + 1.0);
	float up = (place.y - 1.0) / CLOUD_DEPTH;
	return banks - 0.535 - 0.33 * up * up - 0.05 * smoothstep(0.12, 0.0, up) - 0.16 * smoothstep(2.8, 1.1, length(place.xz));
}

float billows_at(vec3 place) {
	return 0.2 * abs(lumps(place * 7.5) - 0.5) + 0.1 * abs(lumps(place * 17.0) - 0.5) - 0.065;
}

float light_in_cloud(vec3 place, float billows, vec3 sun) {
	vec3 sunward = place + 0.06 * sun;
	float next_billows = billows_at(sunward);
	float shade = max(heap_at(sunward) + next_billows, 0.0) + 0.6 * max(heap_at(place + 0.25 * sun), 0.0);
	float light = 0.75 * exp(-17.0 * shade) + 0.25 * exp(-4.0 * shade) * smoothstep(0.87, 1.13, place.y);
	light *= mix(0.58, 1.0, smoothstep(1.0, 1.14, place.y + 0.6 * billows)); // its base is grey
	light *= 0.9 + 4.5 * min(billows, 0.03); // creases are dark, even with the sun behind the eye
	return mix(light, 1.0, 0.12 * smoothstep(0.04, -0.08, next_billows - billows));
}

// Goes up through the layers. Gives how light the clouds on a ray are, and how opaque.
vec2 cloud_along(vec3 ray, vec3 sun) {
	vec2 sums = vec2(0.0);
	for (float layer = 0.0; ray.y > 0.0 && layer < CLOUD_LAYERS && sums.y < 0.98; layer += 1.0) {
		float up = pow(layer / CLOUD_LAYERS, 1.4);
		vec3 place = (1.0 + CLOUD_DEPTH * up) * vec3(ray.x, ray.y + SKY_CURVE, ray.z) / (ray.y + SKY_CURVE);
		float thickness = heap_at(place);
		if (thickness > -0.09) {
			float body = mix(0.06, 1.0, smoothstep(-0.02, 0.035, thickness)); // a billow that has no heap under it is a wisp
			float billows = billows_at(place);
			thickness += billows + 0.045 * (lumps(place * 37.0) - 0.5) + 0.025 * (lumps(place * 83.0) - 0.5);
			float opacity = body * smoothstep(0.0, 0.035, thickness) * (1.0 - sums.y);
			sums += opacity > 0.0 ? opacity * vec2(light_in_cloud(place, billows, sun), 1.0) : vec2(0.0);
		}
	}
	return vec2(sums.x / max(sums.y, 0.001), sums.y);
}
