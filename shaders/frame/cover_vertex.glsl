// One triangle over the whole target. It hands the most used uniforms to shaders that define SCREEN_PASS.
#include "frame/light.glsl"
#include "frame/view.glsl"

layout(std140, binding = 1) uniform LightBlock { Light light; };

layout(location = 0) flat out vec4 viewRight;
layout(location = 1) flat out vec4 viewDownPerspective;
layout(location = 2) flat out vec4 viewCornerRasterError;
layout(location = 3) flat out vec4 viewForwardPositionError;
layout(location = 4) flat out vec4 lightPositionRange;
layout(location = 5) flat out vec4 lightColorLayer;

void coverScreen() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
  viewRight = view.right;
  viewDownPerspective = vec4(view.down.xyz, view.perspective);
  viewCornerRasterError = vec4(view.corner.xyz, view.rasterError);
  viewForwardPositionError = vec4(view.forward.xyz, view.positionError);
  lightPositionRange = vec4(light.position, light.range);
  lightColorLayer = vec4(light.color, light.maskLayer);
}
