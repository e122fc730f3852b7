#include "techniques/filters/filter_facts.h"

#include <cmath>

namespace shadowlab {
namespace {

// The constants of shaders/filters/visibility.glsl and of the filters.
enum ResolveConstant : uint32_t {
  kFilterKind,
  kFilterSide,
  kSurveyQuads,
  kAnyByPlane,
  kSurveysCreases,
  kSoftSamples,
  kSearchDensity,
  kJitter,
  kRaySteps,
  kPrefilterKind,
  kMips
};

int filterSide(const ShadowSettings& settings) {
  return settings.filter == Filter::None || settings.filter == Filter::Bilinear ? 1 : settings.filterSize;
}

// A box of n texels touches n + 1, which are read two by two.
int surveyQuads(const ShadowSettings& settings) { return filterSide(settings) / 2 + 1; }

// Whether the filter follows the size of the light.
bool isSoft(const ShadowSettings& settings) {
  return settings.filter == Filter::Pcss || settings.filter == Filter::Smrt || settings.userFilter.readsSpread;
}

}  // namespace

double depthStepOf(DepthFormat format) {
  // Depths are worked out in floats, whose few steps of rounding are all that d24 and d32 can promise.
  return format == DepthFormat::D16 ? std::exp2(-16) : std::exp2(-22);
}

BiasConstants biasConstants(const ShadowSettings& settings, size_t map, int penumbraTexels) {
  const Bias& bias = forMap(settings.bias, map);
  return {.constant = static_cast<float>(bias.constant),
          .slope = static_cast<float>(bias.slope),
          .normal = static_cast<float>(bias.normal),
          .plane = bias.plane ? 1.0F : 0.0F,
          .depthStep = static_cast<float>(depthStepOf(settings.depthFormat)),
          .casterError = static_cast<float>(forMap(settings.lodTexels, map)),
          .penumbraTexels = static_cast<float>(penumbraTexels)};
}

int samplingReach(const ShadowSettings& settings) {
  constexpr int kCreaseReach = 2;
  double normalOffset = 0;
  for (const Bias& bias : settings.bias) normalOffset = std::max(normalOffset, std::abs(bias.normal));
  // A bilinear read of the coarsest mip reaches one and a half of its texels.
  const int mipReach = isPrefiltered(settings.filter) && settings.prefilter.mips ? 3 << (kCoarsestMomentMip - 1) : 0;
  return surveyQuads(settings) + std::max(kCreaseReach, mipReach) + static_cast<int>(std::ceil(normalOffset));
}

bool readsBehindReceivers(const ShadowSettings& settings) {
  const auto movesAway = [](const Bias& bias) {
    return std::min({bias.constant, bias.slope, bias.normal, bias.rasterUnits, bias.rasterSlope}) < 0;
  };
  const bool onlyCompares = settings.filter <= Filter::Bilinear || settings.filter == Filter::Pcss;
  return !onlyCompares || std::ranges::any_of(settings.bias, movesAway);
}

double penumbraMetres(const ShadowSettings& settings, const Light& light) {
  constexpr double kSearchRoom = 1.5;  // as in shaders/filters/blockers.glsl
  if (!isSoft(settings)) return 0;
  if (light.type != LightType::Sun) return kSearchRoom * light.radius;
  return kSearchRoom * settings.soft.distance * std::tan(0.5 * glm::radians(light.angularDegrees));
}

ShadowFacts commonFacts(const ShadowSettings& settings) {
  return {.technique = settings.technique,
          .filter = nameOfFilter(settings),
          .filterSize = filterSide(settings),
          .fit = nameOf(settings.fit),
          .faces = nameOf(settings.faces),
          .depthFormat = nameOf(settings.depthFormat),
          .snap = settings.snap,
          .blend = settings.blend,
          .fade = settings.fade,
          .distance = settings.distance,
          .extrude = settings.extrude,
          .minCasterTexels = settings.minCasterTexels};
}

MapFacts biasFacts(const ShadowSettings& settings, size_t map) {
  const Bias& bias = forMap(settings.bias, map);
  return {
      .automaticBias = bias.plane, .constantBias = bias.constant, .slopeBias = bias.slope, .normalBias = bias.normal};
}

std::map<uint32_t, int> filterConstants(const ShadowSettings& settings) {
  return {{kFilterKind, static_cast<int>(settings.filter)},
          {kFilterSide, filterSide(settings)},
          {kSurveyQuads, surveyQuads(settings)},
          {kAnyByPlane, std::ranges::any_of(settings.bias, &Bias::plane)},
          {kSurveysCreases, !isPrefiltered(settings.filter) && settings.comparison == Comparison::Gather},
          {kSoftSamples, settings.soft.samples},
          {kSearchDensity, settings.soft.search},
          {kJitter, settings.soft.jitter},
          {kRaySteps, settings.soft.steps},
          {kPrefilterKind, static_cast<int>(settings.filter) - static_cast<int>(Filter::Variance)},
          {kMips, settings.prefilter.mips}};
}

std::string filterVariant(const ShadowSettings& settings) {
  if (settings.comparison == Comparison::Hardware) return ".hardware_pcf";
  if (isPrefiltered(settings.filter)) return ".prefiltered";
  return isSimple(settings.filter) || settings.filter == Filter::User ? "" : "." + nameOfFilter(settings);
}

std::map<std::string, std::string> filterIncludes(const ShadowSettings& settings) {
  if (settings.filter != Filter::User) return {};
  return {{"filters/filters.glsl", settings.userFilter.source}};
}

}  // namespace shadowlab
