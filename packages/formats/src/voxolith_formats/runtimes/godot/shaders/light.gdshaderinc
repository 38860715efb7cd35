// Lights a surface as Godot would, but with far shadows, bounced sunlight and bright air.
// The shader sets FIRST_STEP, and has a `place`. It may set OWN_SHADE, by which the sun is multiplied.

varying float sun_gain;

// `sky` is the share of it that is seen. As Godot's AO, it would hide the contact shadows, since the darker of the two
// is taken. So it darkens the albedo, and the lights make up for that.
#define SET_SURFACE(color, outward, sky) \
	float skylight = max((sky) * skylight_on(outward), 0.01); \
	ALBEDO = FROM_SRGB(color) * SHARE_OF_LIGHT(vec3(skylight)); \
	NORMAL = turned_to_view(VIEW_MATRIX, outward); \
	sun_gain = mix(1.0, sky, SKY_IN_SUN) / skylight

void light() {
	float strength = ATTENUATION;
	if (LIGHT_IS_DIRECTIONAL) {
		vec3 sun = normalize(in_world(INV_VIEW_MATRIX * vec4(LIGHT, 0.0)));
		vec3 outward = normalize(in_world(INV_VIEW_MATRIX * vec4(NORMAL, 0.0)));
		float away = distance(place, in_world(INV_VIEW_MATRIX[3]));
		if (strength > 0.0) {
			strength *= sunlight_at(place, sun, away, FIRST_STEP);
#ifdef OWN_SHADE
			strength *= OWN_SHADE;
#endif
		}
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * sun_gain * bounce_onto(place, outward, sun, BACKLIGHT);
		SPECULAR_LIGHT += LIGHT_COLOR / PI * veil_over(outward, away);
	}
	float facing = max(dot(NORMAL, LIGHT), 0.0);
	vec3 caught = facing * dimming_at(facing) + BACKLIGHT * shining_through(dot(-VIEW, LIGHT)) * (1.0 - facing);
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * sun_gain * strength * caught;
	float sharpness = 2.0 / max(pow(ROUGHNESS, 4.0), 0.0002);
	float glint = 0.002 * sharpness * pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), sharpness);
	SPECULAR_LIGHT += LIGHT_COLOR * strength * facing * min(glint, 2.0) * (1.0 - ROUGHNESS);
}
