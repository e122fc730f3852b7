#version 450
#define FORWARDED out
#include "frame/cover_vertex.glsl"
#include "vsm/sampling.glsl"

void main() {
  coverScreen();
  forwardedGridX = clipmap.gridX;
  forwardedGridY = clipmap.gridY;
  forwardedGridZ = clipmap.gridZ;
  baseLevels = ivec4(clipmap.base, clipmap.lastLevel, coarsening());
  pageShape = ivec4(clipmap.pageTexels, clipmap.cellSide, clipmap.columns, clipmap.sideBits);
  reachesDepth = vec4(clipmap.perReach, clipmap.topReach, clipmap.blend, clipmap.depthPerGrid);
  fadeUv = vec4(sampling.fade, sampling.texelToUv);
  jitterLastCell = vec4(sampling.jitter, sampling.lastCell);
  errorsPenumbra = vec4(sampling.bias.depthStep, sampling.bias.casterError, sampling.penumbraMetres, 0.0);
}
