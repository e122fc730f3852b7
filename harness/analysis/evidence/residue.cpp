#include "analysis/evidence/residue.h"

#include <cmath>
#include <unordered_map>

#include "analysis/evidence/regions.h"

namespace shadowlab {
namespace {

enum class Suspicion : uint8_t { None, TooDark, TooLight };

constexpr size_t kMostProbes = 6000;  // packets of rays a frame; beyond that, neighbouring pixels share one

constexpr int kLooks = 8;

Suspicion suspicionOf(int shown, int exact) {
  // A hard shadow, or any other guess at a true penumbra, is measured but is no fault.
  const bool penumbra = exact > 0 && exact < 255;
  constexpr int kContradiction = 200;
  if (exact - shown > (penumbra ? kContradiction : kFaintestDarkening)) return Suspicion::TooDark;
  if (shown - exact > (penumbra ? kContradiction : kFaintestLeak)) return Suspicion::TooLight;
  return Suspicion::None;
}

// The casters whose shadows are nearly all fully lit, wherever no other caster stands in for them.
std::vector<bool> findVanishedShadows(const FramePair& frame, size_t instanceCount) {
  constexpr size_t kWitnesses = 12;
  struct Shadow {
    int lit = 0;
    PixelList dark;
  };
  std::vector<Shadow> shadows(instanceCount);
  for (const ivec2 at : frame.umbra) {
    if (frame.shown(at) >= kFullyLit && frame.pixel(at).blocker != kNoInstance) ++shadows[frame.pixel(at).blocker].lit;
  }
  for (const ivec2 at : frame.umbra) {
    const uint32_t blocker = frame.pixel(at).blocker;
    if (blocker == kNoInstance || frame.shown(at) >= kFullyLit) continue;
    // With this many, the shadow is there.
    Shadow& shadow = shadows[blocker];
    if (std::ssize(shadow.dark) < 4 * shadow.lit) shadow.dark.push_back(at);
  }
  const auto alone = [&](ivec2 at) {
    const Receiver receiver = frame.receiverAt(at);
    return frame.outermostBlocker(receiver, receiver.point) == frame.pixel(at).blocker;
  };
  std::vector<bool> vanished(instanceCount);
  for (size_t i = 0; i < instanceCount; ++i) {
    const Shadow& shadow = shadows[i];
    const float dark = shadow.dark.size();
    const bool worthRays = shadow.lit >= static_cast<int>(kWitnesses) && 4 * shadow.lit > dark;
    vanished[i] = shadow.lit > 3 * dark ||
                  (worthRays && shadow.lit > 3 * dark * shareOf(thinOut(shadow.dark, kWitnesses), alone));
  }
  return vanished;
}

class ResidueSearch {
 public:
  ResidueSearch(const FramePair& frame, const EdgeTolerance& tolerance, size_t instanceCount)
      : frame_(frame), tolerance_(tolerance), suspicion_(frame.size()) {
    residue_.vanished = findVanishedShadows(frame, instanceCount);
    suspects_ = filtered(frame.differing, [&](ivec2 at) {
      if (!frame.scored(at)) return false;
      return (suspicion(at) = suspicionOf(frame.shown(at), frame.exact(at))) != Suspicion::None;
    });
  }

  Residue run() {
    excuseBesideVisibleEdges();
    std::erase_if(suspects_, [&](ivec2 at) { return suspicion(at) == Suspicion::None || besideSilhouette(at); });
    for (const Suspicion kind : {Suspicion::TooDark, Suspicion::TooLight}) {
      PixelList& pixels = kind == Suspicion::TooDark ? residue_.tooDark : residue_.tooLight;
      std::ranges::copy_if(suspects_, std::back_inserter(pixels), [&](ivec2 at) { return suspicion(at) == kind; });
      excuseBesideHiddenEdges(pixels);
    }
    excuseBesidePinholes(residue_.tooLight);
    return std::move(residue_);
  }

 private:
  struct Excused {
    ivec2 at;
    Suspicion kind;
    vec3 edge;  // the point whose light or shade has spread here
  };

  Suspicion& suspicion(ivec2 at) { return suspicion_.at(at.x, at.y); }

  // Such a shadow has no edge in the mask to be misplaced, however few pixels thick it is.
  bool ofVanishedShadow(ivec2 at) const {
    const uint32_t blocker = frame_.pixel(at).blocker;
    return blocker != kNoInstance && residue_.vanished[blocker];
  }

  // Antialiasing, and hairlines at contacts, reach a little farther than the pixels that are not scored.
  bool besideSilhouette(ivec2 at) const {
    return std::ranges::any_of(kSideNeighbours,
                               [&](ivec2 step) { return frame_.contains(at + step) && !frame_.scored(at + step); }) &&
           !ofVanishedShadow(at);
  }

  float reachAt(ivec2 at, const Receiver& receiver) const {
    if (frame_.shown(at) >= kFullyLit && ofVanishedShadow(at)) return tolerance_.lostDetail(receiver);
    return tolerance_.at(receiver, std::abs(frame_.shown(at) - frame_.exact(at)) / 255.0F);
  }

