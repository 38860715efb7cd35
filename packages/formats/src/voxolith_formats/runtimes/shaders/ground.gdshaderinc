// The shape of the ground, and the colours of its voxels.
// Round the eye it is columns of voxels. These melt into a smooth sheet, whose squares double in size ring by ring.

uniform vec3 eye;
uniform float columns_reach; // metres
uniform float sward_reach;

const float BLADES_IN_METRE = 50.0;
const float FAR_SWARD = 3.0; // the stretch of the coarser tufts, and so their reach
const float MELTING_FROM = 0.72; // of the columns' reach
const float MELTED = 0.9;
const float PILLAR = 3.0; // columns along a side
const float CLIFF_RISE = 4.6; // metres, along both diagonals of a square of two
const float SUNK = 3.0; // metres by which the sheet keeps under the columns
const vec2 DOUBLING = vec2(81.0, 95.0); // squares from the eye between which a ring takes the shape of the next
const vec2 PAINTING = vec2(56.0, 80.0); // metres between which water comes to be painted on the sheet

float square_distance(vec2 place) {
	vec2 apart = abs(place - eye.xz);
	return max(apart.x, apart.y);
}

// Gives 0 where the columns are whole, and 1 where they are as smooth as the sheet.
float melting_at(vec2 place) {
	return smoothstep(MELTING_FROM * columns_reach, MELTED * columns_reach, distance(place, eye.xz));
}

float painting_at(vec2 place) {
	return smoothstep(PAINTING.x, PAINTING.y, square_distance(place));
}

// Gives the height of a column. Rounding by chance frays the steps, which would otherwise run as contour lines.
float top_of(vec2 column) {
	vec2 middle = (column + 0.5) / voxels_per_metre;
	float rise = abs(height_of_point(middle + 1.0) - height_of_point(middle - 1.0));
	rise += abs(height_of_point(middle + vec2(1.0, -1.0)) - height_of_point(middle - vec2(1.0, -1.0)));
	// A steep slope breaks into lumps too, or it would look like brickwork.
	float lump = smoothstep(1.0, 2.6, rise) * (chance(vec3(floor(column / 3.0 + blotches(column / 2.0, 49.0)), 50.0)) - 0.5);
	// A cliff breaks into pillars, each of which has the height of one place in it.
	vec2 pillar = floor((column + 2.0 * blotches(column / 5.0, 63.0)) / PILLAR);
	vec2 peg = (pillar * PILLAR - 1.0 + 3.0 * fract(chance(vec3(pillar, 64.0)) * vec2(1.0, 17.0))) / voxels_per_metre;
	float voxels = height_at(rise > CLIFF_RISE ? peg : middle) * voxels_per_metre + 1.4 * lump;
	float hummock = smoothstep(0.1, 0.8, rise) * (blotches(column / 6.7, 65.0) - 0.5);
	// Gentle ground rises by half voxels, or it would be a flight of stairs.
	float parts = rise < 1.3 ? 2.0 : 1.0;
	float roughness = 0.7 * (blotches(column / 4.3, 1.0) - 0.5) + 1.3 * hummock;
	return floor(parts * (voxels + roughness) + 0.5) / (parts * voxels_per_metre);
}

// Each column has four vertices of a grid, so the quads between them are the steps. Gives one, before it melts.
vec3 column_vertex(vec2 corner, vec2 grid) {
	vec2 first = floor(corner * voxels_per_metre + 0.5);
	vec2 column = first + floor((grid - 1.0) / 2.0);
	vec2 place = kept_on_tile((first + floor(grid / 2.0)) / voxels_per_metre);
	vec2 middle = (column + 0.5) / voxels_per_metre;
	float skirt = middle == kept_on_tile(middle) ? 0.0 : 1.0; // which closes the gap to the next tile
	return vec3(place.x, top_of(column) - skirt, place.y);
}

vec3 melted(vec3 vertex) {
	return vec3(vertex.x, mix(vertex.y, height_at(vertex.xz), melting_at(vertex.xz)), vertex.z);
}

// Gives the axis that a voxel's face looks along, from any normal of it. That of a sliver may have no length.
vec3 face_of(vec3 normal, vec3 place) {
	vec3 lengths = abs(normal);
	vec3 axis = step(max(lengths.yzx, lengths.zxy), lengths);
	return axis * (2.0 * step(place, eye) - 1.0); // `sign` would leave no normal on a face that is seen edge on
}

float sheet_height(vec2 point) {
	float height = height_of_point(point);
	return mix(height, max(height, level_of_point(point)), painting_at(point));
}

