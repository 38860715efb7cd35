// Lights a surface as Godot would, but with far shadows, bounced sunlight and bright air.
// The shader sets FIRST_STEP, and has a `place`. It may set OWN_SHADE, by which the sun is multiplied.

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
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * bounce_onto(place, outward, sun);
		SPECULAR_LIGHT += LIGHT_COLOR / PI * veil_over(outward, away);
	}
	float facing = max(dot(NORMAL, LIGHT), 0.0);
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * strength * (facing + BACKLIGHT * shining_through(dot(-VIEW, LIGHT)) * (1.0 - facing));
	float sharpness = 2.0 / max(pow(ROUGHNESS, 4.0), 0.0002);
	float glint = 0.002 * sharpness * pow(max(dot(NORMAL, normalize(LIGHT + VIEW)), 0.0), sharpness);
	SPECULAR_LIGHT += LIGHT_COLOR * strength * facing * min(glint, 2.0) * (1.0 - ROUGHNESS);
}
