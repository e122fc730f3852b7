#pragma once

// What follows from the filter and bias settings alone.

#include <cstdint>
#include <map>

#include "analysis/shadow_facts.h"
#include "scene/light.h"
#include "techniques/shadow_settings.h"

namespace shadowlab {

inline constexpr int kCoarsestMomentMip = 3;

// The Bias of shaders/filters/point.glsl.
struct BiasConstants {
  float constant = 0;
  float slope = 0;
  float normal = 0;
  float plane = 0;
  float depthStep = 0;
  float casterError = 0;
  float penumbraTexels = 0;
  float padding = 0;
};

BiasConstants biasConstants(const ShadowSettings& settings, size_t map, int penumbraTexels = 0);

// The least difference in depth, from 0 to 1, that a format is sure to keep.
double depthStepOf(DepthFormat format);

// How many texels from a receiver's own the filter and the bias may read.
int samplingReach(const ShadowSettings& settings);

// Whether the mask may depend on depths that lie behind every receiver around them.
bool readsBehindReceivers(const ShadowSettings& settings);

// How far past samplingReach() a soft filter reads: metres across a sun's rays, or for a lamp a radius about its
// centre.
double penumbraMetres(const ShadowSettings& settings, const Light& light);

// What the detectors' hints need that does not depend on the technique.
ShadowFacts commonFacts(const ShadowSettings& settings);
MapFacts biasFacts(const ShadowSettings& settings, size_t map);

// The specialisation constants of shaders/filters/visibility.glsl, all below 16.
std::map<uint32_t, int> filterConstants(const ShadowSettings& settings);

// Filters other than the simple ones are built into variants of the shaders. This names one, such as ".pcss".
std::string filterVariant(const ShadowSettings& settings);

// The PipelineDesc::includes that put a user's filter in place of the simple ones.
std::map<std::string, std::string> filterIncludes(const ShadowSettings& settings);

}  // namespace shadowlab
