#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "render/frame_settings.h"
#include "render/gpu_scene.h"
#include "render/stream_buffer.h"

namespace shadowlab {

// What a pass needs of a mesh's vertices.
enum class VertexNeed { Depth, Shading };

// An instance to draw in one view.
struct DrawItem {
  uint32_t instance = 0;
  uint32_t view = 0;
  uint32_t level = 0;                // of detail
  gpu::Cull cull = gpu::Cull::None;  // of the mesh's own faces, however the instance is mirrored
};

// What the records of one multi-draw have in common.
struct DrawState {
  uint32_t pass = 0;  // the view, when each has a pass of its own
  bool cutOut = false;
  std::optional<uint32_t> texture;
  gpu::Cull cull = gpu::Cull::None;  // in the image
  bool culled = false;               // its triangles are among the kept indices, not the scene's

  auto operator<=>(const DrawState&) const = default;
};

// Instances of one level of one mesh.
struct DrawBatch {
  DrawState state;
  const MeshLevel* level = nullptr;
  gpu::Cull meshCull = gpu::Cull::None;
  uint32_t firstIndex = 0;
  uint32_t indexCount = 0;
  uint32_t firstInstance = 0;
  uint32_t instanceCount = 0;
};

// Batches sorted by state, and the instances that they point into.
struct DrawList {
  std::vector<DrawBatch> batches;
  std::vector<DrawInstance> instances;
  gpu::Buffer keptIndices;
};

// Whether, from outside, nothing of an instance's back faces can be seen.
bool hidesItsBackFaces(const Geometry& geometry, uint32_t instance);

// Items of one batch keep their order. With `passPerView`, no batch spans two views.
DrawList batchItems(const GpuScene& scene, const SceneState& state, const dvec3& origin,
                    const std::vector<DrawItem>& items, VertexNeed need, bool passPerView);

// Draw records with the state of each, and the buffers that hold them on the device.
struct RecordedDraws {
  std::vector<gpu::DrawRecord> records;
  std::vector<DrawState> states;
  gpu::Buffer recordBuffer;  // null for a call for each object
  gpu::Buffer instanceBuffer;
  gpu::Buffer keptIndices;
};

// Puts whole batches on the device.
class DrawUploader {
 public:
  explicit DrawUploader(gpu::Device& device);
  RecordedDraws upload(const DrawList& list, Submission submission);

 private:
  StreamBuffer instances_;
  StreamBuffer records_;
};

// How a pass draws. The vertex streams and cull mode of its pipelines are filled in for each state.
struct DrawStyle {
  VertexNeed need = VertexNeed::Depth;
  gpu::PipelineDesc opaque;
  gpu::PipelineDesc cutOut;
  gpu::Bindings bindings;  // less the material's texture
  bool positionIndices = true;
};
inline constexpr size_t kMaterialBinding = 1;
inline constexpr size_t kShadingMaterialBinding = 2;

// The draws of one pass: one for each run of records that share a state.
std::vector<gpu::Draw> drawsOf(GpuScene& scene, const RecordedDraws& recorded, const DrawStyle& style, uint32_t pass);

double countTriangles(const std::vector<gpu::DrawRecord>& records);

}  // namespace shadowlab
