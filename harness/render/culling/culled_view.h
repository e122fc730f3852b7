#pragma once

#include "base/image.h"

namespace shadowlab {

inline constexpr int kLimitTileSide = 8;  // samples

// A single-sampled view that triangles are culled for.
struct CulledView {
  mat4 clipFromLocal{1};  // with a depth that grows away from the eye
  ivec2 size{0};          // of the viewport
  Rect scissor;
  float nearDepth = 0;      // what is nearer is cut off
  bool nearestWins = true;  // false if depths are moved before they are tested
  // For each tile, from the scissor's corner, the depth past which nothing matters. Null: all does.
  const Image<float>* limits = nullptr;
};

}  // namespace shadowlab
