#include "analysis/evidence/edges.h"

#include "analysis/evidence/regions.h"

namespace shadowlab {
namespace {

constexpr int kSettledLevels = 8;
constexpr int kSaturatedLevels = 247;
constexpr int kSettledRun = 3;     // pixels that must agree, so that a gap in acne is not taken for the end of a ramp
constexpr int kSteepestSlope = 4;  // pixels an edge may move between lines and still be followed
constexpr size_t kShortestEdge = 3;

class FlankWalk {
 public:
  FlankWalk(const FramePair& frame, ivec2 start, ivec2 step) : frame_(frame), start_(start), step_(step) {}

  EdgeFlank measure() const {
    const int longest = 8 + frame_.size().y / 10;
    int length = 0;
    int agreeing = 0;
    for (; length < longest && onThisSide(length) && agreeing < kSettledRun; ++length) {
      if (agreeing > 0 && errorAt(length) >= 128) return rampWithin(length);  // stripes, not an edge
      const int exact = frame_.exact(at(length));
      agreeing = errorAt(length) <= kSettledLevels && (exact == 0 || exact == 255) ? agreeing + 1 : 0;
    }
    return agreeing > 0 ? sum(EdgeFlank::End::Settled, length - agreeing, 0) : rampWithin(length);
  }

 private:
  ivec2 at(int i) const { return start_ + i * step_; }
  int errorAt(int i) const { return std::abs(frame_.shown(at(i)) - frame_.exact(at(i))); }
  bool onThisSide(int i) const {
    return frame_.scored(at(i)) && (frame_.exact(at(i)) >= 128) == (frame_.exact(start_) >= 128);
  }

  // The part of the error that falls away from the edge, without the level that it falls to.
  EdgeFlank rampWithin(int length) const {
    if (errorAt(0) >= kSaturatedLevels) return {};
    int last = 0;
    while (last + 1 < length && errorAt(last + 1) < errorAt(last)) ++last;
    return sum(EdgeFlank::End::Cut, last + 1, last + 1 < length ? errorAt(last) : 0);
  }

  EdgeFlank sum(EdgeFlank::End end, int length, int floor) const {
    EdgeFlank flank{.end = end, .length = length};
    for (int i = 0; i < length; ++i) {
      const int shown = frame_.shown(at(i));
      flank.error += (errorAt(i) - floor) / 255.0F;
      flank.excess += (shown - frame_.exact(at(i))) / 255.0F;
      flank.softness += std::max(std::min(shown, 255 - shown) - floor, 0) / 255.0F;
    }
    return flank;
  }

  const FramePair& frame_;
  ivec2 start_;
  ivec2 step_;
};

// Chains the dark pixels beside edges that face one way. They come in the order of their lines.
std::vector<Edge> chainCrossings(const PixelList& darkPixels, int axis, ivec2 towardsLight) {
  std::vector<Edge> edges;
  std::vector<size_t> open;  // edges that reached the line before, in order along it
  std::vector<size_t> reached;
  size_t candidate = 0;
  int line = -2;
  for (const ivec2 at : darkPixels) {
    if (at[1 - axis] != line) {
      open = at[1 - axis] == line + 1 ? reached : std::vector<size_t>{};
      reached.clear();
      candidate = 0;
      line = at[1 - axis];
    }
    const auto gapTo = [&](size_t i) { return edges[open[i]].crossings.back().darkPixel[axis] - at[axis]; };
    while (candidate + 1 < open.size() && std::abs(gapTo(candidate + 1)) <= std::abs(gapTo(candidate))) ++candidate;
    if (candidate < open.size() && std::abs(gapTo(candidate)) <= kSteepestSlope) {
      reached.push_back(open[candidate++]);
    } else {
      reached.push_back(edges.size());
      edges.push_back({.axis = axis, .towardsLight = towardsLight});
    }
    edges[reached.back()].crossings.push_back({.darkPixel = at});
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.crossings.size() < kShortestEdge; });
  return edges;
}

void measureCrossings(const FramePair& frame, Edge& edge) {
  constexpr int kSlopeReach = 4;
  const int count = edge.crossings.size();
  for (int i = 0; i < count; ++i) {
    EdgeCrossing& crossing = edge.crossings[i];
    const int first = std::max(i - kSlopeReach, 0);
    const int last = std::min(i + kSlopeReach, count - 1);
    const int shift = edge.crossings[last].darkPixel[edge.axis] - edge.crossings[first].darkPixel[edge.axis];
    crossing.slope = static_cast<float>(shift) / (last - first);
    crossing.dark = FlankWalk(frame, crossing.darkPixel, -edge.towardsLight).measure();
    crossing.lit = FlankWalk(frame, crossing.darkPixel + edge.towardsLight, edge.towardsLight).measure();
  }
}

}  // namespace

std::vector<Edge> findEdges(const FramePair& frame) {
  std::array<std::vector<Edge>, kSideNeighbours.size()> facing;
  parallelFor(facing.size(), [&](size_t side) {
    const ivec2 step = kSideNeighbours[side];
    const int axis = step.x != 0 ? 0 : 1;
    PixelList darkPixels = findPixelsByRuns(frame.size(), [&](ivec2 at) {
      const Mask& exact = frame.truth.visibility;
      return flaggedFrom(frame, at, kScoredPixel) & flaggedFrom(frame, at + step, kScoredPixel) &
             (runFrom(exact, at) < 128) & (runFrom(exact, at + step) >= 128);
    });
    if (axis == 1) std::ranges::stable_sort(darkPixels, {}, [](ivec2 at) { return at.x; });
    facing[side] = chainCrossings(darkPixels, axis, step);
    for (Edge& edge : facing[side]) measureCrossings(frame, edge);
  });
  std::vector<Edge> edges;
  for (std::vector<Edge>& some : facing) std::ranges::move(some, std::back_inserter(edges));
  return edges;
}

}  // namespace shadowlab
