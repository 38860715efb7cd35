// The sky follows the first DirectionalLight3D.
shader_type sky;

#include "chance.gdshaderinc"
#include "clouds.gdshaderinc"
#include "skyline.gdshaderinc"
#include "sky.gdshaderinc"

void sky() {
	vec3 color = sky_color(EYEDIR, LIGHT0_DIRECTION);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	COLOR = color;
#else
	COLOR = pow((color + 0.055) / 1.055, vec3(2.4));
#endif
}
