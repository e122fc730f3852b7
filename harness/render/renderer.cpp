#include "render/renderer.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.h"
#include "render/camera_passes.h"
#include "render/stopwatch.h"

namespace shadowlab {

namespace {

constexpr const char* kLightsView = "lights";

}  // namespace

struct Renderer::Frame {
  std::shared_ptr<GpuScene> scene;
  ivec2 size;
  FrameSettings settings;
  TechniqueFactory createTechnique;
  CameraPasses camera;
  LightList lightList;
  std::map<int, std::unique_ptr<Technique>> techniques;  // by light, made when it first casts
  gpu::Texture mask;
  gpu::Passes maskPasses;  // that `resolve: inline` has put off
  FrameView view;
  std::vector<LightView> lights;

  gpu::Texture createMask(int layers) const {
    return scene->device().createTexture({.name = "mask",
                                          .format = gpu::Format::R8,
                                          .size = size,
                                          .layers = std::max(layers, 1),
                                          .usage = {.sampled = true, .storage = true, .attachment = true}});
  }

  void prepareLights() {
    lights.clear();
    int layers = 0;
    for (int i = 0; i < std::ssize(view.state->lights); ++i) {
      const Light& light = view.state->lights[i];
      lights.push_back(viewLight(view, i, light.casts ? layers++ : -1));
      if (light.casts && !techniques.contains(i)) techniques[i] = createTechnique(light);
    }
    if (!mask || mask->desc.layers < layers) mask = createMask(layers);
    view.mask = mask;
    view.pixelStage = settings.pixelStage;
  }

  // Null for a light that cast no shadow in the last frame.
  Technique* techniqueOf(int light) const {
    return light < std::ssize(lights) && lights[light].light.casts ? techniques.at(light).get() : nullptr;
  }
};

Renderer::Renderer(std::shared_ptr<GpuScene> gpuScene, const Scene& scene, FrameSettings settings,
                   TechniqueFactory createTechnique) {
  gpu::Device& device = gpuScene->device();
  CameraPasses camera(*gpuScene, scene.size, scene.msaa, settings);
  frame_ = std::make_unique<Frame>(Frame{std::move(gpuScene), scene.size, settings, std::move(createTechnique),
                                         std::move(camera), LightList(device, settings.lightCulling)});
}

Renderer::~Renderer() = default;

FrameReport Renderer::render(const SceneState& state) {
  Frame& frame = *frame_;
  gpu::Device& device = frame.scene->device();
  const Stopwatch stopwatch;
  frame.view = viewFrame(state, frame.size, device.info().subPixelBits);
  frame.prepareLights();
  frame.scene->update(state);

  PassRecorder passes(device);
  frame.camera.recordPrepass(frame.view, passes);
  for (const LightView& light : frame.lights) {
    if (Technique* technique = frame.techniqueOf(light.index)) technique->record(frame.view, light, passes);
  }
  frame.lightList.record(frame.view, frame.lights, passes);
  frame.camera.recordShading(frame.view, frame.lightList, passes);
  passes.flush();
  frame.maskPasses = passes.inlineShadows() ? passes.inlineShadows()->maskPasses : gpu::Passes();

  const PassTotals& totals = passes.totals();
  FrameReport report{.passMs = totals.passMs,
                     .gpuMs = totals.gpuMs,
                     .cpuMs = stopwatch.elapsedMs() - totals.runMs + totals.submitMs,
                     .counters = {{"triangles", frame.camera.trianglesInView()},
                                  {"shadow_triangles", 0},
                                  {"shadow_bytes", 0},
                                  {"pages_drawn", 0},
                                  {"api_calls", totals.apiCalls},
                                  {"draw_calls", totals.drawCalls}}};
  report.timesValid = totals.timesValid;
  if (!report.timesValid)
    report.warnings.emplace_back("the device's clock jumped or lost a timestamp, so a frame's times are not valid");
  for (const auto& [name, ms] : report.passMs) {
    if (name.starts_with("shadow.")) report.shadowMs += ms;
  }
  bool incomplete = false;
  for (const LightView& light : frame.lights) {
    Technique* technique = frame.techniqueOf(light.index);
    if (!technique) continue;
    technique->report(report.counters, report.warnings);
    incomplete = incomplete || technique->ranOutOfRoom();
  }
  if (!incomplete) return report;
  FrameReport again = render(state);
  again.warnings.emplace_back("a frame needed larger buffers and was drawn again; its times are of the last attempt");
  return again;
}

void Renderer::reset() {
  for (const auto& [light, technique] : frame_->techniques) technique->reset();
}

ColorImage Renderer::readColor() { return readBack<Rgba8>(frame_->scene->device(), frame_->camera.color()); }

Mask Renderer::readMask(int light) {
  gpu::Device& device = frame_->scene->device();
  if (light >= std::ssize(frame_->lights)) return Mask(frame_->size, 255);
  if (!frame_->maskPasses.empty()) device.run(std::exchange(frame_->maskPasses, {}));
  LightView chosen = frame_->lights[light];
  if (chosen.light.casts) return readBack<uint8_t>(device, frame_->mask, chosen.constants.maskLayer);

  FrameView view = frame_->view;
  view.mask = frame_->createMask(1);
  chosen.constants.maskLayer = 0;
  device.run({unshadowedMask(device, view, chosen)});
  return readBack<uint8_t>(device, view.mask);
}

ShadowFacts Renderer::facts(int light) const {
  const Technique* technique = frame_->techniqueOf(light);
  return technique ? technique->facts() : ShadowFacts{.technique = "none"};
}

std::vector<std::string> Renderer::viewNames() const {
  std::vector<std::string> names = {kLightsView};
  for (const auto& [light, technique] : frame_->techniques) {
    for (const std::string& name : technique->viewNames()) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

std::vector<NamedImage> Renderer::readView(const std::string& name, int light) {
  Technique* technique = frame_->techniqueOf(light);
  if (name == kLightsView) return {{name, frame_->lightList.drawHeatMap(frame_->view)}};
  std::vector<std::string> names = technique ? technique->viewNames() : std::vector<std::string>();
  names.emplace_back(kLightsView);
  if (std::ranges::count(names, name) == 0) {
    throw InputError("--views: light {} has no view \"{}\" with this technique; it has: {}", light, name,
                     fmt::join(names, ", "));
  }
  return technique->readView(name, frame_->view, frame_->lights[light]);
}

const gpu::DeviceInfo& Renderer::deviceInfo() const { return frame_->scene->device().info(); }

void Renderer::resolveSettings(Json& settings) const {
  if (!frame_->techniques.empty()) frame_->techniques.begin()->second->resolveSettings(settings);
}

}  // namespace shadowlab
