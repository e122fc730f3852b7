// Reads an array of depth maps. Texels outside a map's area were never drawn, so reads are clamped to it.
#include "filters/gather_bits.glsl"
#include "maps/layout.glsl"

layout(constant_id = 17) const bool kStoredAsBits = false;  // by the compute rasteriser

layout(binding = 7) uniform sampler2DArray depthMaps;
layout(binding = 8) uniform usampler2DArray depthBits;

vec2 uvOfTexel(vec2 texel) {
  if (kStoredAsBits) return texel * (1.0 / float(textureSize(depthBits, 0).x));
  return texel * (1.0 / float(textureSize(depthMaps, 0).x));
}

vec4 gatherDepths(ivec2 corner, int map) {
  vec3 between = vec3(uvOfTexel(vec2(corner + 1)), map);
  if (kStoredAsBits) return gatherBits(depthBits, ivec3(corner, map), between);
  return textureGather(depthMaps, between).wzxy;
}

float storedDepth(ShadowPoint point, ivec2 texel) {
  ivec3 at = ivec3(clamp(texel, point.area.xy, point.area.zw), point.map);
#ifdef SCREEN_PASS
  return gatherDepths(at.xy, at.z).x;  // a software driver compiles each way of reading a texture apart
#else
  if (kStoredAsBits) return uintBitsToFloat(texelFetch(depthBits, at, 0).x);
  return texelFetch(depthMaps, at, 0).x;
#endif
}

vec4 storedDepths(ShadowPoint point, ivec2 corner) {
  return gatherDepths(clamp(corner, point.area.xy, point.area.zw - 1), point.map);
}
