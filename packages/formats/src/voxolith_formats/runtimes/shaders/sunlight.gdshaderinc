// What an engine's sun lacks: light from the ground and the air, and the shadows that lie beyond its shadow map.

const float SKY_IN_SUN = 0.7; // how much of the sun a place loses with its view of the sky
const vec2 FAR_SHADOWS = vec2(45.0, 70.0); // metres from the eye between which they fade in
const vec2 CLOUD_SHADOWS = vec2(50.0, 130.0); // these keep further off, so that a walker has the sun

// Gives the share of the sun that the lit ground and the bright air round the sun throw onto a face. It gives form to shade.
vec3 bounce_onto(vec3 place, vec3 normal, vec3 sun) {
	vec3 ground = texelFetch(coats, ivec2(0, coat_of_point(place.xz)), 0).rgb;
	float sunward = dot(normal.xz, sun.xz);
	float from_ground = 0.16 * (1.0 - normal.y) + 0.3 * max(-sunward - 0.3, 0.0);
	return from_ground * ground * ground + 0.035 + 0.09 * max(0.5 * normal.y + sunward, 0.0);
}

// Gives the sunlight that reaches the eye without taking a surface's colour: the sky's sheen on it, and the air before it.
// That keeps shade cool and open, and parts each row of trees from the next.
vec3 veil_over(vec3 normal, float away) {
	float air = smoothstep(0.0, 1.0, 1.0 - exp(-away / 42.0));
	return vec3(0.3, 0.72, 1.7) * (0.005 + 0.002 * normal.y + 0.01 * air);
}

// Gives what a leaf's backlight is multiplied by. It glows most for an eye that looks toward the sun.
float shining_through(float sunward) {
	return 0.55 + 1.25 * smoothstep(0.0, 1.0, sunward);
}

float cloud_over(vec2 place) {
	return smoothstep(0.58, 0.66, 0.62 * blotches(place / 130.0, 33.0) + 0.38 * blotches(place / 47.0, 34.0));
}

// `first_step` is the metres in which nothing can shade it, so that a tree is not lost in its own shadow.
float sunlight_at(vec3 place, vec3 sun, float away, float first_step) {
	if (away < FAR_SHADOWS.x) {
		return 1.0;
	}
	float light = 1.0;
	for (float reach = first_step; reach < 600.0 && light > 0.0; reach *= 1.42) {
		vec3 point = place + reach * sun;
		float clearance = point.y - height_of_point(point.xz);
		light = min(light, smoothstep(-0.9 - 0.03 * reach, -0.5 + 0.03 * reach, clearance));
		if (reach < 60.0) {
			light *= 1.0 - 0.5 * smoothstep(0.0, 2.0, crown_at(point.xz) - max(clearance, 0.0));
		}
	}
	float cloud = 0.8 * cloud_over(place.xz) * smoothstep(CLOUD_SHADOWS.x, CLOUD_SHADOWS.y, away);
	return mix(1.0, light, smoothstep(FAR_SHADOWS.x, FAR_SHADOWS.y, away)) * (1.0 - cloud);
}
