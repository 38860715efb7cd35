// What lives on the graphics card: programs, parts and shadow maps.

import { axesOf, directionOf, multiply, orthographic, sizeOf, transformedBox, viewMatrix } from "./maths.js";
import { LOCATIONS, MATRIX_LOCATION } from "./shaders.js";

const MATRIX_BYTES = 64;

export class Program {
  #gl;
  #program;
  #uniforms = new Map();

  constructor(gl, [vertex, fragment]) {
    const program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = gl.getActiveUniform(program, index);
      this.#uniforms.set(name.replace("[0]", ""), [gl.getUniformLocation(program, name), type]);
    }
    [this.#gl, this.#program] = [gl, program];
  }

  /** Make it the current program, and set those of `values` that it has a use for. */
  use(values) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const [name, value] of Object.entries(values)) {
      const [location, type] = this.#uniforms.get(name) ?? [];
      if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else if (type === gl.FLOAT) gl.uniform1f(location, value);
      else if (location) gl.uniform1i(location, value);
    }
  }
}

/** Some parts of a .glb, ready to draw. Those that share a buffer or an image there share it here. */
export class Parts {
  #gl;
  #buffers = new Map();
  #textures = new Map();
  #parts;

  constructor(gl, parts) {
    this.#gl = gl;
    this.#parts = parts.map((part) => ({ ...part, array: this.#array(part), texture: this.#texture(part.image) }));
  }

  /** Draw the clear parts, or the others. `wind` is from 0 to 1. */
  draw(program, { clear = false, wind = 0 } = {}) {
    const gl = this.#gl;
    gl.vertexAttrib3f(LOCATIONS.COLOR_0, 1, 1, 1);
    for (const { array, texture, indices, matrices, color, glow, sway, isClear = false } of this.#parts) {
      if (isClear !== clear) continue;
      program.use({ color, glow, sway: sway * wind });
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindVertexArray(array);
      gl.drawElementsInstanced(gl.TRIANGLES, indices.count, indices.type, 0, matrices.length);
    }
    gl.bindVertexArray(null);
  }

  free() {
    for (const buffer of this.#buffers.values()) this.#gl.deleteBuffer(buffer);
    for (const texture of this.#textures.values()) this.#gl.deleteTexture(texture);
    for (const { array } of this.#parts) this.#gl.deleteVertexArray(array);
  }

  #array({ attributes, indices, matrices }) {
    const gl = this.#gl;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    this.#bind(gl.ELEMENT_ARRAY_BUFFER, indices.bytes);
    for (const [name, { bytes, width, type, normalized }] of Object.entries(attributes)) {
      this.#bind(gl.ARRAY_BUFFER, bytes);
      gl.enableVertexAttribArray(LOCATIONS[name]);
      gl.vertexAttribPointer(LOCATIONS[name], width, type, normalized, 0, 0);
    }
    this.#bind(gl.ARRAY_BUFFER, new Float32Array(matrices.flat()));
    for (let column = 0; column < 4; column++) {
      gl.enableVertexAttribArray(MATRIX_LOCATION + column);
      gl.vertexAttribPointer(MATRIX_LOCATION + column, 4, gl.FLOAT, false, MATRIX_BYTES, (column * MATRIX_BYTES) / 4);
      gl.vertexAttribDivisor(MATRIX_LOCATION + column, 1);
    }
    gl.bindVertexArray(null);
    return array;
  }

  #bind(target, bytes) {
    const gl = this.#gl;
    const isNew = !this.#buffers.has(bytes);
    if (isNew) this.#buffers.set(bytes, gl.createBuffer());
    gl.bindBuffer(target, this.#buffers.get(bytes));
    if (isNew) gl.bufferData(target, bytes, gl.STATIC_DRAW);
  }

  #texture(image) {
    const gl = this.#gl;
    if (!this.#textures.has(image)) {
      this.#textures.set(image, newTexture(gl, gl.TEXTURE_2D, gl.NEAREST));
      const source = image ?? new ImageData(new Uint8ClampedArray(4).fill(255), 1);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    }
    return this.#textures.get(image);
  }
}

/** A shadow map for each of some lights. Its `uniforms` start with `name`, and it stays bound to texture `unit`. */
export class ShadowMaps {
  #gl;
  #texture;

  constructor(gl, { name, unit, angles, side, box }, drawDepths) {
    const views = angles.map((pair) => viewMatrix(axesOf(...pair), [0, 0, 0]));
    const matrices = views.map((view) => multiply(orthographic(transformedBox(view, box)), view));
    gl.activeTexture(gl.TEXTURE0 + unit);
    [this.#gl, this.#texture] = [gl, newTexture(gl, gl.TEXTURE_2D_ARRAY, gl.LINEAR)];
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.DEPTH_COMPONENT16, side, side, angles.length);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.activeTexture(gl.TEXTURE0);

    const target = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, side, side);
    matrices.forEach((matrix, layer) => {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.#texture, 0, layer);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      drawDepths(matrix);
    });
    gl.deleteFramebuffer(target);
    this.uniforms = {
      [`${name}Maps`]: unit,
      [`${name}Matrices`]: matrices.flat(),
      [`${name}Directions`]: angles.flatMap((pair) => directionOf(...pair)),
      [`${name}Texel`]: Math.hypot(...sizeOf(box)) / side,
    };
  }

  free() {
    this.#gl.deleteTexture(this.#texture);
  }
}

function newTexture(gl, target, filter) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  for (const key of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, key, filter);
  for (const key of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(target, key, gl.CLAMP_TO_EDGE);
  return texture;
}