// Gives a vertex of a ring whose squares have some size.
vec3 sheet_vertex(vec2 corner, float square, vec2 grid) {
	vec2 count = floor(corner / square + 0.5) + grid;
	vec2 point = kept_on_tile(count * square);
	// The vertices that the next ring lacks rise or fall to its edges, and then slide away along them.
	vec2 odd = mod(count, 2.0) * vec2(square, -square);
	odd *= beyond == NOTHING ? abs(sign(point - origin) * sign(point - origin - area)) : vec2(1.0);
	float doubling = smoothstep(DOUBLING.x, DOUBLING.y, square_distance(point) / square);
	vec2 slid = kept_on_tile(point - odd);
	float height = mix(sheet_height(point), (sheet_height(slid) + sheet_height(point + odd)) / 2.0, doubling);
	vec3 vertex = doubling < 1.0 ? vec3(point.x, height, point.y) : vec3(slid.x, sheet_height(slid), slid.y);
	bool is_under_columns = distance(point, eye.xz) < columns_reach - 1.5;
	vertex.y -= is_under_columns ? SUNK : 0.0;
	return vertex;
}

// Gives the coat on the voxel at a place. Its edges fray by blotches and specks.
int coat_at(vec2 place, float speck) {
	float blotch = blotches(place / 0.6, 2.0);
	if (path_and_sky_at(place).x + 0.04 * (speck - 0.5) + 0.1 * (blotch - 0.5) > 0.5) {
		return PATH;
	}
	vec2 fray = vec2(blotch, blotches(place / 0.6, 3.0)) + 0.16 * vec2(speck, fract(9.0 * speck));
	return coat_of_point(place + 1.4 * (fray - 0.58));
}

// Gives a voxel's colour, in sRGB.
vec3 color_of(int coat, vec3 middle, float speck) {
	vec4 facts = facts_of(coat);
	float tone = smoothstep(0.2, 0.8, mix(blotches(middle.xz / 2.5, 4.0), speck, 0.14));
	float broad = blotches(middle.xz / 19.0, 5.0) - 0.5;
	if (facts.y > 0.0) {
		tone = chance(vec3(floor(middle.y / facts.y + 0.8 * broad + 0.25 * speck), 0.0, 0.0));
	}
	vec3 color = texelFetch(coats, ivec2(int(min(tone, 0.999) * facts.x), coat), 0).rgb;
	// Grass is yellow where it is dry, and bluish where it is lush.
	float dryness = facts.z > 0.0 ? broad + 0.7 * (blotches(middle.xz / 5.3, 29.0) - 0.5) : 0.0;
	return muted(color) * (1.0 + 0.08 * broad + dryness * vec3(0.26, 0.11, 0.0) + facts.w * facts.w * 0.1 * (speck - 0.5));
}

// Gives a loose stone one of the bedrock's tones.
vec3 stone_color(float roll) {
	return muted(texelFetch(coats, ivec2(int(roll * facts_of(BEDROCK).x), BEDROCK), 0).rgb);
}

// Gives how well the grass grows, from 0 to 1.
float vigour_at(vec2 place) {
	return smoothstep(0.25, 0.75, 0.45 * blotches(place / 4.1, 23.0) + 0.55 * blotches(place / 0.7, 21.0));
}

// Gives the metres to which a coat's blades grow at a place.
float sward_height(int coat, vec2 place) {
	float grazing = mix(0.7, 1.1, smoothstep(0.28, 0.46, blotches(place / 3.1, 70.0))); // lawns rest the eye
	return facts_of(coat).z * mix(0.4, 1.12, vigour_at(place)) * grazing * mix(0.28, 1.0, smoothstep(0.42, 0.36, path_and_sky_at(place).x));
}

// Gives the colour of a coat's flowers at a place, and how thickly they stand. They grow in drifts of one colour.
vec4 bloom_at(int coat, vec2 place, float speck) {
	float kind = smoothstep(0.2, 0.8, blotches(place / 9.0, 25.0)) + 0.25 * (fract(speck * 53.0) - 0.5);
	vec4 bloom = texelFetch(coats, ivec2(7 + int(clamp(3.0 * kind, 0.0, 2.0)), coat), 0);
	float sparseness = mix(2.6, 0.5, smoothstep(0.3, 0.8, blotches(place / 3.7, 24.0)));
	return vec4(bloom.rgb, bloom.a > 0.0 ? pow(bloom.a, sparseness) : 0.0);
}
