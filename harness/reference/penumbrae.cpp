#include <bit>
#include <cmath>
#include <numbers>

#include "base/parallel.h"
#include "reference/passes.h"
#include "reference/ray_lanes.h"

namespace shadowlab {
namespace {

constexpr int kPacketsInPenumbra = 8;
constexpr int kScoutSpacing = 2;  // pixels

// Points of the unit disc.
struct DiscPattern {
  std::vector<float> x, y;

  void add(vec2 point) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
};

// Of the points of the light's disc that lie above a pixel's horizon, the share that it sees.
SHADOWLAB_VECTORISED float shareInSight(const Truth& truth, ivec2 at, const DiscPattern& pattern) {
  const TruthPixel& pixel = truth.pixels.at(at.x, at.y);
  const vec3 point = truth.positionAt(at);
  const LightPath path = truth.lighting.pathFrom(point);
  const float clearance = 0.01F * truth.grid.pixelMetresAt(pixel.depth);
  // Each pixel turns the pattern by an angle of its own, the same in every run.
  const uint32_t hash = at.x * 3242174889U + at.y * 2447445413U;
  const float angle = static_cast<float>(hash) * (2 * std::numbers::pi_v<float> / 4294967296.0F);
  const auto [u, v] = perpendicularsOf(path.direction);
  const vec2 turn = truth.lighting.tangentAlong(path) * vec2(std::cos(angle), std::sin(angle));
  const vec3 perX = turn.x * u + turn.y * v, perY = turn.x * v - turn.y * u;

  int above = 0;
  int blocked = 0;
  for (size_t first = 0; first < pattern.x.size(); first += kPacketSize) {
    RayPacket rays;
    for (int lane = 0; lane < kPacketSize; lane += kLanes) {
      // Not of unit length: one step along each is one metre along the central path.
      const Vectors direction = everyLane(path.direction) + perX * loadLanes<Floats>(&pattern.x[first + lane]) +
                                perY * loadLanes<Floats>(&pattern.y[first + lane]);
      const Floats rise = dot(direction, everyLane(pixel.normal()));
      above += std::popcount(bitsOf(rise > 0));
      storeRays(everyLane(truth.originInRays + point), direction, clearance / most(rise, everyLane(kLeastRayCosine)),
                rise > 0 ? kShortOfLamp * path.length / dot(direction, direction) : Floats{}, rays, lane);
    }
    blocked += std::popcount(truth.rays->blocked(rays));
  }
  return above > 0 ? static_cast<float>(above - blocked) / above : 0;
}

// The last `onRim` of the points are moved out to the rim.
DiscPattern discPattern(int count, int onRim) {
  DiscPattern pattern;
  for (int i = 0; i < count; ++i)
    pattern.add(i < count - onRim ? discPoint(i, count) : glm::normalize(discPoint(i, count)));
  return pattern;
}

bool receivesLight(const SceneState& state, const TruthPixel& pixel) {
  const bool facing = pixel.visibility > 0 || pixel.blocker != kNoInstance;
  return pixel.instance != kNoInstance && facing && state.instances[pixel.instance].receives;
}

// Marks the cells of the image where a few rays to the light's rim disagree with the ray to its centre.
Image<uint8_t> scoutPenumbrae(const SceneState& state, const Truth& truth) {
  const DiscPattern pattern = discPattern(kPacketSize, kPacketSize / 2);
  Image<uint8_t> found((truth.pixels.size() + kScoutSpacing - 1) / kScoutSpacing);
  parallelFor(found.height, [&](size_t row) {
    for (int column = 0; column < found.width; ++column) {
      const ivec2 at = ivec2(column, row) * kScoutSpacing;
      const TruthPixel& pixel = truth.pixels.at(at.x, at.y);
      if (!receivesLight(state, pixel)) continue;
      found.at(column, row) = shareInSight(truth, at, pattern) != pixel.visibility;
    }
  });
  return found;
}

bool nearScoutedPenumbra(const Image<uint8_t>& found, ivec2 at) {
  const ivec2 cell = at / kScoutSpacing;
  for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
    for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
      if (found.contains(x, y) && found.at(x, y)) return true;
    }
  }
  return false;
}

// A penumbra narrower than the scouts' spacing still lies on the edge of the hard shadow.
void markHardEdges(const Truth& truth, Image<uint8_t>& found) {
  const auto blocked = [&](int x, int y) { return truth.pixels.at(x, y).blocker != kNoInstance; };
  for (int y = 1; y < truth.pixels.height; ++y) {
    for (int x = 1; x < truth.pixels.width; ++x) {
      if (blocked(x, y) != blocked(x - 1, y) || blocked(x, y) != blocked(x, y - 1)) {
        found.at(x / kScoutSpacing, y / kScoutSpacing) = 1;
      }
    }
  }
}

}  // namespace

void tracePenumbrae(const SceneState& state, Truth& truth) {
  Image<uint8_t> found = scoutPenumbrae(state, truth);
  markHardEdges(truth, found);
  const DiscPattern pattern = discPattern(kPacketsInPenumbra * kPacketSize, 0);
  parallelFor(truth.pixels.height, [&](size_t y) {
    for (int x = 0; x < truth.pixels.width; ++x) {
      TruthPixel& pixel = truth.pixels.at(x, y);
      if (!receivesLight(state, pixel) || !nearScoutedPenumbra(found, ivec2(x, y))) continue;
      pixel.visibility = shareInSight(truth, ivec2(x, y), pattern);
    }
  });
}

}  // namespace shadowlab
