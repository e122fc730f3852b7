#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/device.h"
#include "render/clusters.h"
#include "render/culling/packed_level.h"
#include "scene/scene.h"

namespace shadowlab {

// One instance in one view: the per-instance vertex stream of shaders/frame/instance.glsl.
struct DrawInstance {
  std::array<vec4, 3> localFromMesh;  // rows
  uint32_t redGreen = 0;              // two halves, linear
  uint32_t blueReceives = 0;          // two halves
  float alphaCutoff = 0;              // on the texture's alpha
  uint32_t view = 0;
};

struct VertexAttributes {
  vec3 normal{0};  // zero: flat
  vec2 uv{0};
  Rgba8 color{255, 255, 255, 255};
};

// One level of detail of a mesh, as a range of the index buffers.
struct MeshLevel {
  uint32_t mesh = 0;
  uint32_t firstIndex = 0;
  uint32_t indexCount = 0;
  std::vector<Cluster> clusters;  // they follow the pose
  float error = 0;                // mesh units
};

// A Geometry on a device: every mesh in one set of buffers, with indices that need no vertex offset.
class GpuScene {
 public:
  GpuScene(gpu::Device& device, std::shared_ptr<const Geometry> geometry);

  gpu::Device& device() const { return device_; }
  const Geometry& geometry() const { return *geometry_; }
  const std::shared_ptr<const Geometry>& sharedGeometry() const { return geometry_; }

  // Uploads the poses that have changed.
  void update(const SceneState& state);
  // Adds coarser levels to the meshes, once. Call it before the frame that needs them.
  void buildLevelsOfDetail();

  // Finest first.
  const std::vector<MeshLevel>& levels(uint32_t mesh) const { return levels_[mesh]; }
  // Local space is world space less `origin`.
  DrawInstance drawInstance(uint32_t instance, const SceneState& state, const dvec3& origin) const;

  const gpu::Buffer& positions() const { return positions_; }
  const gpu::Buffer& attributes() const { return attributes_; }
  const gpu::Buffer& indices() const { return indices_; }
  // The same triangles at the same offsets, for passes that read positions alone.
  const gpu::Buffer& positionIndices() const { return positionIndices_; }
  // Read back on first use, and then kept up to date.
  const PackedLevel& packed(const MeshLevel& level);
  // Does that for all, so that no frame is charged for it.
  void packLevels();
  // Plain white for none.
  const gpu::Binding& texture(std::optional<uint32_t> index);

 private:
  void uploadVertices();
  void uploadIndices(bool withLevelsOfDetail);

  gpu::Device& device_;
  std::shared_ptr<const Geometry> geometry_;
  std::vector<uint32_t> firstVertex_;
  std::vector<vec3> meshOrigins_;  // taken off the positions, so that a mesh modelled far from zero keeps its precision
  std::vector<std::vector<MeshLevel>> levels_;
  std::vector<std::optional<uint64_t>> poseRevisions_;
  std::vector<gpu::Binding> textures_;  // uploaded on first use; the last is white
  bool hasLevelsOfDetail_ = false;
  gpu::Buffer positions_;
  gpu::Buffer attributes_;
  gpu::Buffer indices_;
  gpu::Buffer positionIndices_;
  std::map<const MeshLevel*, PackedLevel> packed_;
};

}  // namespace shadowlab
