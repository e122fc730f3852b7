#include "techniques/maps/caster_passes.h"

#include <fmt/core.h>

#include "techniques/filters/filter_facts.h"

namespace shadowlab {
namespace {

RasterView rasterViewOf(const MapLayout& layout, uint32_t index, const dvec3& origin) {
  const DepthView& map = layout.views[index];
  return {.mapFromLocal = localised(map.mapFromWorld, origin),
          .area = cornersOfArea(map.area),
          .direction = map.direction,
          .clampsDepth = map.clampsDepth,
          .layer = static_cast<int>(index)};
}

mat4 clipFromLocalOf(const DepthView& map, int side, const dvec3& origin) {
  dmat4 clipFromMap(1);
  clipFromMap[0].x = clipFromMap[1].y = 2.0 / side;
  clipFromMap[3] = {-1, -1, 0, 1};
  return localised(clipFromMap * map.mapFromWorld, origin);
}

Rect unionOfAreas(const MapLayout& layout, const std::vector<uint32_t>& maps) {
  ivec4 corners = cornersOfArea(layout.views[maps.front()].area);
  for (const uint32_t map : maps) {
    const ivec4 other = cornersOfArea(layout.views[map].area);
    corners = {glm::min(ivec2(corners), ivec2(other)), std::max(corners.z, other.z), std::max(corners.w, other.w)};
  }
  return {corners.x, corners.y, corners.z - corners.x + 1, corners.w - corners.y + 1};
}

std::vector<gpu::Attachment> attachmentsOf(const MapArray& target, int layer, bool clears) {
  std::vector<gpu::Attachment> attachments;
  attachments.reserve(target.textures.size());
  for (const gpu::Texture& texture : target.textures) {
    attachments.push_back(
        {.texture = texture, .layer = layer, .clear = clears ? std::optional(vec4(1)) : std::nullopt});
  }
  return attachments;
}

}  // namespace

mat4 localised(const dmat4& matrix, const dvec3& origin) {
  return dmat4(matrix[0], matrix[1], matrix[2], matrix * dvec4(origin, 1));
}

ivec4 cornersOfArea(const Rect& area) { return {area.x, area.y, area.x + area.width - 1, area.y + area.height - 1}; }

CasterPasses::CasterPasses(GpuScene& scene, ShadowSettings settings)
    : scene_(scene),
      settings_(std::move(settings)),
      uploader_(scene.device()),
      triangleCuller_(scene),
      culler_(scene.device()),
      sampledClear_(scene.device()),
      views_(scene.device(), "map views", {.sampled = true}),
      clearedViews_(scene.device(), "cleared map views", {.sampled = true}) {
  const gpu::DeviceInfo& info = scene.device().info();
  if (settings_.layering == Layering::Instanced) {
    info.require(gpu::Capability::LayerFromVertexShader, "layering: instanced");
  }
  if (settings_.layering == Layering::GeometryShader) {
    info.require(gpu::Capability::GeometryShader, "layering: geometry-shader");
  }
  if (settings_.raster == Raster::Compute) computeRaster_.emplace(scene);
}

ClusterCulling CasterPasses::cullingOf(const FrameView& view, const MapLayout& layout, const CasterJob& job) {
  std::vector<RasterView> views;
  int penumbraTexels = 0;
  for (uint32_t i = 0; i < layout.views.size(); ++i) {
    views.push_back(rasterViewOf(layout, i, view.origin));
    penumbraTexels = std::max(penumbraTexels, layout.views[i].penumbraTexels);
  }
  return {.views = views_.write(views),
          .receiverTiles = job.receiverTiles,
          .reachTexels = samplingReach(settings_) + penumbraTexels,
          .keepsAll = settings_.cull < CullLevel::Cluster};
}

DrawStyle CasterPasses::styleOf(const MapLayout& layout, const MapArray& target, uint32_t map) const {
  constexpr std::array kVertexStems = {"caster", "caster_instanced", "caster_geometry"};
  const bool toColor = settings_.depthFormat == DepthFormat::R32f;
  const Bias& bias = forMap(settings_.bias, map);
  const auto pipelineOf = [&](std::string_view variant) {
    gpu::PipelineDesc pipeline{
        .vertex = fmt::format("maps/{}{}.vert", kVertexStems[static_cast<size_t>(settings_.layering)], variant),
        .depthTest = gpu::Compare::Less,
        .depthWrite = true,
        .depthClamp = layout.views[map].clampsDepth,
        .offsetUnits = static_cast<float>(bias.rasterUnits),
        .offsetSlope = static_cast<float>(bias.rasterSlope)};
    if (settings_.layering == Layering::GeometryShader) pipeline.geometry = fmt::format("maps/caster{}.geom", variant);
    if (toColor || !variant.empty()) {
      pipeline.fragment = fmt::format("maps/caster{}{}.frag", toColor ? "_color" : "", variant);
    }
    for (const gpu::Texture& texture : target.textures) pipeline.targets.push_back(texture->desc.format);
    return pipeline;
  };
  return {
      .opaque = pipelineOf(""), .cutOut = pipelineOf("_cut_out"), .positionIndices = settings_.frame.positionIndices};
}

void CasterPasses::drawInHardware(const FrameView& view, const MapLayout& layout, const MapArray& target,
                                  const CasterJob& job, const RecordedDraws& recorded, PassRecorder& passes) {
  const bool layered = settings_.layering != Layering::PerCascade;
  // A blur reads all of a map.
  const bool clearsSampled = job.clears && job.receiverTiles && settings_.crop && !isPrefiltered(settings_.filter);
  // A layered pass would also clear the maps that are to be kept.
  const bool clearsAtOnce = layered && job.clears && !clearsSampled && std::ssize(job.maps) == target.layers();
  std::array<mat4, kMaxMaps> clipFromLocal{};
  const auto castersOf = [&](uint32_t map) {
    DrawStyle style = styleOf(layout, target, map);
    style.bindings = {gpu::uniform(clipFromLocal)};
    return drawsOf(scene_, recorded, style, map);
  };

  for (const uint32_t map : job.maps) {
    const DepthView& drawn = layout.views[map];
    const auto layer = static_cast<int>(map);
    clipFromLocal[layered ? map : 0] = clipFromLocalOf(drawn, target.side(), view.origin);
    if (layered && (clearsAtOnce || !job.clears)) continue;
    gpu::RenderPass pass{.name = layered ? job.layeredName : drawn.passName,
                         .targets = attachmentsOf(target, layer, job.clears && !clearsSampled),
                         .scissor = drawn.area};
    if (clearsSampled) {
      pass.draws.push_back(sampledClear_.draw(styleOf(layout, target, map).opaque, job.receiverTiles, drawn, layer,
                                              target.side(), samplingReach(settings_) + drawn.penumbraTexels));
    }
    if (!layered) std::ranges::move(castersOf(map), std::back_inserter(pass.draws));
    passes.add(std::move(pass));
  }
  if (!layered) return;
  passes.add(gpu::RenderPass{.name = job.layeredName,
                             .targets = attachmentsOf(target, gpu::kAllLayers, clearsAtOnce),
                             .scissor = unionOfAreas(layout, job.maps),
                             .draws = castersOf(0)});
}

void CasterPasses::clearInCompute(const FrameView& view, const MapLayout& layout, const MapArray& target,
                                  const CasterJob& job, PassRecorder& passes) {
  std::vector<RasterView> views;
  ivec2 largest{0};
  for (const uint32_t map : job.maps) {
    views.push_back(rasterViewOf(layout, map, view.origin));
    largest = glm::max(largest, {layout.views[map].area.width, layout.views[map].area.height});
  }
  passes.add(computeRaster_->clear("shadow.clear", clearedViews_.write(views), static_cast<uint32_t>(views.size()),
                                   largest, target.sampled()));
}

void CasterPasses::cullTriangles(const FrameView& view, const MapLayout& layout, const MapArray& target,
                                 const CasterJob& job, DrawList& list) {
  std::vector<CulledView> views;
  for (size_t i = 0; i < layout.views.size(); ++i) {
    const DepthView& map = layout.views[i];
    views.push_back({.clipFromLocal = clipFromLocalOf(map, target.side(), view.origin),
                     .size = ivec2(target.side()),
                     .scissor = map.area,
                     .nearDepth = map.clampsDepth ? -INFINITY : 0,
                     .nearestWins = !forMap(settings_.bias, i).offsetsPolygons(),
                     .limits = job.receiverDepths.empty() ? nullptr : &job.receiverDepths[i]});
  }
  triangleCuller_.cull(list, views, settings_.frame.positionIndices);
}

void CasterPasses::record(const FrameView& view, const MapLayout& layout, const MapArray& target, const CasterJob& job,
                          PassRecorder& passes) {
  trianglesFromCpu_ = 0;
  if (job.maps.empty()) return;
  const bool passPerMap = settings_.layering == Layering::PerCascade && !computeRaster_;
  DrawList list = batchItems(scene_, *view.state, view.origin, job.items, VertexNeed::Depth, passPerMap);
  if (computeRaster_) {
    trianglesFromCpu_.reset();
    RasterWork work = culler_.cullForCompute(list, cullingOf(view, layout, job), *computeRaster_, passes);
    work.positionIndices = settings_.frame.positionIndices;
    if (job.clears) clearInCompute(view, layout, target, job, passes);
    computeRaster_->record(job.layeredName, work, target.sampled(), passes);
  } else if (settings_.cull >= CullLevel::Cluster) {
    trianglesFromCpu_.reset();
    drawInHardware(view, layout, target, job, culler_.cullForDraws(list, cullingOf(view, layout, job), passes), passes);
  } else {
    if (settings_.cull == CullLevel::Triangle) {
      passes.runOnCpu("shadow.cull_cpu", [&] { cullTriangles(view, layout, target, job, list); });
    }
    const RecordedDraws recorded = uploader_.upload(list, settings_.frame.submission);
    trianglesFromCpu_ = shadowlab::countTriangles(recorded.records);
    drawInHardware(view, layout, target, job, recorded, passes);
  }
}

double CasterPasses::countTriangles() const {
  return trianglesFromCpu_ ? *trianglesFromCpu_ : culler_.countKeptTriangles();
}

}  // namespace shadowlab
