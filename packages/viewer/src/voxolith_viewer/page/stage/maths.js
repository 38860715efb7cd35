// Vectors of three numbers, column-major 4 by 4 matrices, and boxes as [low, high]. Y is up, and angles are degrees.

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const radians = (degrees) => (degrees * Math.PI) / 180;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const moved = (point, direction, length) => point.map((part, axis) => part + direction[axis] * length);
export const sizeOf = ([low, high]) => moved(high, low, -1);
export const middleOf = (box) => moved(box[0], sizeOf(box), 0.5);

/** Give the unit vector that is `yaw` round from +z toward +x, and `pitch` up. */
export function directionOf(yaw, pitch) {
  const [round, up] = [radians(yaw), radians(pitch)];
  return [Math.sin(round) * Math.cos(up), Math.sin(up), Math.cos(round) * Math.cos(up)];
}

/** Give the directions to a camera's right, up in its picture, and toward it. */
export const axesOf = (yaw, pitch) => [directionOf(yaw + 90, 0), directionOf(yaw, pitch + 90), directionOf(yaw, pitch)];

export function multiply(a, b) {
  return IDENTITY.map((_, at) => {
    const [row, column] = [at % 4, at - (at % 4)];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  });
}

export const transformed = (m, [x, y, z]) => [0, 1, 2].map((i) => m[i] * x + m[i + 4] * y + m[i + 8] * z + m[i + 12]);

export function viewMatrix([right, up, back], eye) {
  const rows = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], back[axis], 0]);
  return [...rows, -dot(right, eye), -dot(up, eye), -dot(back, eye), 1];
}

export function perspective(fov, aspect, near, far) {
  const [focal, depth] = [1 / Math.tan(radians(fov) / 2), near - far];
  return [focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, (far + near) / depth, -1, 0, 0, (2 * far * near) / depth, 0];
}

/** Give the parallel projection that just holds a box in a camera's own space. */
export function orthographic(box) {
  const [[w, h, d], [x, y, z]] = [sizeOf(box).map((side) => side * 1.02 + 1e-6), middleOf(box)];
  return [2 / w, 0, 0, 0, 0, 2 / h, 0, 0, 0, 0, -2 / d, 0, (-2 * x) / w, (-2 * y) / h, (2 * z) / d, 1];
}

export const cornersOf = (box) => Array.from({ length: 8 }, (_, at) => [0, 1, 2].map((i) => box[(at >> i) & 1][i]));

export function boxAround(points) {
  const extreme = (pick) => points.reduce((found, point) => found.map((part, axis) => pick(part, point[axis])));
  return [extreme(Math.min), extreme(Math.max)];
}

export const transformedBox = (matrix, box) => boxAround(cornersOf(box).map((corner) => transformed(matrix, corner)));
