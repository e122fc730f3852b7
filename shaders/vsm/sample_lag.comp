#version 450
// Looks at one pixel in each block for shadow edges that the sun is moving, and tells their pages how fast.
#include "vsm/depths.glsl"
#include "filters/compare.glsl"
#include "vsm/lags.glsl"

layout(constant_id = 19) const int kBlockSide = 8;

layout(std430, binding = 5) buffer Lags { uint lags[]; };

layout(local_size_x = 8, local_size_y = 8) in;

const float kProbeTexels = 3.0;
// An edge is announced to the page that it will reach after this turn, which cannot see it coming. In radians.
const float kWarningTurn = 0.002;

void credit(vec2 grid, int level, float texelsPerRadian, float pixelsPerRadian) {
  int at = kLagWords * entryOf(level, pageAt(grid, level));
  atomicAdd(lags[at + kEdgeSum], uint(min(texelsPerRadian, 1e5)));
  atomicMax(lags[at + kFastestEdge], uint(min(pixelsPerRadian, 1e6)));
}

// The way to the lit side of an edge near the point, as x along the shadows' motion and y across it, and as z the
// metres to the blocker. Zero if there is no edge.
vec3 edgeNear(ShadowPoint point) {
  vec2 motion = sampling.sunMotion, towardsLit = vec2(0.0);
  mat2 mapFromMotion = mat2(motion, -motion.y, motion.x);
  vec2 blockers = vec2(0.0);  // summed depth, and count
  for (int i = 0; i < 8; ++i) {
    vec2 way = vec2(cos(0.7853982 * float(i)), sin(0.7853982 * float(i)));
    ivec2 texel = ivec2(floor(point.texel + kProbeTexels * (mapFromMotion * way)));
    float lit = tap(point, texel).x;
    towardsLit += lit * way;
    blockers += (1.0 - lit) * vec2(storedDepth(point, texel), 1.0);
  }
  if (length(towardsLit) < 1.5) return vec3(0.0);
  return vec3(normalize(towardsLit), max(point.depth - blockers.x / blockers.y, 0.0) / point.depthPerMetre);
}

// How far a pixel's step over the surface goes along `across`, at the most. A low sun makes it short.
float metresPerPixel(Surface surface, vec3 across) {
  vec3 ray = towardsCamera(surface.position);
  vec3 gradient = across - surface.normal * (dot(ray, across) / dot(ray, surface.normal));
  return length(vec2(dot(gradient, view.right.xyz), dot(gradient, view.down.xyz))) * surface.pixelMetres / view.right.w;
}

void sampleLevel(Surface surface, int map) {
  ShadowPoint point = pointInMap(surface, map);
  vec3 edge = edgeNear(point);
  float lever = edge.z, speed = lever * abs(edge.x);
  if (abs(edge.x) < 0.1) return;
  vec2 motion = sampling.sunMotion, normal = edge.x * motion + edge.y * vec2(-motion.y, motion.x);
  vec3 across = (normal.x * clipmap.gridX.xyz + normal.y * clipmap.gridY.xyz) * clipmap.pageMetres;

  int level = levelServing(map);
  vec2 grid = gridOf(surface.position);
  float texels = speed / point.texelMetres, pixels = speed / max(metresPerPixel(surface, across), 0.05 * surface.pixelMetres);
  credit(grid, level, texels, pixels);
  vec2 later = grid + motion * min(lever * kWarningTurn / clipmap.pageMetres, float(1 << level));
  if (pageAt(later, level) != pageAt(grid, level)) credit(later, level, 0.25 * texels, 0.5 * pixels);
}

void main() {
  // Another pixel of the block in each frame and each block.
  uvec2 block = gl_GlobalInvocationID.xy;
  uint hash = (block.x + 977u * block.y + 7919u * clipmap.frame) * 2654435769u;
  hash = (hash ^ hash >> 15) * 2246822519u;
  ivec2 pixel = ivec2(block) * kBlockSide + ivec2(hash >> 16 & 255u, hash >> 24) * kBlockSide / 256;
  if (!onScreen(pixel)) return;
  Surface surface = readSurface(pixel);
  MapChoice choice = chooseMaps(surface);
  if (!surface.shadowable || choice.strength == 0.0) return;
  // One of two blended levels, by chance.
  sampleLevel(surface, choice.map + int(float(hash >> 8 & 255u) < 256.0 * choice.next));
}
