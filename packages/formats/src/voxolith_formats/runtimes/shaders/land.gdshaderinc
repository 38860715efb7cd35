// How the ground looks. On the smooth sheet, each pixel finds the voxel that it would show.
// Those voxels grow with the distance, as mipmaps do, so that none is ever small enough to shimmer.

const float VOXEL_PIXELS = 3.2; // the most that the smaller of two blended sizes covers
const vec2 ROUNDNESS = vec2(0.3, 0.42); // of the land's own normal in a face's, near and far, without which slopes are striped
const float LOWEST_BLOCK = 0.5; // metres, in a cliff
const float BLOCK_PIXELS = 9.0;
const float GRAINS = 4.0; // along a voxel
const float COBBLE = 0.34; // metres from one stone of a path to the next

struct Look {
	vec3 color; // in sRGB
	vec3 normal;
	float sky; // the share of it that is seen
	float roughness;
};

struct Hit {
	vec3 cell;
	vec3 face;
	float depth; // in cells, under the plane
};

Look look_of_voxel(vec3 cell, float size, vec3 face, vec2 place, bool is_bare) {
	float speck = chance(cell);
	int coat = coat_at(place, speck);
	coat = is_bare && facts_of(coat).z > 0.0 ? BEDROCK : coat;
	vec3 middle = (cell + 0.5) * size;
	// Under the blades the ground is dark. Beyond them it stands for them, and for their flowers.
	float is_under = smoothstep(FAR_SWARD * sward_reach, 0.3 * sward_reach, distance(middle, eye));
	float thatch = smoothstep(0.0, 0.22, sward_height(coat, place));
	vec4 bloom = bloom_at(coat, place, speck);
	vec3 color = mix(color_of(coat, middle, speck), bloom.rgb, bloom.a * bloom.a * fract(speck * 19.0) * (1.0 - is_under));
	color *= 1.0 - 0.3 * facts_of(coat).w * step(0.95, fract(speck * 23.0)) * (1.0 - is_under); // and for the stones
	float tussock = smoothstep(0.45, 0.75, mix(blotches(place / max(1.4, 2.2 * size), 48.0), fract(speck * 5.0), 0.5));
	float scrub = smoothstep(0.6, 0.68, 0.55 * blotches(place / 2.3, 72.0) + 0.45 * blotches(place / 13.0, 73.0)); // and for bushes
	color *= 1.0 - thatch * scrub * (1.0 - is_under) * vec3(0.34, 0.25, 0.28);
	return Look(color * (1.0 - thatch * (mix(0.13, 0.24, is_under) + (tussock - 0.15) * vec3(0.3, 0.24, 0.2))), face, 1.0, 1.0);
}

// Gives what soil is multiplied by. Its washes of gravel show even with the sun behind the eye.
vec3 gravel_at(vec2 place) {
	float wash = smoothstep(0.48, 0.7, 0.65 * blotches(place / 2.3, 28.0) + 0.35 * blotches(place / 0.5, 80.0));
	float roll = chance(vec3(floor(2.0 * voxels_per_metre * place + 0.01), 81.0));
	return 1.0 - wash * (vec3(0.15, 0.15, 0.11) + step(0.6, roll) * (0.45 * fract(roll * 17.0) - 0.2));
}

// Gives what the face of a step in the turf is multiplied by, so that it seems to be more of the grass.
float blades_on_step(vec3 place) {
	float voxels = place.y * voxels_per_metre;
	float roll = chance(vec3(floor(BLADES_IN_METRE * place.xz), floor(voxels)));
	return fract(voxels) < 1.3 * roll ? 0.95 + 0.3 * fract(9.0 * roll) : 0.72;
}

