#version 450
// Copies one map, whatever its format, into floats. Texels that were not drawn become -1.
#include "maps/depths.glsl"
#include "maps/receiver_tiles.glsl"

layout(binding = 5, r32f) uniform writeonly image2D picture;
layout(std140, binding = 9) uniform Chosen {
  int map;
  int resolution;
  int reach;  // 0 if no tiles were marked
};
layout(std430, binding = 10) readonly buffer Tiles { uint tiles[]; };

#include "maps/sampled_span.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (max(texel.x, texel.y) >= resolution) return;
  ShadowPoint point;
  point.map = map;
  point.area = areaOf(array.maps[map]);
  bool drawn = texel == clamp(texel, point.area.xy, point.area.zw);
  vec2 span = sampledSpan(map, point.area, float(texel.y), float(texel.y + 1), float(reach));
  if (reach > 0) drawn = drawn && float(texel.x) >= span.x && float(texel.x) < span.y;
  imageStore(picture, texel, vec4(drawn ? storedDepth(point, texel) : -1.0));
}
