#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "techniques/lamp_maps.h"
#include "techniques/technique_entry.h"
#include "techniques/vsm/virtual_shadow_map.h"

namespace shadowlab {
namespace {

constexpr int kDefaultLevelResolution = 4096;
constexpr int kFewestPagesAcross = 2;
constexpr int kMostPagesAcross = 128;

ShadowSettings settingsOfVsmLamp(ShadowSettings settings) {
  settings.resolution = {settings.vsm.lampResolution.value_or(kDefaultResolution)};
  return settings;
}

std::unique_ptr<Technique> createVsm(GpuScene& scene, const ShadowSettings& settings, const Light& light) {
  if (light.type != LightType::Sun) return createLampMaps(scene, settingsOfVsmLamp(settings));
  return std::make_unique<VirtualShadowMap>(scene, settings);
}

size_t estimateVsmBytes(const ShadowSettings& settings, const Light& light) {
  return light.type == LightType::Sun ? 2 * PageShape(settings).layerBytes()
                                      : estimateLampBytes(settingsOfVsmLamp(settings), light);
}

void refuseWhatPagesLack(const ShadowSettings& s, const JsonNode& block) {
  const auto refuseIf = [&](bool refused, std::string_view key, std::string_view why) {
    if (refused) refuseKey(block, key, why);
  };
  refuseFiltersOfMapArrays(s, block);
  refuseIf(s.resolution.size() > 1, "resolution", "the levels of `vsm` share one resolution");
  refuseIf(s.bias.size() > 1, "bias", "the levels of `vsm` share one bias");
  refuseIf(s.lodTexels.size() > 1, "lod_texels", "the levels of `vsm` share one `lod_texels`");
  refuseIf(s.depthFormat != DepthFormat::D32, "depth_format", "`vsm` stores `d32` only");
  refuseIf(s.extrude.has_value(), "extrude", "a page of `vsm` keeps every caster towards the sun");
  refuseIf(!s.casterDistance.empty(), "caster_distance",
           "a page of `vsm` keeps its static casters wherever the camera goes; see `vsm.dynamic_distance`");
  refuseIf(!s.automaticCull && s.cull < CullLevel::Cluster && s.frame.submission == Submission::MultiDraw, "cull",
           "`vsm` always sorts clusters into the pages that receivers ask for: use `auto`");
  refuseIf(s.vsm.temporal && s.frame.resolve == Resolve::Inline, "resolve", "`vsm.temporal` needs `resolve: mask`");
}

void checkPageSizes(const ShadowSettings& s, const JsonNode& block) {
  const JsonNode own = block.member("vsm").value_or(block);
  const int resolution = s.resolution.front();
  if (!std::has_single_bit(static_cast<unsigned>(s.vsm.page))) refuseKey(own, "page", "expected a power of two");
  if (resolution < kFewestPagesAcross * s.vsm.page || resolution > kMostPagesAcross * s.vsm.page) {
    refuseKey(block, "resolution",
              fmt::format("with a `vsm.page` of {}, the resolution of a level must be from {} to {}, not {}",
                          s.vsm.page, kFewestPagesAcross * s.vsm.page, kMostPagesAcross * s.vsm.page, resolution));
  }
  const PageShape shape(s);
  if (shape.capacity() < kFewestSlots) {
    const double least = std::ldexp(2.0 * sizeof(float) * kFewestSlots * shape.cellSide() * shape.cellSide(), -20);
    refuseKey(own, "pool_mb",
              fmt::format("the pool must hold {} pages, which take {:.2f} MiB", kFewestSlots, least + 0.005));
  }
}

void reconcileVsm(ShadowSettings& settings, const JsonNode& block) {
  if (settings.resolution.empty()) settings.resolution = {kDefaultLevelResolution};
  // Six faces of a level's size would be four times what the other techniques give a lamp.
  if (!settings.vsm.lampResolution)
    settings.vsm.lampResolution = std::min(settings.resolution.front(), kDefaultResolution);
  refuseWhatPagesLack(settings, block);
  checkPageSizes(settings, block);
  settings.softwareCull.reset();
  if (settings.frame.submission == Submission::MultiDraw) settings.cull = std::max(settings.cull, CullLevel::Cluster);
}

}  // namespace

const TechniqueEntry kVsm{
    .name = "vsm", .create = createVsm, .estimateBytes = estimateVsmBytes, .reconcile = reconcileVsm};

}  // namespace shadowlab
