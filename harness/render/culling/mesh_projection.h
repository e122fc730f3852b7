#pragma once

#include <optional>

#include "render/culling/culled_view.h"
#include "render/gpu_scene.h"

namespace shadowlab {

// Samples from `first` to `last`, and a depth that nothing in them is nearer than.
struct SampleBox {
  ivec2 first{0};
  ivec2 last{0};
  float nearest = 0;
};

// Where an instance lands in its view, whose samples lie at whole coordinates.
struct MeshProjection {
  mat4 rows{1};        // x, y and depth, each to be divided by the last
  vec4 rounding{0};    // how far floats may move those four
  float snapping = 0;  // how far the rasteriser may move a vertex, in samples
  float nearDepth = 0;
  gpu::Cull cull = gpu::Cull::None;  // in the image
  bool hides = true;                 // what lies behind it

  MeshProjection() = default;
  // `extent` bounds the size of each of the mesh's coordinates.
  MeshProjection(const DrawInstance& instance, const vec3& extent, const CulledView& view, int subPixelBits);

  // Nothing if the cluster covers no sample of `scissor`.
  std::optional<SampleBox> boxOf(const Cluster& cluster, const Rect& scissor) const;
};

}  // namespace shadowlab
