#version 450
// Turns one map's depths into moments, blurred along its rows.
#include "maps/depths.glsl"
#include "filters/moments.glsl"

layout(constant_id = 1) const int kFilterSize = 3;

layout(binding = 5) uniform writeonly image2D rows;
layout(std140, binding = 11) uniform Chosen { int chosenMap; };

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
  ShadowPoint point;
  point.map = chosenMap;
  point.area = areaOf(array.maps[point.map]);
  ivec4 area = prefilter.maps[point.map].area;
  ivec2 texel = area.xy + ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThan(texel, area.zw))) return;
  vec4 sum = vec4(0.0);
  for (int x = -(kFilterSize / 2); x <= kFilterSize / 2; ++x) {
    sum += blurWeight(x, kFilterSize) * momentsOf(momentDepth(point.map, storedDepth(point, texel + ivec2(x, 0))));
  }
  imageStore(rows, texel, sum);
}
