#include "render/draw_list.h"

#include <algorithm>
#include <cstddef>

namespace shadowlab {
namespace {

constexpr uint32_t kTexturedConstant = 32;  // of shaders/frame/material.glsl

struct BatchKey {
  DrawState state;
  uint32_t mesh = 0;
  uint32_t level = 0;
  gpu::Cull meshCull = gpu::Cull::None;

  auto operator<=>(const BatchKey&) const = default;
};

gpu::Cull cullInImage(gpu::Cull meshCull, const dmat4& worldFromMesh) {
  if (meshCull == gpu::Cull::None || glm::determinant(dmat3(worldFromMesh)) >= 0) return meshCull;
  return meshCull == gpu::Cull::Back ? gpu::Cull::Front : gpu::Cull::Back;
}

// The locations are those of shaders/frame/instance.glsl.
std::vector<gpu::VertexStream> vertexStreams(VertexNeed need, bool cutOut) {
  using enum gpu::VertexFormat;
  std::vector<gpu::VertexStream> streams = {
      {.stride = sizeof(vec3), .attributes = {{0, Float3, 0}}},
      {.stride = sizeof(DrawInstance),
       .perInstance = true,
       .attributes = {{1, Float4, 0}, {2, Float4, 16}, {3, Float4, 32}, {4, Uint4, 48}}}};
  const gpu::VertexAttribute uv{5, Float2, offsetof(VertexAttributes, uv)};
  if (need == VertexNeed::Shading) {
    streams.push_back(
        {.stride = sizeof(VertexAttributes),
         .attributes = {
             uv, {6, Float3, offsetof(VertexAttributes, normal)}, {7, Unorm8x4, offsetof(VertexAttributes, color)}}});
  } else if (cutOut) {
    streams.push_back({.stride = sizeof(VertexAttributes), .attributes = {uv}});
  }
  return streams;
}

gpu::Draw drawWithState(GpuScene& scene, const RecordedDraws& recorded, const DrawStyle& style,
                        const DrawState& state) {
  gpu::PipelineDesc pipeline = state.cutOut ? style.cutOut : style.opaque;
  pipeline.streams = vertexStreams(style.need, state.cutOut);
  pipeline.cull = state.cull;
  if (style.need == VertexNeed::Shading) pipeline.constants[kTexturedConstant] = state.texture.has_value();
  const bool positionsOnly = style.need == VertexNeed::Depth && !state.cutOut;
  gpu::Draw draw{.pipeline = scene.device().pipeline(pipeline),
                 .bindings = style.bindings,
                 .streams = {scene.positions(), recorded.instanceBuffer},
                 .indices = positionsOnly && style.positionIndices ? scene.positionIndices() : scene.indices()};
  if (state.culled) draw.indices = recorded.keptIndices;
  if (!positionsOnly) {
    draw.streams.push_back(scene.attributes());
    const size_t binding = style.need == VertexNeed::Shading ? kShadingMaterialBinding : kMaterialBinding;
    draw.bindings.resize(std::max(draw.bindings.size(), binding + 1));
    draw.bindings[binding] = scene.texture(state.texture);
  }
  return draw;
}

}  // namespace

bool hidesItsBackFaces(const Geometry& geometry, uint32_t instance) {
  const Instance& placed = geometry.instances[instance];
  const Mesh& mesh = geometry.meshes[placed.mesh];
  return mesh.closed && !mesh.deforms && geometry.materials[placed.material].alphaCutoff == 0;
}

DrawList batchItems(const GpuScene& scene, const SceneState& state, const dvec3& origin,
                    const std::vector<DrawItem>& items, VertexNeed need, bool passPerView) {
  std::vector<std::pair<BatchKey, uint32_t>> order;
  order.reserve(items.size());
  for (uint32_t i = 0; i < items.size(); ++i) {
    const DrawItem& item = items[i];
    const Instance& instance = scene.geometry().instances[item.instance];
    const Material& material = scene.geometry().materials[instance.material];
    const bool cutOut = material.alphaCutoff > 0;
    const DrawState drawState{.pass = passPerView ? item.view : 0,
                              .cutOut = cutOut,
                              .texture = cutOut || need == VertexNeed::Shading ? material.texture : std::nullopt,
                              .cull = cullInImage(item.cull, state.instances[item.instance].worldFromMesh)};
    order.emplace_back(BatchKey{drawState, instance.mesh, item.level, item.cull}, i);
  }
  std::ranges::sort(order);

  DrawList list;
  list.instances.reserve(items.size());
  for (uint32_t i = 0; i < order.size(); ++i) {
    const auto& [key, index] = order[i];
    if (i == 0 || key != order[i - 1].first) {
      const MeshLevel& level = scene.levels(key.mesh)[key.level];
      list.batches.push_back({.state = key.state,
                              .level = &level,
                              .meshCull = key.meshCull,
                              .firstIndex = level.firstIndex,
                              .indexCount = level.indexCount,
                              .firstInstance = i});
    }
    ++list.batches.back().instanceCount;
    list.instances.push_back(scene.drawInstance(items[index].instance, state, origin));
    list.instances.back().view = items[index].view;
  }
  return list;
}

DrawUploader::DrawUploader(gpu::Device& device)
    : instances_(device, "instances", {.vertex = true}), records_(device, "draw records", {.indirect = true}) {}

RecordedDraws DrawUploader::upload(const DrawList& list, Submission submission) {
  RecordedDraws recorded{.instanceBuffer = instances_.write(list.instances), .keptIndices = list.keptIndices};
  for (const DrawBatch& batch : list.batches) {
    const uint32_t perRecord = submission == Submission::MultiDraw ? batch.instanceCount : 1;
    for (uint32_t first = 0; first < batch.instanceCount; first += perRecord) {
      recorded.records.push_back({.indexCount = batch.indexCount,
                                  .instanceCount = perRecord,
                                  .firstIndex = batch.firstIndex,
                                  .firstInstance = batch.firstInstance + first});
      recorded.states.push_back(batch.state);
    }
  }
  if (submission == Submission::MultiDraw) recorded.recordBuffer = records_.write(recorded.records);
  return recorded;
}

std::vector<gpu::Draw> drawsOf(GpuScene& scene, const RecordedDraws& recorded, const DrawStyle& style, uint32_t pass) {
  std::vector<gpu::Draw> draws;
  for (uint32_t i = 0; i < recorded.records.size(); ++i) {
    const DrawState& state = recorded.states[i];
    if (state.pass != pass) continue;
    if (draws.empty() || state != recorded.states[i - 1]) {
      draws.push_back(drawWithState(scene, recorded, style, state));
      draws.back().records = recorded.recordBuffer;
      draws.back().firstRecord = i;
    }
    if (recorded.recordBuffer) {
      ++draws.back().recordCount;
    } else {
      draws.back().calls.push_back(recorded.records[i]);
    }
  }
  return draws;
}

double countTriangles(const std::vector<gpu::DrawRecord>& records) {
  double indices = 0;
  for (const gpu::DrawRecord& record : records)
    indices += static_cast<double>(record.indexCount) * record.instanceCount;
  return indices / 3;
}

}  // namespace shadowlab
