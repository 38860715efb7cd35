// A far tree or rock: one quad that faces the eye, with the nearest of its portraits.

uniform sampler2D album MIPMAPPED;
uniform float nearer; // what the distances at which portraits take over are multiplied by
uniform float horizon; // metres

const float PORTRAIT_SIDE = 32.0;
const float HEADINGS = 8.0;
const float ALBUM_COLUMNS = 4.0;
const float FAR_LEAFINESS = 0.85; // about what `leafiness` gives for a crown
const vec3 FAR_BACKLIGHT = vec3(0.15, 0.15, 0.05); // only the rim of a crown glows
const float FADE = 0.015; // of a distance, to either side

struct Portrait {
	vec3 place;
	vec3 normal;
	vec2 uv;
	float share; // of the pixels that it draws
	float sky;
};

// `facts` has its number in the album, times four, plus its turns; its size; its middle; and where it takes over.
// `side` goes from -0.5 to 0.5, across the quad and up it.
Portrait portrait_vertex(vec3 anchor, vec4 facts, vec2 side, vec3 camera) {
	float away = distance(anchor, camera);
	float share = smoothstep(1.0 - FADE, 1.0 + FADE, away / (facts.w * nearer));
	vec3 middle = anchor + vec3(0.0, facts.z, 0.0);
	vec3 toward = normalize(camera - middle + vec3(0.001, 0.0, 0.0));
	vec3 right = normalize(vec3(toward.z, 0.0, -toward.x));
	vec3 offset = side.x * right + side.y * cross(toward, right);
	float size = facts.y * step(0.001, share) * smoothstep(horizon, 0.85 * horizon, away);

	float number = floor(facts.x / 4.0);
	float heading = mod(floor((atan(toward.x, toward.z) / 6.2831853 - facts.x / 4.0) * HEADINGS + 0.5), HEADINGS);
	vec2 picture = vec2(mod(number, ALBUM_COLUMNS) * HEADINGS + heading, 2.0 * floor(number / ALBUM_COLUMNS));
	picture += vec2(0.5 + side.x, step(0.5, toward.y) + 0.5 - side.y);
	// It stands forward of its trunk, or a slope would cut it off.
	vec3 place = middle + size * (offset + 0.2 * toward);
	vec3 normal = 2.2 * offset + 0.6 * toward + vec3(0.0, 0.35, 0.0);
	float sky = mix(0.55, 1.0, side.y + 0.5) * mix(1.0 - 0.75 * crowding_at(anchor), 1.0, side.y + 0.5) + 0.08;
	return Portrait(place, normal, picture * PORTRAIT_SIDE / vec2(textureSize(album, 0)), share, sky);
}

// `stride` is the change in `uv` from one pixel to the next.
vec4 portrait_at(vec2 uv, vec2 stride) {
	vec2 size = vec2(textureSize(album, 0));
	float texels = length(stride * size);
	vec2 crisp = texels < 1.0 ? (floor(uv * size) + 0.5) / size : uv; // enlarged, it shows voxels and not a blur
	return textureLod(album, crisp, clamp(log2(texels) - 0.4, 0.0, 3.0));
}
