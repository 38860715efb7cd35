// How each material calls the shared shaders. A block is its corner's x and z, and the size of its squares.

const BLOCK = "attribute vec3 block;";
const COPY = "attribute vec3 anchor; attribute vec3 pose;";
const POSED = `
  vec2 turn = round(vec2(cos(pose.y * PI_HALF), sin(pose.y * PI_HALF)));
  mat3 turning = mat3(turn.x, 0.0, -turn.y, 0.0, 1.0, 0.0, turn.y, 0.0, turn.x);
  offset = turning * position;
  offset.y += dot(pose.xz, offset.xz);
  page_place = uv;
  place = anchor + offset + swayed(anchor, offset, seconds);`;

function land(vertex, melting) {
  return {
    uses: ["ground", "water", "land"],
    attributes: BLOCK,
    varyings: "varying vec3 whole;",
    vertex,
    fragment: `
      vec3 face = face_of(cross(dFdx(whole), dFdy(whole)), whole);
      Look look = look_of_land(here, whole, face, ${melting}, pixel, seconds);
      albedo = look.color; lit_normal = look.normal; sky = look.sky; rough = look.roughness;
      sunlight = sunlight_at(here, sun, away, 2.5);`,
  };
}

export const SHEET = land("place = whole = sheet_vertex(block.xy, block.z, round(position.xz));", "1.0");

export const COLUMNS = land(
  "whole = column_vertex(block.xy, round(position.xz)); place = melted(whole);",
  "melting_at(here.xz)",
);

export const WATER = {
  uses: ["ground", "water"],
  settings: { transparent: true, depthWrite: false, forceSinglePass: true },
  attributes: BLOCK,
  varyings: "uniform sampler2D screen; uniform bool has_screen;",
  vertex: `
    vec2 point = round(block.xy + position.xz);
    place = vec3(point.x, level_of_point(point), point.y);`,
  fragment: `
    float depth = here.y - height_at(here.xz), share = 1.0 - painting_at(here.xz);
    if (depth < -1.0 / voxels_per_metre || share <= 0.0) discard;
    Water water = water_at(here.xz, depth, seconds, pixel);
    vec3 mirror = mirror_at(projectionMatrix * modelViewMatrix * vec4(water.mirrored, 1.0), water);
    if (has_screen) overlay = vec4(sqrt(MIRROR_TINT) * texture(screen, mirror.xy).rgb, mirror.z * share);
    albedo = water.color; alpha = max(water.opacity, overlay.a) * min(3.0 * share, 1.0);
    lit_normal = water.normal; rough = water.roughness; sunlight = sunlight_past_hills(here, sun, away);`,
};

export const SWARD = {
  uses: ["ground", "sward"],
  attributes: BLOCK,
  varyings: `varying float rise; varying vec3 on_quad_and_sky;
    flat varying vec4 color_and_seed; flat varying vec4 bloom; flat varying vec4 normal_and_height;`,
  vertex: `
    Tuft tuft = tuft_vertex(block.xy, block.z, position.xz, uv, seconds);
    place = tuft.place; rise = tuft.rise; on_quad_and_sky = vec3(tuft.on_quad, tuft.sky);
    color_and_seed = tuft.color_and_seed; bloom = tuft.bloom; normal_and_height = tuft.normal_and_height;`,
  fragment: `
    vec4 blade = blade_at(on_quad_and_sky.xy, normal_and_height.w, color_and_seed, bloom);
    if (blade.a == 0.0) discard;
    albedo = blade.rgb; lit_normal = normal_and_height.xyz; sky = on_quad_and_sky.z * blade.a;
    backlight = SWARD_BACKLIGHT * blade.a * blade.a;
    sunlight = sunlight_at(here, sun, away, 2.5) * raking_at(here, rise, sun);`,
};

