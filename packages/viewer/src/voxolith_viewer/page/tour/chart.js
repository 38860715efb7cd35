// Drawing a land from above, out of its site's data. x goes to the right, and z down.

import { MathUtils, Vector3 } from "three";

import { Land } from "/web/voxolith/land.js";
import { readParcel } from "/web/voxolith/parcel.js";
import { element } from "../dom.js";

const { clamp, lerp } = MathUtils;

const SIDE = 720; // pixels
const SUN = new Vector3(-1, 1.4, -1).normalize(); // from the top left, or hills would look like hollows
const [AMBIENT, SUNLIGHT] = [0.45, 0.85];
const [SHALLOWS, DEEPS] = [1.25, 0.8]; // the water's brightness
const DEEP = 5; // metres
const CROWN = { share: 0.75, leastRadius: 1, shadow: "#0b1a0d50" }; // of a plant's reach; in pixels
const PATH_STROKES = [["#3a2a14b0", 6], ["#ffeec2", 3]]; // an edge, and the line on it
// The data's layout: the floats of a coat, and of a far plant's row, and the texels of its pictures in the album.
const [TONE_COUNT_AT, ROW_FLOATS] = [24, 7];
const [PORTRAITS_WIDTH, PORTRAITS_HEIGHT] = [256, 64];

/** Give a site's `land`, its `sites` and `paths`, and a `picture` of them. */
export async function readChart(folder) {
  const read = (name) => readParcel(`${folder}data/${name}.bin`);
  const [{ facts: index }, maps, album] = await Promise.all(["index", "land", "album"].map(read));
  const land = new Land(maps);
  const { origin, area } = land.facts;
  const blocks = await Promise.all(blockNames(area, index.block).map(read));
  const picture = element("canvas", { width: SIDE, height: SIDE });
  const [pen, pixel] = [picture.getContext("2d"), area[0] / SIDE];
  pen.putImageData(groundOf(land), 0, 0);
  pen.scale(1 / pixel, 1 / pixel);
  pen.translate(-origin[0], -origin[1]);
  const kinds = kindsOf(index.assets, album.arrays.album);
  for (const { arrays } of blocks) drawCrowns(pen, arrays.rows.values, kinds, pixel);
  for (const path of Object.values(index.paths)) drawPath(pen, path.points, pixel);
  return { land, picture, sites: index.sites, paths: index.paths };
}

function blockNames(area, side) {
  const [columns, rows] = area.map((length) => [...Array(Math.ceil(length / side)).keys()]);
  return columns.flatMap((column) => rows.map((row) => `blocks/${column}_${row}`));
}

function groundOf(land) {
  const { origin, area } = land.facts;
  const [image, coats, step] = [new ImageData(SIDE, SIDE), coatColors(land.maps.coats), area[0] / SIDE];
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, z] = [origin[0] + ((at % SIDE) + 0.5) * step, origin[1] + (Math.floor(at / SIDE) + 0.5) * step];
    const [color, light] = lookAt(land, coats, x, z, Math.max(step, 1));
    for (let channel = 0; channel < 3; channel++) image.data[4 * at + channel] = 255 * light * color[channel];
    image.data[4 * at + 3] = 255;
  }
  return image;
}

/** Give a place's colour, and the light on it. Its slope is taken over a `reach` to each side. */
function lookAt(land, coats, x, z, reach) {
  const { origin, area, water_color: water } = land.facts;
  const depth = land.waterAt(x, z) - land.heightAt(x, z);
  if (depth > 0) return [water, lerp(SHALLOWS, DEEPS, Math.min(depth / DEEP, 1))];
  const fall = (dx, dz) => land.heightAt(x - dx, z - dz) - land.heightAt(x + dx, z + dz);
  const facing = new Vector3(fall(reach, 0), 2 * reach, fall(0, reach)).normalize().dot(SUN);
  const point = Math.round(z - origin[1]) * (area[0] + 1) + Math.round(x - origin[0]);
  return [coats[land.maps.covers.values[4 * point]], AMBIENT + SUNLIGHT * clamp(facing, 0, 1)];
}

/** Give the middle tone of each coat. */
function coatColors({ values, shape: [count, texels] }) {
  return Array.from({ length: count }, (_, coat) => {
    const row = 4 * texels * coat;
    const start = row + 4 * Math.floor(values[row + TONE_COUNT_AT] / 2);
    return values.slice(start, start + 3);
  });
}

/** Give the reach and the colour of each thing that shows from afar. The corner of its portrait has its mean colour. */
function kindsOf(assets, { values, shape: [, width] }) {
  const columns = width / PORTRAITS_WIDTH;
  return assets.filter((asset) => asset.has_portrait).map(({ reach }, number) => {
    const start = 4 * (Math.floor(number / columns) * PORTRAITS_HEIGHT * width + (number % columns) * PORTRAITS_WIDTH);
    return { reach, color: `rgb(${values.slice(start, start + 3).join()})` };
  });
}

function drawCrowns(pen, rows, kinds, pixel) {
  for (const isShadow of [true, false]) {
    for (let start = 0; start < rows.length; start += ROW_FLOATS) {
      const { reach, color } = kinds[Math.floor(rows[start + 3] / 4)];
      const radius = Math.max(CROWN.share * reach, CROWN.leastRadius * pixel);
      const aside = isShadow ? radius / 3 : 0;
      pen.fillStyle = isShadow ? CROWN.shadow : color;
      pen.beginPath();
      pen.arc(rows[start] + aside, rows[start + 2] + aside, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

function drawPath(pen, points, pixel) {
  pen.beginPath();
  for (const [x, , z] of points) pen.lineTo(x, z);
  for (const [strokeStyle, width] of PATH_STROKES) Object.assign(pen, { strokeStyle, lineWidth: width * pixel, lineJoin: "round" }).stroke();
}
