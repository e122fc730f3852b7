#include "render/camera_passes.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "render/screen_pass.h"

namespace shadowlab {
namespace {

constexpr vec4 kSkyColor{0.42F, 0.6F, 0.85F, 1};  // linear
constexpr uint32_t kCutOutConstant = 33;
constexpr uint32_t kMultisampledConstant = 35;
constexpr uint32_t kSnapsCoarselyConstant = 37;

bool snapsCoarsely(const gpu::Device& device) { return device.info().subPixelBits < 8; }

// Nearest first, so that the depth test rejects the most. A closed mesh hides its back faces unless the near plane
// cuts it open.
std::vector<DrawItem> itemsInView(const Geometry& geometry, const FrameView& view) {
  const Camera& camera = view.camera();
  const Frustum nearPlane = view.slice({0, camera.nearPlane}).frustum;
  std::vector<std::pair<double, uint32_t>> order;
  order.reserve(view.instances.size());
  for (const uint32_t i : view.instances) {
    order.emplace_back(glm::dot(view.state->instances[i].bounds.centre() - camera.position, camera.forward()), i);
  }
  std::ranges::sort(order);
  std::vector<DrawItem> items;
  items.reserve(order.size());
  for (const auto& [depth, i] : order) {
    const bool opaque = hidesItsBackFaces(geometry, i) && !nearPlane.touches(view.state->instances[i].bounds);
    items.push_back({.instance = i, .cull = opaque ? gpu::Cull::Back : gpu::Cull::None});
  }
  return items;
}

}  // namespace

CameraPasses::CameraPasses(GpuScene& scene, ivec2 size, int samples, const FrameSettings& settings)
    : scene_(scene),
      settings_(settings),
      samples_(samples),
      screenTriangle_(StreamBuffer(scene.device(), "screen triangle", {.index = true}).write<uint32_t>({0, 1, 2})),
      prepassDraws_(scene),
      shadingDraws_(scene) {
  gpu::Device& device = scene.device();
  const gpu::DeviceInfo& info = device.info();
  if (samples > 1 && std::ranges::count(info.sampleCounts, samples) == 0) {
    throw UnsupportedError("msaa {}: {} has only {}", samples, info.name, fmt::join(info.sampleCounts, ", "));
  }
  const auto target = [&](const char* name, gpu::Format format, int count) {
    return device.createTexture({.name = name,
                                 .format = format,
                                 .size = size,
                                 .samples = count,
                                 .usage = {.sampled = count == 1, .attachment = true}});
  };
  depth_ = target("depth", gpu::Format::D32, 1);
  normals_ = target("normals", gpu::Format::Rg32Uint, 1);
  if (settings.shading == Shading::Deferred) materials_ = target("materials", gpu::Format::Rg32Uint, 1);
  color_ = target("colour", gpu::Format::Rgba8Srgb, 1);
  if (samples > 1) {
    sampleDepth_ = target("multisampled depth", gpu::Format::D32, samples);
    sampleColor_ = target("multisampled colour", gpu::Format::Rgba8Srgb, samples);
  }
}

std::vector<gpu::Draw> CameraPasses::drawItems(const FrameView& view, const DrawStyle& style, PassDraws& draws,
                                               PassRecorder& passes) {
  DrawList list = batchItems(scene_, *view.state, view.origin, items_, style.need, false);
  if (settings_.cameraCull == CameraCull::Triangle && style.opaque.samples == 1) {
    CulledView camera{view.constants.clipFromLocal, view.size, {0, 0, view.size.x, view.size.y}, -1};
    for (int column = 0; column < 4; ++column) camera.clipFromLocal[column].z *= -1;  // the prepass reverses depth
    passes.runOnCpu("cull_cpu", [&] {
      draws.culler.cull(list, {&camera, 1}, style.need == VertexNeed::Depth && style.positionIndices);
    });
  }
  return drawsOf(scene_, draws.uploader.upload(list, settings_.submission), style, 0);
}

void CameraPasses::recordPrepass(FrameView& view, PassRecorder& passes) {
  view.depth = depth_;
  view.normals = normals_;
  view.screenTriangle = screenTriangle_;
  items_ = itemsInView(scene_.geometry(), view);
  gpu::RenderPass pass{.name = "prepass", .targets = {{.texture = normals_, .clear = vec4(0)}}};
  if (materials_) pass.targets.push_back({.texture = materials_});
  pass.targets.push_back({.texture = depth_, .clear = vec4(0)});

  DrawStyle style{.need = materials_ ? VertexNeed::Shading : VertexNeed::Depth,
                  .opaque = {.vertex = materials_ ? "frame/material.vert" : "frame/prepass.vert",
                             .fragment = materials_ ? "frame/gbuffer.frag" : "frame/prepass.frag",
                             .constants = {{kSnapsCoarselyConstant, snapsCoarsely(scene_.device())}},
                             .depthTest = gpu::Compare::Greater,
                             .depthWrite = true},
                  .bindings = {gpu::uniform(view.constants)},
                  .positionIndices = settings_.positionIndices};
  for (const gpu::Attachment& target : pass.targets) style.opaque.targets.push_back(target.texture->desc.format);
  style.cutOut = style.opaque;
  if (materials_) {
    style.cutOut.constants[kCutOutConstant] = 1;
  } else {
    style.cutOut.vertex = "frame/prepass_cut_out.vert";
    style.cutOut.fragment = "frame/prepass_cut_out.frag";
  }
  pass.draws = drawItems(view, style, prepassDraws_, passes);
  passes.add(std::move(pass));
}

double CameraPasses::trianglesInView() const {
  const Geometry& geometry = scene_.geometry();
  size_t triangles = 0;
  for (const DrawItem& item : items_)
    triangles += geometry.meshes[geometry.instances[item.instance].mesh].triangleCount();
  return static_cast<double>(triangles);
}

void CameraPasses::shadeForward(const FrameView& view, gpu::PipelineDesc pipeline, gpu::Bindings bindings,
                                PassRecorder& passes) {
  // Single-sampled, the prepass has already found each pixel's surface.
  const bool multisampled = samples_ > 1;
  pipeline.vertex = "frame/material.vert";
  pipeline.constants[kMultisampledConstant] = multisampled;
  pipeline.constants[kSnapsCoarselyConstant] = snapsCoarsely(scene_.device());
  pipeline.targets = {gpu::Format::Rgba8Srgb, gpu::Format::D32};
  pipeline.samples = samples_;
  pipeline.depthTest = multisampled ? gpu::Compare::Greater : gpu::Compare::Equal;
  pipeline.depthWrite = multisampled;
  DrawStyle style{.need = VertexNeed::Shading, .opaque = pipeline, .cutOut = pipeline, .bindings = std::move(bindings)};
  style.cutOut.constants[kCutOutConstant] = 1;

  gpu::RenderPass pass{.name = "shade", .draws = drawItems(view, style, shadingDraws_, passes)};
  if (multisampled) {
    pass.targets = {{.texture = sampleColor_, .clear = kSkyColor, .resolve = color_},
                    {.texture = sampleDepth_, .clear = vec4(0)}};
  } else {
    pass.targets = {{.texture = color_, .clear = kSkyColor}, {.texture = depth_}};
  }
  passes.add(std::move(pass));
}

void CameraPasses::recordShading(const FrameView& view, const LightList& lights, PassRecorder& passes) {
  gpu::PipelineDesc pipeline{.fragment = materials_ ? "frame/shade_deferred.frag" : "frame/shade.frag"};
  gpu::Bindings bindings = {gpu::uniform(view.constants), {}, {}, gpu::sampled(normals_), gpu::sampled(view.mask), {}};
  if (const std::optional<InlineShadows>& shadows = passes.inlineShadows()) {
    pipeline = shadows->pipeline;
    bindings.insert(bindings.end(), shadows->bindings.begin(), shadows->bindings.end());
  }
  lights.bind(bindings, pipeline);
  if (materials_) {
    bindings[kShadingMaterialBinding] = gpu::sampled(materials_);
    passes.add(screenPass(scene_.device(), view, "shade", std::move(pipeline), std::move(bindings),
                          {{.texture = color_, .clear = kSkyColor}, {.texture = depth_}}));
  } else {
    shadeForward(view, std::move(pipeline), std::move(bindings), passes);
  }
}

}  // namespace shadowlab
