#include "render/gpu_scene.h"

#include <algorithm>
#include <glm/packing.hpp>

#include "base/parallel.h"
#include "render/material_textures.h"
#include "render/stream_buffer.h"

namespace shadowlab {
namespace {

vec3 originOfMesh(const Mesh& mesh) {
  const bool farFromZero = !mesh.bounds.empty() && glm::length(mesh.bounds.centre()) > glm::length(mesh.bounds.size());
  return farFromZero && !mesh.deforms ? vec3(mesh.bounds.centre()) : vec3(0);
}

std::vector<VertexAttributes> attributesOf(const Mesh& mesh, const std::vector<vec3>& normals) {
  std::vector<VertexAttributes> attributes(mesh.positions.size());
  for (size_t i = 0; i < attributes.size(); ++i) {
    if (!normals.empty()) attributes[i].normal = normals[i];
    if (!mesh.uvs.empty()) attributes[i].uv = mesh.uvs[i];
    if (!mesh.colors.empty()) attributes[i].color = mesh.colors[i];
  }
  return attributes;
}

// Only the compute rasteriser reads geometry in shaders, so the limit on such buffers need not refuse a large model.
gpu::Buffer geometryBuffer(gpu::Device& device, const char* name, gpu::Usage usage, size_t bytes) {
  usage.sampled = bytes <= device.info().maxBufferBytes;
  return StreamBuffer(device, name, usage).reserve(bytes);
}

template <class T>
void writeAt(gpu::Device& device, const gpu::Buffer& buffer, size_t first, const std::vector<T>& values) {
  if (!values.empty()) device.write(buffer, first * sizeof(T), std::as_bytes(std::span(values)));
}

}  // namespace

GpuScene::GpuScene(gpu::Device& device, std::shared_ptr<const Geometry> geometry)
    : device_(device),
      geometry_(std::move(geometry)),
      poseRevisions_(geometry_->meshes.size()),
      textures_(geometry_->textures.size() + 1) {
  uploadVertices();
  uploadIndices(false);
}

void GpuScene::uploadVertices() {
  size_t count = 0;
  for (const Mesh& mesh : geometry_->meshes) {
    firstVertex_.push_back(static_cast<uint32_t>(count));
    meshOrigins_.push_back(originOfMesh(mesh));
    count += mesh.positions.size();
  }
  positions_ = geometryBuffer(device_, "positions", {.vertex = true}, count * sizeof(vec3));
  attributes_ = geometryBuffer(device_, "vertex attributes", {.vertex = true}, count * sizeof(VertexAttributes));
  for (size_t i = 0; i < firstVertex_.size(); ++i) {
    const Mesh& mesh = geometry_->meshes[i];
    std::vector<vec3> positions = mesh.positions;
    for (vec3& position : positions) position -= meshOrigins_[i];
    writeAt(device_, positions_, firstVertex_[i], positions);
    writeAt(device_, attributes_, firstVertex_[i], attributesOf(mesh, mesh.normals));
  }
}

void GpuScene::uploadIndices(bool withLevelsOfDetail) {
  const std::vector<Mesh>& meshes = geometry_->meshes;
  std::vector<std::vector<ClusteredMesh>> clustered(meshes.size());
  std::vector<size_t> instances(meshes.size());
  for (const Instance& instance : geometry_->instances) ++instances[instance.mesh];
  parallelFor(meshes.size(), [&](size_t i) {
    if (withLevelsOfDetail) clustered[i] = simplifyMesh(meshes[i], instances[i]);
    clustered[i].insert(clustered[i].begin(), clusterMesh(meshes[i], instances[i]));
  });

  size_t count = 0;
  for (const std::vector<ClusteredMesh>& levels : clustered) {
    for (const ClusteredMesh& level : levels) count += level.indices.size();
  }
  indices_ = geometryBuffer(device_, "indices", {.index = true}, count * sizeof(uint32_t));
  positionIndices_ = geometryBuffer(device_, "position indices", {.index = true}, count * sizeof(uint32_t));
  levels_.assign(meshes.size(), {});
  uint32_t firstIndex = 0;
  for (uint32_t i = 0; i < meshes.size(); ++i) {
    for (ClusteredMesh& level : std::exchange(clustered[i], {})) {
      for (uint32_t& index : level.indices) index += firstVertex_[i];
      for (uint32_t& index : level.positionIndices) index += firstVertex_[i];
      writeAt(device_, indices_, firstIndex, level.indices);
      writeAt(device_, positionIndices_, firstIndex, level.positionIndices);
      for (Cluster& cluster : level.clusters) {
        cluster.firstIndex += firstIndex;
        cluster.centre -= meshOrigins_[i];
      }
      levels_[i].push_back(
          {i, firstIndex, static_cast<uint32_t>(level.indices.size()), std::move(level.clusters), level.error});
      firstIndex += levels_[i].back().indexCount;
    }
  }
  std::ranges::fill(poseRevisions_, std::nullopt);
  packed_.clear();
}

const PackedLevel& GpuScene::packed(const MeshLevel& level) {
  PackedLevel& packed = packed_[&level];
  if (!packed.packs.empty()) return packed;
  if (packed.indices.empty()) {
    packed.indices = readBack<uint32_t>(device_, indices_, level.indexCount, level.firstIndex);
    packed.positionIndices = readBack<uint32_t>(device_, positionIndices_, level.indexCount, level.firstIndex);
  }
  const uint32_t firstVertex = firstVertex_[level.mesh];
  packed.pack(level.clusters,
              readBack<vec3>(device_, positions_, geometry_->meshes[level.mesh].positions.size(), firstVertex),
              firstVertex);
  return packed;
}

void GpuScene::packLevels() {
  for (const std::vector<MeshLevel>& levels : levels_) {
    for (const MeshLevel& level : levels) packed(level);
  }
}

void GpuScene::buildLevelsOfDetail() {
  if (!std::exchange(hasLevelsOfDetail_, true)) uploadIndices(true);
}

void GpuScene::update(const SceneState& state) {
  for (size_t i = 0; i < levels_.size(); ++i) {
    const Mesh& mesh = geometry_->meshes[i];
    if (!mesh.deforms || poseRevisions_[i] == state.poses[i].revision) continue;
    const Pose& pose = state.poses[i];
    poseRevisions_[i] = pose.revision;
    writeAt(device_, positions_, firstVertex_[i], pose.positions);
    packed_[&levels_[i].front()].packs.clear();
    if (!pose.normals.empty()) writeAt(device_, attributes_, firstVertex_[i], attributesOf(mesh, pose.normals));
    for (Cluster& cluster : levels_[i].front().clusters) {
      cluster.centre = pose.bounds.centre();
      cluster.halfSize = 0.5 * pose.bounds.size();
      cluster.coneCutoff = 1;
    }
  }
}

DrawInstance GpuScene::drawInstance(uint32_t instance, const SceneState& state, const dvec3& origin) const {
  const Instance& fixed = geometry_->instances[instance];
  const InstanceState& now = state.instances[instance];
  const Material& material = geometry_->materials[fixed.material];
  dmat4 localFromMesh = now.worldFromMesh;
  localFromMesh[3] = dvec4(transformPoint(now.worldFromMesh, meshOrigins_[fixed.mesh]) - origin, 1);
  const mat4 rows = glm::transpose(localFromMesh);
  return {.localFromMesh = {rows[0], rows[1], rows[2]},
          .redGreen = glm::packHalf2x16({material.color.r, material.color.g}),
          .blueReceives = glm::packHalf2x16({material.color.b, now.receives ? 1 : 0}),
          .alphaCutoff = material.alphaCutoff / std::max(material.color.a, 1e-6F)};
}

const gpu::Binding& GpuScene::texture(std::optional<uint32_t> index) {
  gpu::Binding& binding = index ? textures_[*index] : textures_.back();
  if (!binding.texture) {
    const Texture white{.image = ColorImage({1, 1}, {255, 255, 255, 255})};
    binding = uploadTexture(device_, index ? geometry_->textures[*index] : white);
  }
  return binding;
}

}  // namespace shadowlab
