#include "analysis/measures.h"

#include "base/parallel.h"
#include "base/vectorise.h"

namespace shadowlab {
namespace {

constexpr std::array<const char*, 3> kThirdNames = {"near", "middle", "far"};

// Over the crossings whose dark pixel is `wanted`; nothing if there is none.
template <class Test>
std::optional<double> meanEdgeError(const std::vector<Edge>& edges, Test wanted) {
  double error = 0;
  double length = 0;
  for (const Edge& edge : edges) {
    for (const EdgeCrossing& crossing : edge.crossings) {
      if (crossing.lost() || !edge.owns(crossing) || !wanted(crossing.darkPixel)) continue;
      error += crossing.error();
      length += 1 / crossing.squareOn();
    }
  }
  return length > 0 ? std::optional(error / length) : std::nullopt;
}

PixelList scoredSampleByDepth(const FramePair& frame) {
  PixelList sample;
  const int stride = std::max(1, frame.size().y / 48);
  for (int y = stride / 2; y < frame.size().y; y += stride) {
    for (int x = stride / 2; x < frame.size().x; x += stride) {
      if (frame.scored({x, y})) sample.emplace_back(x, y);
    }
  }
  std::ranges::sort(sample, {}, [&](ivec2 at) { return frame.pixel(at).depth; });
  return sample;
}

SHADOWLAB_VECTORISED PixelTally tallyRow(const uint8_t* shown, const uint8_t* exact, const uint8_t* flags, int width) {
  uint32_t scored = 0, trulyLit = 0, wrong = 0, errorLevels = 0;
  for (int x = 0; x < width; ++x) {
    const uint32_t counts = flags[x] / kScoredPixel % 2;
    const uint32_t error = counts * std::abs(shown[x] - exact[x]);
    scored += counts;
    trulyLit += counts & (exact[x] + 1U) / 256;
    wrong += error / 128;
    errorLevels += error;
  }
  return {scored, trulyLit, wrong, errorLevels};
}

}  // namespace

PixelTally tallyPixels(const FramePair& frame) {
  std::vector<PixelTally> rows(frame.size().y);
  parallelFor(rows.size(), [&](size_t y) {
    rows[y] = tallyRow(&frame.mask.at(0, y), &frame.truth.visibility.at(0, y), &frame.flags.at(0, y), frame.size().x);
  });
  PixelTally all;
  for (const PixelTally& row : rows) {
    all = {all.scored + row.scored, all.trulyLit + row.trulyLit, all.wrong + row.wrong,
           all.errorLevels + row.errorLevels};
  }
  return all;
}

double edgeErrorPixels(const std::vector<Edge>& edges) {
  return meanEdgeError(edges, [](ivec2) { return true; }).value_or(0);
}

const MapFacts& mapAt(const FramePair& frame, const ShadowFacts& facts, ivec2 at) {
  const Truth& truth = frame.truth;
  const dvec3 fromCamera = truth.grid.origin - truth.camera.position + dvec3(truth.positionAt(at));
  const double distance = facts.radialReach ? glm::length(fromCamera) : glm::dot(fromCamera, truth.camera.forward());
  const auto map = std::ranges::find_if(facts.maps, [&](const MapFacts& one) { return distance <= one.reach; });
  return map == facts.maps.end() ? facts.maps.back() : *map;
}

double texelMetresAt(const FramePair& frame, const ShadowFacts& facts, ivec2 at) {
  const Lighting& lighting = frame.truth.lighting;
  return mapAt(frame, facts, at).texelMetres *
         (lighting.isSun() ? 1 : lighting.pathFrom(frame.truth.positionAt(at)).length);
}

void measureByDistance(const FramePair& frame, const std::vector<Edge>& edges, const ShadowFacts* facts,
                       Metrics& metrics) {
  const PixelList sample = scoredSampleByDepth(frame);
  if (sample.size() < kThirdNames.size()) return;
  for (size_t third = 0; third < kThirdNames.size(); ++third) {
    const PixelList pixels(sample.begin() + third * sample.size() / 3,
                           sample.begin() + (third + 1) * sample.size() / 3);
    const std::optional<double> error = meanEdgeError(edges, [&](ivec2 at) {
      const float depth = frame.pixel(at).depth;
      return depth >= frame.pixel(pixels.front()).depth && depth <= frame.pixel(pixels.back()).depth;
    });
    if (error) metrics[std::string("edge_error_px_") + kThirdNames[third]] = *error;
    if (!facts || facts->maps.empty()) continue;
    metrics[std::string("texel_px_") + kThirdNames[third]] = quantileOf(pixels, 0.5F, [&](ivec2 at) {
      return texelMetresAt(frame, *facts, at) / frame.truth.grid.pixelMetresAt(frame.pixel(at).depth);
    });
  }
}

}  // namespace shadowlab
