// Reading the .glb files that Voxolith writes, which use a small part of glTF.

import { IDENTITY, multiply } from "./maths.js";

const JSON_LENGTH_AT = 12;
const JSON_AT = 20;
const CHUNK_HEADER = 8;
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3 };

/**
 * Give a file's parts. Each is one draw call: `attributes` and `indices`, a `box`, the `matrices` of its copies, its
 * `sway` in metres, and a material of `color`, `glow`, `image` and `isClear`.
 */
export async function readGlb(blob) {
  const buffer = await blob.arrayBuffer();
  const length = new DataView(buffer).getUint32(JSON_LENGTH_AT, true);
  const file = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, JSON_AT, length)));
  const start = JSON_AT + length + CHUNK_HEADER;
  const views = file.bufferViews.map((view) => new Uint8Array(buffer, start + view.byteOffset, view.byteLength));
  const images = await Promise.all((file.images ?? []).map((image) => decode(views[image.bufferView])));

  const accessor = (index) => {
    const { bufferView, componentType, type, count, normalized = false } = file.accessors[index];
    return { bytes: views[bufferView], type: componentType, width: WIDTHS[type], count, normalized };
  };
  const partOf = ({ attributes, indices, material }, copies) => {
    const { pbrMetallicRoughness: surface, emissiveFactor = [0, 0, 0], alphaMode } = file.materials[material];
    const { min, max } = file.accessors[attributes.POSITION];
    return {
      attributes: Object.fromEntries(Object.entries(attributes).map(([name, index]) => [name, accessor(index)])),
      indices: accessor(indices),
      box: [min, max],
      color: surface.baseColorFactor,
      glow: emissiveFactor,
      image: surface.baseColorTexture && images[file.textures[surface.baseColorTexture.index].source],
      isClear: alphaMode === "BLEND",
      ...copies,
    };
  };
  return [...copiesIn(file)].flatMap(([mesh, copies]) => file.meshes[mesh].primitives.map((one) => partOf(one, copies)));
}

function decode(png) {
  const untouched = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  return createImageBitmap(new Blob([png], { type: "image/png" }), untouched);
}

function copiesIn(file) {
  const copies = new Map();
  const visit = (index, above, inherited) => {
    const node = file.nodes[index];
    const matrix = node.matrix ? multiply(above, node.matrix) : above;
    const sway = node.extras?.sway ?? inherited;
    if ("mesh" in node) {
      if (!copies.has(node.mesh)) copies.set(node.mesh, { matrices: [], sway });
      copies.get(node.mesh).matrices.push(matrix);
    }
    for (const child of node.children ?? []) visit(child, matrix, sway);
  };
  for (const root of file.scenes[0].nodes) visit(root, IDENTITY, 0);
  return copies;
}