// A path is trodden pale in its middle, and flat stones show through it.
Look trodden(Look look, vec2 place) {
	look.color *= mix(vec3(0.84, 0.85, 0.84), vec3(1.05), smoothstep(0.5, 0.62, path_and_sky_at(place).x + 0.12 * (blotches(place / 0.5, 74.0) - 0.5)));
	vec2 count = place / COBBLE;
	count.x += chance(vec3(floor(count.y), 0.0, 75.0));
	vec3 rolls = fract(chance(vec3(floor(count), 76.0)) * vec3(1.0, 13.0, 71.0));
	vec2 outward = (fract(count) - 0.5) / (0.2 + 0.26 * rolls.yz);
	float rim = max(max(abs(outward.x), abs(outward.y)), 0.72 * (abs(outward.x) + abs(outward.y)));
	if (rolls.x < 0.06 + 0.6 * smoothstep(0.45, 0.75, blotches(floor(count) * COBBLE / 1.7, 77.0))) {
		vec3 stone = stone_color(rolls.y) * (0.95 + 0.25 * rolls.z);
		look.color = rim < 1.0 ? mix(look.color, stone, 0.55) : look.color * mix(0.84, 1.0, step(1.3, rim));
		look.normal.xz += step(0.65, rim) * step(rim, 1.0) * 0.45 * outward;
	}
	return look;
}

// `place` lies on the column as it was before it melted.
Look look_of_column(vec3 place, vec3 face, float pixel) {
	vec3 voxels = place * voxels_per_metre;
	vec3 cell = floor(voxels - 0.02 * face);
	// Turf hangs raggedly over the top of a tall step, and under it is rock.
	float hanging = 1.2 + 2.0 * pow(chance(vec3(floor(GRAINS * (voxels - 0.02 * face).xz), 71.0)), 2.0);
	bool is_bare = face.y < 0.5 && (top_of(cell.xz) - place.y) * voxels_per_metre > hanging;
	Look look = look_of_voxel(cell, 1.0 / voxels_per_metre, face, (cell.xz + 0.5) / voxels_per_metre, is_bare);
	// Close by, a voxel has a grain as fine as the plants that stand on it.
	float grain = chance(floor(GRAINS * (voxels - 0.02 * face))) - 0.5;
	look.color *= 1.0 + (0.06 * grain + 0.6 * grain * grain * grain) * smoothstep(0.7, 0.25, GRAINS * pixel * voxels_per_metre);
	// Loose ground lies in ripples. Only stone has hard steps.
	int coat = coat_at(place.xz, 0.5);
	vec4 facts = facts_of(coat);
	float looseness = step(facts.w, 0.9) * step(facts.z, 0.0);
	vec2 grains = floor(GRAINS * voxels.xz) / (GRAINS * voxels_per_metre);
	float ripple = sin(dot(grains, vec2(13.0, 8.0)) + 11.0 * blotches(grains / 1.3, 51.0)) * blotches(grains / 3.0, 52.0);
	look.normal += looseness * ripple * vec3(0.2, 0.0, 0.13) + step(facts.w, 0.9) * vec3(0.0, 0.9 * (1.0 - face.y), 0.0);
	look.color *= 1.0 + looseness * (0.045 * ripple - 0.03) * vec3(0.8, 1.0, 1.3);
	if (is_soil(facts)) {
		look.color *= gravel_at(grains);
	} else if (face.y < 0.5 && facts.z > 0.0 && !is_bare) {
		look.color *= mix(1.0, blades_on_step(place - 0.005 * face), smoothstep(0.03, 0.012, pixel));
	}
	if (coat == PATH) {
		look = trodden(look, grains);
	}
	look.normal = normalize(look.normal);
	// A crease is dark: at the foot of a step, and on the top that lies under it.
	if (face.y > 0.5) {
		vec2 within = voxels.xz - cell.xz - 0.5;
		vec2 tops = vec2(top_of(cell.xz + vec2(sign(within.x), 0.0)), top_of(cell.xz + vec2(0.0, sign(within.y))));
		vec2 creases = clamp((tops - place.y) * voxels_per_metre, 0.0, 1.0) * abs(within);
		look.sky -= 0.9 * max(creases.x, creases.y);
	} else {
		look.sky -= mix(0.25, 0.45, step(0.9, facts.w)) * clamp(1.0 - (place.y - top_of(cell.xz + face.xz)) * voxels_per_metre, 0.0, 1.0);
	}
	return look;
}

