#include "analysis/detectors/shimmer.h"

#include <cmath>

#include "analysis/evidence/regions.h"

namespace shadowlab {
namespace {

constexpr size_t kRememberedFrames = 8;
constexpr double kShimmerLimit = 0.008;  // of the pixels on the mask's edges
constexpr float kLeastChange = 10;       // levels
constexpr float kSharpBend = 64;         // levels
constexpr size_t kFewestEdgePixels = 100;
constexpr size_t kMostEdgePixels = 60000;
constexpr int kCellSide = 8;

// The cells of the image in or beside which something moves, or casts a moving shadow.
class Disturbance {
 public:
  explicit Disturbance(const Motion& motion) : cells_(motion.now().size() / kCellSide + 3) {
    if (!motion.anyInstanceMoved()) return;
    for (const FramePair* frame : {&motion.before(), &motion.now()}) {
      const PixelList moving = findPixels(frame->size(), [&](ivec2 at) {
        return frame->exact(at) < 255 &&
               (motion.moved(frame->pixel(at).blocker) || motion.moved(frame->pixel(at).instance));
      });
      for (const ivec2 at : moving) cells_.at(at.x / kCellSide + 1, at.y / kCellSide + 1) = 1;
    }
  }

  bool covers(ivec2 at) const {
    const ivec2 cell = at / kCellSide + 1;
    return cells_.at(cell.x, cell.y) ||
           std::ranges::any_of(kAllNeighbours, [&](ivec2 step) { return cells_.at(cell.x + step.x, cell.y + step.y); });
  }

