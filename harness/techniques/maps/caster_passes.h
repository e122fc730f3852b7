#pragma once

#include <optional>
#include <vector>

#include "render/culling/triangle_culler.h"
#include "render/frame_view.h"
#include "techniques/fitting/map_layout.h"
#include "techniques/maps/cluster_culler.h"
#include "techniques/maps/map_array.h"
#include "techniques/maps/receiver_tiles.h"

namespace shadowlab {

// Casters to draw into some of an array's maps.
struct CasterJob {
  std::vector<DrawItem> items;
  std::vector<uint32_t> maps;  // indices into the layout, each cleared even if it has no items
  bool clears = true;
  gpu::Buffer receiverTiles;                 // for `cull: receiver`; without, clusters are culled against whole areas
  std::vector<Image<float>> receiverDepths;  // their like for `cull: triangle`
  std::string layeredName = "shadow.maps";   // of a pass that draws all the maps
};

// Culls and draws casters, in whichever way the settings ask for. One serves one job a frame.
class CasterPasses {
 public:
  CasterPasses(GpuScene& scene, ShadowSettings settings);

  void record(const FrameView& view, const MapLayout& layout, const MapArray& target, const CasterJob& job,
              PassRecorder& passes);

  // Of the last job, once its frame has run.
  double countTriangles() const;

 private:
  ClusterCulling cullingOf(const FrameView& view, const MapLayout& layout, const CasterJob& job);
  DrawStyle styleOf(const MapLayout& layout, const MapArray& target, uint32_t map) const;
  void drawInHardware(const FrameView& view, const MapLayout& layout, const MapArray& target, const CasterJob& job,
                      const RecordedDraws& recorded, PassRecorder& passes);
  void cullTriangles(const FrameView& view, const MapLayout& layout, const MapArray& target, const CasterJob& job,
                     DrawList& list);
  void clearInCompute(const FrameView& view, const MapLayout& layout, const MapArray& target, const CasterJob& job,
                      PassRecorder& passes);

  GpuScene& scene_;
  ShadowSettings settings_;
  DrawUploader uploader_;
  TriangleCuller triangleCuller_;
  ClusterCuller culler_;
  std::optional<ComputeRaster> computeRaster_;
  SampledClear sampledClear_;
  StreamBuffer views_;
  StreamBuffer clearedViews_;
  std::optional<double> trianglesFromCpu_ = 0;
};

// `matrix` for positions less `origin`.
mat4 localised(const dmat4& matrix, const dvec3& origin);
// First x and y, then last.
ivec4 cornersOfArea(const Rect& area);

}  // namespace shadowlab
