#pragma once

#include <span>
#include <vector>

#include "render/culling/culled_view.h"
#include "render/draw_list.h"

namespace shadowlab {

// Drops, on the CPU, the triangles that face away, fall between samples or are hidden. A software rasteriser takes
// some ten times as long to find that out.
class TriangleCuller {
 public:
  explicit TriangleCuller(GpuScene& scene);

  // Leaves a list that draws the same image from fewer triangles, in the same order. `views` are indexed by
  // DrawInstance::view. `positionsOnly` picks the position indices for what is not cut out.
  void cull(DrawList& list, std::span<const CulledView> views, bool positionsOnly);

 private:
  GpuScene& scene_;
  StreamBuffer keptIndices_;
  std::vector<uint32_t> indices_;
};

}  // namespace shadowlab