 private:
  Image<uint8_t> cells_;
};

// A speck or a line no wider than a pixel comes and goes with the pixel grid, whatever the map does.
bool isPeak(const FramePair& frame, ivec2 at) {
  constexpr int kRounding = 3;

  return std::ranges::any_of(std::array{ivec2(1, 0), ivec2(0, 1)}, [&](ivec2 step) {
    const int before = frame.shown(at - step);
    const int after = frame.shown(at + step);
    return frame.shown(at) < std::min(before, after) - kRounding ||
           frame.shown(at) > std::max(before, after) + kRounding;
  });
}

PixelList findMaskEdges(const FramePair& frame) {
  return findPixelsByRuns(frame.size(), [&](ivec2 at) {
    RunTest differs{};
    for (const ivec2 step : kSideNeighbours) differs |= runFrom(frame.mask, at + step) != runFrom(frame.mask, at);
    return differs & flaggedFrom(frame, at, kScoredPixel);
  });
}

// The levels that the earlier mask may have had at a place between its pixels.
struct LevelRange {
  float low = 0;
  float high = 0;
};

std::optional<LevelRange> levelsBefore(const Motion& motion, vec2 place) {
  const float level = motion.shownBefore(place);
  if (motion.cameraStill()) return LevelRange{level, level};
  const FramePair& before = motion.before();
  const ivec2 corner(place);
  if (!before.contains(corner - 1) || !before.contains(corner + 2)) return std::nullopt;

  LevelRange corners{255, 0};
  vec2 bend(0);
  for (const ivec2 at : {corner, corner + ivec2(1, 0), corner + ivec2(0, 1), corner + 1}) {
    corners = {std::min<float>(corners.low, before.shown(at)), std::max<float>(corners.high, before.shown(at))};
    for (int axis = 0; axis < 2; ++axis) {
      const ivec2 step = kSideNeighbours[2 * axis];
      bend[axis] = std::max<float>(bend[axis],
                                   std::abs(before.shown(at - step) - 2 * before.shown(at) + before.shown(at + step)));
    }
  }
  // An edge sharper than a pixel may lie anywhere between two. A smooth one is off the straight line by its bend.

  const vec2 weight = place - vec2(corner);
  const float doubt = glm::dot(1.5F * weight * (1.0F - weight), bend);
  if (corners.high - corners.low > 200) return corners;
  const LevelRange smooth{level - doubt, level + doubt};
  if (std::max(bend.x, bend.y) < kSharpBend) return smooth;
  return LevelRange{std::min(smooth.low, corners.low), std::max(smooth.high, corners.high)};
}

// Shadows finer than a pixel come and go as the camera moves, in the truth as well.
bool truthIsResolved(const Motion& motion, ivec2 at, vec2 place) {
  const ivec2 corner(place);
  const int exact = motion.now().exact(at);
  if (motion.cameraStill()) return true;
  return !isPeak(motion.now(), at) &&
         std::ranges::any_of(std::array<ivec2, 4>{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
                             [&](ivec2 step) { return std::abs(motion.before().exact(corner + step) - exact) < 128; });
}

// The mean change of level that a turning light causes here: it moves the shadow, and slides the texels under it.
float changeByLight(const Motion& motion, ivec2 at) {
  if (!motion.lightMoved()) return 0;
  const FramePair& now = motion.now();
  const Receiver receiver = now.receiverAt(at);
  float lever = now.pixel(at).blockerDistance;
  float steepness = 0;  // levels a metre across the light
  for (size_t i = 0; i < kSideNeighbours.size(); ++i) {
    const ivec2 beside = at + kSideNeighbours[i];
    if (!now.scored(beside)) continue;
    lever = std::max(lever, now.pixel(beside).blockerDistance);
    const float metres = glm::length(receiver.acrossLight(receiver.perPixel[i / 2]));
    steepness = std::max(steepness, std::abs(now.shown(beside) - now.shown(at)) / metres);
  }
  return steepness * motion.lightTurn(receiver) * (lever + now.viewDistance(at));
}

struct Flicker {
  size_t tested = 0;
  PixelList changed;
  double change = 0;    // in levels, summed over `changed`
  double expected = 0;  // the same that the light's motion accounts for, over all tested
};

Flicker measureFlicker(const Motion& motion) {
  const FramePair& now = motion.now();
  const Disturbance disturbance(motion);
  PixelList edge = findMaskEdges(now);
  std::erase_if(edge, [&](ivec2 at) {
    return !now.contains(at - 1) || !now.contains(at + 1) || (motion.anyInstanceMoved() && disturbance.covers(at));
  });
  Flicker flicker;
  for (const ivec2 at : thinOut(edge, kMostEdgePixels)) {
    const std::optional<vec2> place = motion.placeBefore(at);
    const auto levels = place && truthIsResolved(motion, at, *place) ? levelsBefore(motion, *place) : std::nullopt;
    if (!levels) continue;
    ++flicker.tested;
    flicker.expected += std::min(changeByLight(motion, at), 255.0F);
    const float change = std::max(levels->low - now.shown(at), now.shown(at) - levels->high);
    if (change <= kLeastChange) continue;
    flicker.changed.push_back(at);
    flicker.change += change;
  }
  return flicker;
}

}  // namespace

// One changed frame may be a cascade taking a new range, so it takes three where the run is long enough.
ShimmerDetector::ShimmerDetector(int frames) : framesNeeded_(std::clamp(frames - 1, 1, 3)) {}

Suspects ShimmerDetector::detect(const Motion& motion, bool jumped) {
  Flicker flicker = jumped ? Flicker{} : measureFlicker(motion);
  const double unexplained = flicker.change > flicker.expected ? 1 - flicker.expected / flicker.change : 0;
  const double share = unexplained * flicker.changed.size() / std::max(flicker.tested, kFewestEdgePixels);
  recentShares_.push_back(share);
  if (recentShares_.size() > kRememberedFrames) recentShares_.pop_front();
  if (share == 0 || recentShares_.size() < framesNeeded_) return {};

  std::vector<double> shares(recentShares_.begin(), recentShares_.end());
  std::ranges::sort(shares, std::greater{});
  const uint32_t receiver = commonest(motion.now(), flicker.changed, &TruthPixel::instance);
  return {{FindingKind::Shimmer, Cause::Unknown, receiver, std::move(flicker.changed),
           std::min(share, shares[framesNeeded_ - 1]), kShimmerLimit}};
}

}  // namespace shadowlab
