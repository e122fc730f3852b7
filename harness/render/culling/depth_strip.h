#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/culling/mesh_projection.h"
#include "render/culling/packed_level.h"

namespace shadowlab {

// A bit for each triangle of a cluster.
using ClusterBits = std::array<uint64_t, kClusterTriangles / 64>;

// An upright strip of a view. For each sample it holds a depth behind which nothing can show, however the device
// rounds.
class DepthStrip {
 public:
  static constexpr int kWidth = 64;
  static constexpr int kBlockSide = 4;
  static_assert(kLimitTileSide % kBlockSide == 0 && kWidth % kLimitTileSide == 0);

  // The strip `index` of the view's scissor.
  DepthStrip(const CulledView& view, int index);

  bool hides(const SampleBox& box) const;
  // Returns those of a cluster's triangles that may show, and lets them hide what comes later.
  ClusterBits draw(const TrianglePack* packs, uint32_t triangles, const MeshProjection& projection);

  struct alignas(64) Block {
    std::array<float, kBlockSide * kBlockSide> depths;
  };

 private:
  Rect area_;
  std::vector<Block> blocks_;
};

}  // namespace shadowlab
