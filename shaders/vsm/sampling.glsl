// The constants that the filters' view of the clipmap needs.
#include "filters/bias.glsl"

// SamplingConstants.
struct Sampling {
  vec2 fade;  // where shadows start to fade, and where they end
  vec2 texelToUv;
  vec2 jitter;
  vec2 sunMotion;  // the way that shadows last moved, in grid space
  vec2 lastCell;   // its column and row
  float penumbraMetres;
  Bias bias;
};

#define WITH_SAMPLING
#include "vsm/ledger.glsl"

layout(std430, binding = 10) readonly buffer Ledger { uint ledger[]; };

// Like the view's, the most used of them reach a screen pass as flat inputs, from cover.vert.
#ifdef FORWARDED
layout(location = 6) flat FORWARDED vec4 forwardedGridX;
layout(location = 7) flat FORWARDED vec4 forwardedGridY;
layout(location = 8) flat FORWARDED vec4 forwardedGridZ;
layout(location = 9) flat FORWARDED ivec4 baseLevels;
layout(location = 10) flat FORWARDED ivec4 pageShape;
layout(location = 11) flat FORWARDED vec4 reachesDepth;
layout(location = 12) flat FORWARDED vec4 fadeUv;
layout(location = 13) flat FORWARDED vec4 jitterLastCell;
layout(location = 14) flat FORWARDED vec4 errorsPenumbra;
#endif

#ifdef SCREEN_PASS
int coarsening() { return baseLevels.w; }

void takeForwarded() {
  clipmap.gridX = forwardedGridX;
  clipmap.gridY = forwardedGridY;
  clipmap.gridZ = forwardedGridZ;
  clipmap.base = baseLevels.xy;
  clipmap.lastLevel = baseLevels.z;
  clipmap.pageTexels = pageShape.x;
  clipmap.cellSide = pageShape.y;
  clipmap.columns = pageShape.z;
  clipmap.sideBits = pageShape.w;
  clipmap.perReach = reachesDepth.x;
  clipmap.topReach = reachesDepth.y;
  clipmap.blend = reachesDepth.z;
  clipmap.depthPerGrid = reachesDepth.w;
  sampling.fade = fadeUv.xy;
  sampling.texelToUv = fadeUv.zw;
  sampling.jitter = jitterLastCell.xy;
  sampling.lastCell = jitterLastCell.zw;
  sampling.bias.depthStep = errorsPenumbra.x;
  sampling.bias.casterError = errorsPenumbra.y;
  sampling.penumbraMetres = errorsPenumbra.z;
}
#else
int coarsening() { return int(ledger[kCoarsening]); }

void takeForwarded() {}
#endif
