#ifndef VSM_CONSTANTS
#define VSM_CONSTANTS

// ClipmapConstants. Grid space looks along the sun's rays and is measured in pages of level 0; its x and y count from
// the page `base`. A page of level l is 2^l of those wide, so pages nest.
struct ClipmapConstants {
  vec4 gridX;  // the rows of gridFromLocal
  vec4 gridY;
  vec4 gridZ;
  ivec2 base;
  int octave;  // level + octave names a texel size, whatever level 0 is at the time
  int lastLevel;
  float perReach;    // 1 over the depth at which level 0 ends
  float topReach;    // the depth at which the coarsest level in use begins, over that
  float blend;
  float pageMetres;  // of level 0
  int pageTexels;
  int border;    // texels around a page's own, which repeat its neighbours'
  int cellSide;  // a page and its borders
  int columns;   // of the pool
  int capacity;
  int sideBits;  // a level is 2^sideBits pages wide
  uint frame;    // from 1
  float depthPerGrid;
  int layered;
};

// One block, since lavapipe 22.3 crashes on a branch that reads a fourth.
layout(std140, binding = 6) uniform Clipmap {
  ivec4 windows[24];  // for each level, its first page in x and y
  ClipmapConstants storedClipmap;
#ifdef WITH_SAMPLING
  Sampling storedSampling;
#endif
};

#ifdef SCREEN_PASS
ClipmapConstants clipmap = storedClipmap;
Sampling sampling = storedSampling;
#else
#define clipmap storedClipmap
#define sampling storedSampling
#endif

#endif
