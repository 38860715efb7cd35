// Lets water show what has been drawn before it.

import * as THREE from "three";

/** Has a mesh's material get the picture so far as `screen`. Drawn into a render target, it goes without. */
export function mirrorScreenIn(mesh) {
  const { screen, has_screen: hasScreen } = mesh.material.userData;
  const size = new THREE.Vector2();
  mesh.onBeforeRender = (renderer) => {
    hasScreen.value = renderer.getRenderTarget() === null;
    if (!hasScreen.value) return;
    renderer.getDrawingBufferSize(size);
    if (!screen.value || !size.equals({ x: screen.value.image.width, y: screen.value.image.height })) {
      screen.value?.dispose();
      screen.value = new THREE.FramebufferTexture(size.x, size.y);
    }
    renderer.copyFramebufferToTexture(screen.value);
  };
}