// Follows a ray through a few cells, of which those under the land's tangent plane, give or take some `relief`, are full.
Hit hit_along(vec3 landing, vec3 ray, vec3 normal, float relief) {
	vec3 start = landing - ray * min((0.3 + 0.4 * relief) / max(-dot(ray, normal), 0.01), 2.0);
	vec3 cell = floor(start);
	vec3 strides = 1.0 / max(abs(ray), 0.0001);
	vec3 crossings = abs(cell + step(0.0, ray) - start) * strides;
	for (int count = 0; count < 6; count++) {
		vec3 axis = step(crossings, crossings.yzx) * step(crossings, crossings.zxy);
		float reach = dot(axis, crossings);
		cell += axis * sign(ray);
		crossings += axis * strides;
		float top = relief * (chance(floor(cell * vec3(0.3, 0.6, 0.3))) - 0.5) + 0.7 * (chance(cell) - 0.5);
		if (dot(cell + 0.5 - landing, normal) < top) {
			return Hit(cell, -axis * sign(ray), dot(landing - start - reach * ray, normal));
		}
	}
	return Hit(cell, vec3(0.0, 1.0, 0.0), 0.0);
}

Look look_of_sheet(vec3 place, vec3 ray, vec3 normal, float size) {
	Hit hit = hit_along(place / size, ray, normal, 0.7 + smoothstep(0.75, 0.45, normal.y));
	// Large voxels would lose a path.
	vec2 spot = size < 0.3 ? hit.cell.xz + 0.5 : (floor(place.xz / size * 2.0) + 0.5) / 2.0;
	return look_of_voxel(hit.cell, size, hit.face, spot * size, false);
}

// Cuts a cliff into blocks of some height, which stand out by different lengths. Their tops are pale, and the clefts dark.
Look hewn(Look look, vec3 place, vec3 normal, float height, float strength) {
	if (strength == 0.0) {
		return look;
	}
	vec3 sides = height * vec3(1.5, 1.0, 1.5);
	Hit hit = hit_along(place / sides, normalize((place - eye) / sides), normalize(normal * sides), 2.4);
	look.normal = mix(look.normal, hit.face, 0.6 * strength);
	look.sky *= 1.0 - 0.55 * strength * smoothstep(-0.9, 0.7, hit.depth) + 0.2 * strength;
	look.color *= 1.0 + strength * (0.1 * hit.face.y + 0.1 * (chance(hit.cell) - 0.5));
	return look;
}

// Breaks a cliff into beds of some thickness, and those into blocks. Each faces its own way, and shades the one below.
Look jointed(Look look, vec3 place, float thickness, float strength) {
	float level = place.y / thickness + 1.2 * blotches(place.xz / (6.0 * thickness), 40.0);
	level += 0.3 * sin(2.3 * level);
	float bed = floor(level);
	vec2 across = vec2(dot(place.xz, vec2(0.8, 0.6)), dot(place.xz, vec2(-0.6, 0.8))) / (0.9 * thickness);
	across += 9.0 * chance(vec3(bed, 0.0, 41.0));
	float roll = chance(vec3(floor(across), bed));
	float joint = step(min(fract(across.x), fract(across.y)), 0.2 * fract(roll * 5.0) - 0.09);
	float ledge = step(1.0 - 0.25 * roll, level - bed);
	float undercut = smoothstep(0.05 + 0.5 * roll, 0.0, level - bed);
	look.normal += strength * vec3(fract(roll * 7.0) - 0.5, ledge - 0.4 * undercut, fract(roll * 31.0) - 0.5);
	look.sky *= 1.0 - 0.7 * strength * max(undercut, 0.7 * joint);
	look.color *= 1.0 + strength * (0.3 * (fract(roll * 13.0) - 0.35) + 0.22 * ledge - 0.1 * joint);
	return look;
}

Look look_of_cliff(Look look, vec3 place, vec3 normal, float size, float pixel, float cliff, float melting) {
	float doublings = max(log2(BLOCK_PIXELS * pixel / LOWEST_BLOCK), 0.0);
	float height = LOWEST_BLOCK * exp2(floor(doublings));
	float larger = smoothstep(0.6, 1.0, fract(doublings));
	look = hewn(look, place, normal, height, cliff * melting * (1.0 - larger));
	look = hewn(look, place, normal, 2.0 * height, cliff * melting * larger);
	// Near by, the foot of each pillar is dark, where it lies deep in the cliff.
	look.sky *= 1.0 + cliff * (1.0 - melting) * clamp(1.5 * (place.y - height_at(place.xz)) * normal.y, -0.35, 0.25);
	vec3 middle = (floor(place / size + 0.013) + 0.5) * size; // a column's faces lie just between two cells
	for (float thickness = 1.1; thickness < 12.0; thickness *= 3.0) {
		look = jointed(look, middle, thickness, 0.6 * cliff * smoothstep(2.5, 7.0, thickness / pixel));
	}
	// Rain stains it in long streaks.
	float stain = blotches(vec2(dot(middle.xz, vec2(0.7, 0.45)), middle.y / 14.0), 42.0) * blotches(middle.xz / 13.0, 43.0);
	look.color *= 1.0 - cliff * smoothstep(0.15, 0.6, stain) * vec3(0.17, 0.19, 0.19);
	return look;
}

