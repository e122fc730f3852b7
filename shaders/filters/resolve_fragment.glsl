// Under VARIANT_UNIFORM it discards the pixels that need the filter, which leaves them open in the depth buffer for a
// second pass.
#include "filters/visibility.glsl"

layout(location = 0) out float visibility;

void main() {
  Surface surface = readSurface(ivec2(gl_FragCoord.xy));
#ifdef VARIANT_UNIFORM
  float settled = uniformVisibilityOf(surface);
  visibility = settled;
  if (settled < 0.0) discard;
#else
  visibility = visibilityOf(surface);
#endif
}
