// LayoutConstants: where the maps of an array lie, and which serves a point.
#include "filters/point.glsl"

const int kByDepth = 0;
const int kByRadius = 1;
const int kBySquare = 2;
const int kByCubeFace = 3;
layout(constant_id = 16) const int kSelection = 0;
// Each uniform that a constant replaces saves Mesa 22's software fragment shaders some twenty instructions.
layout(constant_id = 28) const int kMapCount = 8;
layout(constant_id = 29) const bool kAffine = false;
layout(constant_id = 30) const bool kPlaneBiasOnly = false;
layout(constant_id = 27) const bool kFades = true;
layout(constant_id = 26) const int kDepthBits = 22;

struct Map {
  mat4 mapFromLocal;
  ivec2 area;  // the first and the last texel that hold depths, each with its y above 16 bits of x
  Bias bias;
};

layout(std140, binding = 6) uniform Layout {
  mat4 selectorFromLocal;
  vec4 bands[8];  // where each map starts to blend into the next, and where it ends; depths count from the origin
  Map maps[8];
  vec2 fade;  // where shadows start to fade, and where they end
} array;

ivec4 areaOf(Map map) { return ivec4(map.area & 0xffff, map.area >> 16).xzyw; }

// In the order of kCubeFaces.
int cubeFaceOf(vec3 v) {
  vec3 size = abs(v);
  if (size.z >= max(size.x, size.y)) return v.z > 0.0 ? 0 : 5;
  if (size.x >= size.y) return v.x > 0.0 ? 1 : 2;
  return v.y > 0.0 ? 3 : 4;
}

float ramp(vec2 band, float at) { return clamp((at - band.x) / max(band.y - band.x, 1e-20), 0.0, 1.0); }

MapChoice chooseMaps(Surface surface) {
  vec3 v = (array.selectorFromLocal * vec4(surface.position, 1.0)).xyz;
  if (kSelection == kByCubeFace) return MapChoice(min(cubeFaceOf(v), kMapCount - 1), 0.0, 1.0);
  float reach = kSelection == kByDepth    ? dot(surface.position, view.forward.xyz)
                : kSelection == kByRadius ? length(v)
                                          : max(abs(v.x), abs(v.y));
  // Whole for each map that is passed, and a fraction within a band. The last map's band is never reached.
  float passed = 0.0;
  for (int i = 0; i < kMapCount - 1; ++i) passed += ramp(array.bands[i].xy, reach);
  return MapChoice(int(passed), fract(passed), kFades ? 1.0 - ramp(array.fade, reach) : 1.0);
}

Map mapAt(int index) {
  Map map = array.maps[index];
  map.bias.depthStep = exp2(-float(kDepthBits));
  if (kPlaneBiasOnly) {
    map.bias.constant = map.bias.slope = map.bias.normal = map.bias.casterError = 0.0;
    map.bias.plane = 1.0;
  }
  if (kAffine) {
    map.mapFromLocal[0].w = map.mapFromLocal[1].w = map.mapFromLocal[2].w = 0.0;
    map.mapFromLocal[3].w = 1.0;
  }
  return map;
}

ShadowPoint pointInMap(Surface surface, int index) {
  Map map = mapAt(index);
  ShadowPoint point = projectSurface(surface, map.mapFromLocal, map.bias, index);
  point.area = areaOf(map);
  return point;
}
