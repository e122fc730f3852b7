#include "techniques/vsm/virtual_shadow_map.h"

#include <nlohmann/json.hpp>

namespace shadowlab {
namespace {

// The constants of shaders/vsm/depths.glsl, and one of the shaders that include it.
enum PageSamplingConstant : uint32_t { kBordered = 17, kWideFilter, kOfOwnShader, kAutomaticBias, kLayered };

// The Sampling of shaders/vsm/sampling.glsl.
struct SamplingConstants {
  vec2 fade{0};
  vec2 texelToUv{0};
  vec2 jitter{0};
  vec2 sunMotion{0};
  vec2 lastCell{0};
  float penumbraMetres = 0;
  float padding = 0;
  BiasConstants bias;
};

struct SampledClipmap {
  ClipmapConstants clipmap;
  SamplingConstants sampling;
};

}  // namespace

VirtualShadowMap::VirtualShadowMap(GpuScene& scene, const ShadowSettings& settings)
    : scene_(scene),
      settings_(settings),
      shape_(settings, scene.device().info()),
      clipmap_(settings, shape_),
      pool_(scene.device(), settings, shape_, hasDynamicInstances(scene.geometry())),
      table_(scene.device(), settings, shape_),
      unsaved_(scene.device(), "unsaved pages", shape_.capacity()),
      staticCasters_(scene, settings, shape_, CasterSet::Static),
      resolver_(scene.device(), settings),
      temporal_(scene.device()) {
  if (hasDynamicInstances(scene.geometry())) dynamicCasters_.emplace(scene, settings, shape_, CasterSet::Dynamic);
}

void VirtualShadowMap::reset() {
  clipmap_.reset();
  table_.forgetLags();
  temporal_.reset();
  casterTexelMetres_ = 0;
}

// Casters stay on the device until one changes, or until their origin is so far behind that floats would blur them.
void VirtualShadowMap::selectCasters(const FrameView& view, const CasterChanges& changes) {
  const LevelScale& scale = clipmap_.scale();
  const bool outdated = casterTexelMetres_ != scale.texelMetres(0) ||
                        glm::distance(casterOrigin_, view.origin) > shape_.resolution * scale.texelMetres(0);
  if (outdated) {
    casterOrigin_ = view.origin;
    casterTexelMetres_ = scale.texelMetres(0);
  }
  if (outdated || !changes.ofStatic.empty()) staticCasters_.select(*view.state, scale, casterOrigin_);
  if (dynamicCasters_ && (outdated || !changes.ofDynamic.empty()))
    dynamicCasters_->select(*view.state, scale, casterOrigin_);
}

// Binning comes first: on llvmpipe, every pass after one that draws into an atlas pays for the atlas's size.
void VirtualShadowMap::drawPages(const FrameView& view, PassRecorder& passes) {
  const PageTargets targets{clipmap_, table_, pool_, unsaved_};
  unsaved_.reset();
  staticCasters_.bin(view, targets, passes);
  if (dynamicCasters_) dynamicCasters_->bin(view, targets, passes);
  staticCasters_.draw(pool_.clear(clipmap_, table_.redrawn()), targets, passes);
  if (!dynamicCasters_) return;
  passes.add(pool_.save(clipmap_, unsaved_));
  dynamicCasters_->draw(pool_.restore(clipmap_, table_.overlaid()), targets, passes);
}

MapSource VirtualShadowMap::sourceOf(const FrameView& view, const Light& sun) const {
  constexpr double kNoFade = 1e17;
  const LevelScale& scale = clipmap_.scale();
  const double end =
      settings_.distance.value_or(settings_.fade > 0 ? scale.depthsOf(scale.count - 1).farthest : kNoFade);
  const SamplingConstants sampling{.fade = dvec2(end * (1 - settings_.fade), end) - view.originDepth(),
                                   .texelToUv = 1.0F / vec2(shape_.textureSize()),
                                   .jitter = temporal_.jitter(),
                                   .sunMotion = clipmap_.shadowMotion(),
                                   .lastCell = shape_.cells - 1,
                                   .penumbraMetres = static_cast<float>(penumbraMetres(settings_, sun)),
                                   .bias = biasConstants(settings_, 0)};
  const gpu::Bindings samplers = pool_.samplers(pool_.sampled());
  MapSource source{.folder = "vsm",
                   .constants = pool_.samplingConstants(),
                   .bindings = {gpu::uniform(SampledClipmap{clipmap_.constants(), sampling}), samplers[0], samplers[1],
                                gpu::sampled(table_.table()), gpu::readOnly(table_.ledger())},
                   .coverShader = "vsm/cover.vert"};
  source.constants[kBordered] = settings_.vsm.pageBorder;
  source.constants[kLayered] = shape_.layered;
  source.constants[kWideFilter] = shape_.wideFilter;
  source.constants[kAutomaticBias] = settings_.bias.front().isPlaneOnly();
  return source;
}

void VirtualShadowMap::sampleLag(const FrameView& view, const LightView& light, MapSource source,
                                 PassRecorder& passes) const {
  constexpr int kSampleRows = 135;
  const int blockSide = std::max(divideRoundingUp(view.size.y, kSampleRows), 4);
  source.constants[kOfOwnShader] = blockSide;
  gpu::ComputePass pass =
      resolver_.pixelPass("shadow.lag", "vsm/sample_lag.comp", view, light, source, gpu::readWrite(table_.lags()));
  pass.threads = {divideRoundingUp(view.size, ivec2(blockSide)), 1};
  passes.add(std::move(pass));
}

void VirtualShadowMap::record(const FrameView& view, const LightView& light, PassRecorder& passes) {
  clipmap_.advance(view, light.light);
  const CasterChanges changes =
      watch_.look(scene_.geometry(), *view.state, settings_.vsm.dynamicDistance.value_or(kInfinity));
  selectCasters(view, changes);
  table_.mark(view, light.light, clipmap_, passes);
  table_.allocate(view, clipmap_, changes, casterOrigin_, passes);
  drawPages(view, passes);

  const MapSource source = sourceOf(view, light.light);
  if (settings_.vsm.temporal) {
    resolver_.record(temporal_.withScratchMask(view), light, source, passes);
    temporal_.record(view, light, passes);
  } else {
    resolver_.record(view, light, source, passes);
  }
  if (dynamicCasters_ && settings_.vsm.occlusion) passes.add(pool_.buildPyramids(clipmap_, unsaved_));
  // A first frame cannot know whether the sun will move.
  const bool mayLag = !clipmap_.keepsPages() || clipmap_.suns().back().turn > 0;
  if (settings_.vsm.refresh == Refresh::Error && settings_.vsm.cache && mayLag) {
    sampleLag(view, light, source, passes);
  }
}

void VirtualShadowMap::report(Counters& counters, std::vector<std::string>& warnings) {
  table_.report(clipmap_, counters, warnings);
  counters["shadow_bytes"] += static_cast<double>(pool_.bytes() + table_.bytes());
  const bool drewStatic = staticCasters_.report(counters);
  const bool drewDynamic = !dynamicCasters_ || dynamicCasters_->report(counters);
  ranOutOfRoom_ = !drewStatic || !drewDynamic;
  if (ranOutOfRoom_) clipmap_.reset();
}

ShadowFacts VirtualShadowMap::facts() const {
  ShadowFacts facts = commonFacts(settings_);
  const LevelScale& scale = clipmap_.scale();
  for (int level = 0; level < scale.count; ++level) {
    MapFacts& map = facts.maps.emplace_back(biasFacts(settings_, 0));
    map.reach = scale.depthsOf(level).farthest;
    map.texelMetres = scale.texelMetres(level);
    map.depthStepMetres =
        depthStepOf(DepthFormat::D32) * map.texelMetres * shape_.pageTexels / clipmap_.constants().depthPerGrid;
    map.resolution = shape_.resolution;
  }
  return facts;
}

void VirtualShadowMap::resolveSettings(Json& settings) const {
  settings["vsm"]["layered"] = shape_.layered;
  settings["vsm"]["refresh_share"] = table_.refreshShare(clipmap_);
}

std::vector<NamedImage> VirtualShadowMap::readView(const std::string& name, const FrameView& view,
                                                   const LightView& light) {
  const std::vector<std::string> names = viewNames();
  MapSource source = sourceOf(view, light.light);
  source.constants[kOfOwnShader] = static_cast<int>(std::ranges::find(names, name) - names.begin());
  return {{name, resolver_.drawDebugView("vsm/debug_view.comp", view, light, source)}};
}

}  // namespace shadowlab
