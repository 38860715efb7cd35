// What an engine's sun lacks: light from the ground and the air, and the shadows that lie beyond its shadow map.

const float SKY_IN_SUN = 0.7; // how much of the sun a place loses with its view of the sky
const float HILL_SUN = 1.8; // how much steeper it is
const vec2 FAR_SHADOWS = vec2(45.0, 70.0); // metres from the eye between which they fade in
const vec2 CLOUD_SHADOWS = vec2(50.0, 130.0); // these keep further off, so that a walker has the sun

// Gives the share of the sun that the lit ground, the bright air round the sun and other leaves throw onto a face.
// It gives form and colour to shade.
vec3 bounce_onto(vec3 place, vec3 normal, vec3 sun, vec3 backlight) {
	vec3 ground = texelFetch(coats, ivec2(0, coat_of_point(place.xz)), 0).rgb;
	float sunward = dot(normal.xz, sun.xz);
	float from_ground = 0.16 * (1.0 - normal.y) + 0.3 * max(-sunward - 0.3, 0.0);
	return from_ground * ground * ground + 0.17 * backlight + 0.035 + 0.09 * max(0.5 * normal.y + sunward, 0.0);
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

// Gives what direct light is multiplied by. The exposure suits level ground, so a wall that faces a low sun would bleach.
float dimming_at(float facing) {
	return 1.0 - 0.24 * smoothstep(0.5, 1.0, facing);
}

float cloud_over(vec2 place) {
	return smoothstep(0.555, 0.62, 0.62 * blotches(place / 130.0, 33.0) + 0.38 * blotches(place / 47.0, 34.0));
}

// Hills cast the shadows of a higher sun. With their true ones, a low sun would leave much of the land dull.
float sunlight_past_hills(vec3 place, vec3 sun, float away) {
	float light = 1.0;
	float allowance = 0.35 + 0.012 * min(away, 60.0); // for a voxel that lies under the smooth land
	for (float reach = 1.5; reach < 400.0 && light > 0.0; reach *= 1.35) {
		vec3 point = place + reach * sun * vec3(1.0, HILL_SUN, 1.0);
		float ground = away < FAR_SHADOWS.y ? height_at(point.xz) : height_of_point(point.xz);
		light = min(light, smoothstep(-0.15 - 0.04 * reach, 0.04 * reach, point.y + allowance - ground));
	}
	return light;
}

// `first_step` is the metres in which no crown can shade it, so that a tree is not lost in its own shadow.
float sunlight_past_woods(vec3 place, vec3 sun, float first_step) {
	float light = 1.0;
	for (float reach = first_step; reach < 60.0; reach *= 1.42) {
		vec3 point = place + reach * sun;
		light *= 1.0 - 0.5 * smoothstep(0.0, 2.0, crown_at(point.xz) - max(point.y - height_of_point(point.xz), 0.0));
	}
	return light;
}

float sunlight_at(vec3 place, vec3 sun, float away, float first_step) {
	float light = sunlight_past_hills(place, sun, away);
	if (away > FAR_SHADOWS.x && light > 0.0) {
		light *= mix(1.0, sunlight_past_woods(place, sun, first_step), smoothstep(FAR_SHADOWS.x, FAR_SHADOWS.y, away));
		light *= 1.0 - 0.8 * cloud_over(place.xz) * smoothstep(CLOUD_SHADOWS.x, CLOUD_SHADOWS.y, away);
	}
	return light;
}
