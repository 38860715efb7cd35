// Chance that depends on a place alone.
// The files that Godot and the web page share keep to what Godot's language and GLSL have in common.

// Gives a number from 0 to 1 for a whole place.
float chance(vec3 cell) {
	uvec3 parts = uvec3(ivec3(cell) + ivec3(1048576));
	uint bits = (parts.x * 1597334677u) ^ (parts.y * 1812433253u) ^ (parts.z * 2024337845u);
	bits = (bits ^ (bits >> 15u)) * 1935289751u;
	return float((bits ^ (bits >> 13u)) & 65535u) / 65536.0;
}

// Gives blotches from 0 to 1, about one unit wide.
float blotches(vec2 place, float layer) {
	vec3 low = vec3(floor(place), layer);
	vec2 along = smoothstep(0.0, 1.0, place - low.xy);
	float first = mix(chance(low), chance(low + vec3(1.0, 0.0, 0.0)), along.x);
	float second = mix(chance(low + vec3(0.0, 1.0, 0.0)), chance(low + vec3(1.0, 1.0, 0.0)), along.x);
	return mix(first, second, along.y);
}

// Gives the same through space.
float lumps(vec3 place) {
	float low = floor(place.y);
	return mix(blotches(place.xz, low), blotches(place.xz, low + 1.0), smoothstep(0.0, 1.0, place.y - low));
}

// Gives numbers from 0 to 1 that are evenly spread over any few pixels.
float dither(vec2 pixel) {
	return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}