function debris(ray, rest = "") {
  return {
    uses: ["ground", "debris"],
    attributes: BLOCK,
    varyings: "varying vec4 in_box; flat varying vec4 sides_and_seed; flat varying vec4 color_and_sky;",
    vertex: `
      Debris debris = debris_vertex(block.xy, block.z, position);
      place = debris.place; in_box = debris.in_box;
      sides_and_seed = debris.sides_and_seed; color_and_sky = debris.color_and_sky;`,
    fragment: `
      vec3 ray = normalize(${ray});
      Chip chip = chip_along(in_box, face_of(cross(dFdx(here), dFdy(here)), here), ray, sides_and_seed, color_and_sky);
      if (chip.sky == 0.0) discard;
      ${rest}`,
  };
}

export const DEBRIS = debris(
  "here - eye",
  `vec4 seen = projectionMatrix * modelViewMatrix * vec4(here + chip.depth * ray, 1.0);
  gl_FragDepth = 0.5 + 0.5 * seen.z / seen.w;
  albedo = chip.color; lit_normal = chip.normal; sky = chip.sky; sunlight = sunlight_at(here, sun, away, 2.5);`,
);

export const DEBRIS_SHADOW = { ...debris("vec3(0.0, 0.0, -1.0) * mat3(viewMatrix)"), push: "0.1" }; // or it would shade itself

export const PLANT = {
  uses: ["plant"],
  attributes: COPY,
  varyings: `varying vec3 offset; varying vec2 page_place; varying vec4 tint_and_sky;
    flat varying vec3 home; flat varying vec2 share; flat varying vec3 face;`,
  vertex: `${POSED}
    home = anchor; share = share_at(anchor, sorted.xyz);
    tint_and_sky = vec4(tint_at(anchor), sky_at(anchor, offset));
    face = turning * normal;
    facing = faceforward(face, place - sorted.xyz, face);`,
  fragment: `
    vec4 paint = paint_at(page_place, 0), finish = paint_at(page_place, 1);
    float roll = dither(gl_FragCoord.xy);
    if (roll < share.x || roll >= share.y || paint.a <= fract(7.0 * roll)) discard;
    if (is_between_leaves(offset, pixel, finish.r, away)) discard;
    albedo = muted(at_home(paint.rgb, home)) * tint_and_sky.rgb * leafiness(finish.r) * mottle_at(offset, pixel);
    lit_normal = rounded(gl_FrontFacing ? face : -face, offset, finish.r);
    backlight = backlight_of(finish.r, away);
    glow = finish.g * BRIGHTEST; rough = finish.b; metal = finish.a;
    sky = tint_and_sky.a;
    sunlight = sunlight_at(home + offset, sun, away, 2.0 + 1.2 * wind.w);`,
};

export const PLANT_SHADOW = {
  uses: ["plant"],
  attributes: COPY,
  varyings: "varying vec3 offset; varying vec2 page_place; varying vec2 across_the_sun;",
  vertex: `${POSED}
    across_the_sun = (mat3(viewMatrix) * (anchor + offset)).xy;`,
  push: "1.2 / own_voxels_per_metre", // or it would shade the finer level that lies within it
  fragment: "if (paint_at(page_place, 0).a < 0.9 || is_chink(across_the_sun, paint_at(page_place, 1).r)) discard;",
};

export const FAR = {
  uses: ["plant", "far"],
  attributes: "attribute vec3 anchor; attribute vec4 facts;",
  varyings: "varying vec2 album_place; varying vec3 roundness; varying float own_sky; flat varying vec4 tint_and_share;",
  vertex: `
    Portrait portrait = portrait_vertex(anchor, facts, position.xy, sorted.xyz);
    place = portrait.place; album_place = portrait.uv; roundness = portrait.normal; own_sky = portrait.sky;
    tint_and_share = vec4(tint_at(anchor), portrait.share);`,
  fragment: `
    vec4 paint = portrait_at(album_place, dFdx(album_place));
    if (paint.a < 0.42 || dither(gl_FragCoord.xy) >= tint_and_share.a) discard;
    albedo = muted(paint.rgb) * tint_and_share.rgb * FAR_LEAFINESS; lit_normal = roundness; backlight = FAR_BACKLIGHT;
    sky = own_sky; sunlight = sunlight_at(here, sun, away, 9.0);`,
};