// Gives what lumps that are too small for the map add to a normal. A low sun picks them out.
vec3 hummocks_at(vec2 place, float pixel) {
	vec2 tilt = vec2(0.0);
	for (float size = 2.2; size < 20.0; size *= 2.9) {
		vec2 lump = vec2(blotches(place / size, 44.0), blotches(place.yx / size, 45.0)) - 0.5;
		tilt += 0.5 * lump * smoothstep(2.0, 6.0, size / pixel);
	}
	return vec3(tilt.x, 0.0, tilt.y);
}

// Gives how much of the sky a far place sees, by the land round it. In shade, this alone shows gullies and spurs.
float openness_at(vec2 place, float height) {
	float openness = 1.0;
	for (float reach = 7.0; reach < 70.0; reach *= 3.0) {
		vec2 aside = vec2(0.8, 0.6) * reach;
		float around = height_at(place + aside) + height_at(place - aside);
		around += height_at(place + vec2(aside.y, -aside.x)) + height_at(place - vec2(aside.y, -aside.x));
		openness *= 1.0 - clamp(1.7 * (0.25 * around - height) / reach, -0.08, 0.3);
	}
	return openness;
}

Look blended(Look first, Look second, float share) {
	vec3 normal = mix(first.normal, second.normal, share);
	float roughness = mix(first.roughness, second.roughness, share);
	return Look(mix(first.color, second.color, share), normal, mix(first.sky, second.sky, share), roughness);
}

// `whole` and `face` are those of a column before it melted. `pixel` is the metres that a pixel covers.
Look look_of_land(vec3 place, vec3 whole, vec3 face, float melting, float pixel, float seconds) {
	float doublings = max(log2(VOXEL_PIXELS * pixel * voxels_per_metre), 0.0);
	float size = exp2(floor(doublings)) / voxels_per_metre;
	vec3 normal = normal_at(place.xz, max(0.6, 2.0 * pixel));
	Look look = Look(vec3(0.0), normal, 1.0, 1.0);
	if (melting > 0.0) {
		vec3 ray = normalize(place - eye);
		look = look_of_sheet(place, ray, normal, size);
		if (doublings > 0.0) {
			look = blended(look, look_of_sheet(place, ray, normal, 2.0 * size), smoothstep(0.3, 0.9, fract(doublings)));
		}
	}
	if (melting < 1.0) {
		look = blended(look_of_column(whole, face, pixel), look, melting);
	}
	look.normal = mix(look.normal, normal, mix(ROUNDNESS.x, ROUNDNESS.y, melting) + 0.25 * smoothstep(0.0, 4.0, doublings));
	look.normal += melting * hummocks_at(place.xz, pixel);
	float cliff = smoothstep(0.72, 0.55, normal.y);
	if (cliff > 0.0) {
		look = look_of_cliff(look, place, normal, size, pixel, cliff, melting);
	}
	look.normal = normalize(look.normal);
	look.sky *= path_and_sky_at(place.xz).y;
	float height = height_at(place.xz);
	if (melting > 0.0) {
		look.sky *= mix(1.0, openness_at(place.xz, height), smoothstep(25.0, 70.0, distance(place, eye)));
	}

	float depth = level_at(place.xz) - height;
	look.color *= 1.0 - 0.18 * smoothstep(-0.25, -0.02, depth); // banks are wet
	float painting = painting_at(place.xz) * smoothstep(-0.02, 0.03, depth);
	if (painting > 0.0) {
		Water water = water_at(place.xz, depth, seconds, pixel);
		look = blended(look, Look(water.color, water.normal, 1.0, water.roughness), painting * water.opacity);
	}
	return look;
}