  std::optional<ivec2> oppositeNeighbour(ivec2 at, Suspicion kind) const {
    for (const ivec2 step : kAllNeighbours) {
      const ivec2 beside = at + step;
      if (!frame_.contains(beside)) continue;
      const int exact = frame_.exact(beside);
      if ((kind == Suspicion::TooDark ? exact < 255 : exact > 0) && frame_.pixel(beside).instance != kNoInstance) {
        return beside;
      }
    }
    return std::nullopt;
  }

  // Floods outwards from the edges on screen, which is far cheaper than rays and settles most pixels.
  void excuseBesideVisibleEdges() {
    std::vector<Excused> queue;
    for (const ivec2 at : suspects_) {
      const auto opposite = oppositeNeighbour(at, suspicion(at));
      if (!opposite || ofVanishedShadow(at)) continue;
      queue.push_back({at, std::exchange(suspicion(at), Suspicion::None), frame_.truth.positionAt(*opposite)});
    }
    for (size_t next = 0; next < queue.size(); ++next) {
      const Excused from = queue[next];
      for (const ivec2 step : kSideNeighbours) {
        const ivec2 at = from.at + step;
        if (!frame_.contains(at) || suspicion(at) != from.kind) continue;
        const Receiver receiver = frame_.receiverAt(at);
        if (glm::length(receiver.acrossLight(receiver.point - from.edge)) > reachAt(at, receiver)) continue;
        queue.push_back({at, std::exchange(suspicion(at), Suspicion::None), from.edge});
      }
    }
  }

  // Looks around the pixel as a filter would, past silhouettes and between pixels. Each `look` tries other places.
  bool nearAnyEdge(ivec2 at, int look) const {
    static const auto kPattern = [] {
      std::array<vec2, size_t{kLooks} * kPacketSize> points;
      for (int i = 0; i < std::ssize(points); ++i) {
        const vec2 first = discPoint(i, kPacketSize);
        points[i] = i < kPacketSize / 2 ? first
                    : i < kPacketSize   ? glm::normalize(first)
                                        : discPoint(i - kPacketSize, (kLooks - 1) * kPacketSize);
      }
      return points;
    }();
    const Receiver receiver = frame_.receiverAt(at);
    const auto [u, v] = perpendicularsOf(receiver.light.direction);
    const float reach = reachAt(at, receiver);
    RayPacket rays;
    for (int i = 0; i < kPacketSize; ++i) {
      const vec2 offset = reach * kPattern[look * kPacketSize + i];
      const vec3 across = offset.x * u + offset.y * v;
      // Where the plane falls away from the light, a map may still compare at the pixel's own depth.
      const bool level = look > 0 && glm::dot(across, receiver.normal) > 0;
      rays.set(i, frame_.probe(receiver, level ? receiver.point + across : receiver.projected(across)));
    }
    const HitPacket hits = frame_.truth.rays->nearest(rays, RayTargets::Casters);
    if (frame_.shown(at) > frame_.exact(at)) return std::ranges::count(hits.instance, kNoInstance) > 0;

    // A receiver that curves gently upwards covers its own plane. That is no shadow, and a map that shows one has acne.
    constexpr float kGentleRise = 0.15F;
    for (int i = 0; i < kPacketSize; ++i) {
      const float along = glm::distance(rays.originOf(i), frame_.truth.originInRays + receiver.point);
      const bool itself =
          hits[i].instance == frame_.pixel(at).instance && hits[i].distance * receiver.cosine() < kGentleRise * along;
      if (hits[i] && !itself) return true;
    }
    return false;
  }

  // One texel that meets a pinhole in foliage spreads it. If few pixels are left, that is searched for.
  void excuseBesidePinholes(PixelList& pixels) const {
    if (pixels.size() * kLooks > 2 * kMostProbes) return;
    std::vector<uint8_t> excused(pixels.size());
    parallelFor(pixels.size(), [&](size_t i) {
      for (int look = 1; look < kLooks && !excused[i]; ++look) excused[i] = nearAnyEdge(pixels[i], look);
    });
    size_t next = 0;
    pixels = filtered(pixels, [&](ivec2 /*at*/) { return !excused[next++]; });
  }

  void excuseBesideHiddenEdges(PixelList& pixels) const {
    const int cellSide = 1 + static_cast<int>(std::sqrt(static_cast<double>(pixels.size()) / kMostProbes));
    const auto cellOf = [&](ivec2 at) { return at.y / cellSide * frame_.size().x + at.x / cellSide; };
    std::unordered_map<int, size_t> probeOfCell;
    PixelList probed;
    for (const ivec2 at : pixels) {
      if (probeOfCell.try_emplace(cellOf(at), probed.size()).second) probed.push_back(at);
    }
    std::vector<uint8_t> excused(probed.size());
    parallelFor(probed.size(), [&](size_t i) { excused[i] = nearAnyEdge(probed[i], 0); });
    std::erase_if(pixels, [&](ivec2 at) { return excused[probeOfCell[cellOf(at)]]; });
  }

  const FramePair& frame_;
  const EdgeTolerance& tolerance_;
  Image<Suspicion> suspicion_;
  PixelList suspects_;
  Residue residue_;
};

}  // namespace

Residue findResidue(const FramePair& frame, const EdgeTolerance& tolerance, size_t instanceCount) {
  return ResidueSearch(frame, tolerance, instanceCount).run();
}

}  // namespace shadowlab
