#include "analysis/evidence/contacts.h"

#include <cmath>

#include "analysis/evidence/regions.h"

namespace shadowlab {
namespace {

constexpr int kResumedLevel = 50;
constexpr float kWidestGap = 0.25F;  // of the distance from the camera; more is a missing shadow
constexpr size_t kMostGaps = 5000;

bool inTrueShadow(const FramePair& frame, ivec2 at) {
  return frame.exposed(at) && frame.exact(at) < 128 && frame.pixel(at).blocker != kNoInstance;
}

// A lit pixel in a true shadow, with a dark one beside it that is farther from the same blocker.
bool shadowResumesBeside(const FramePair& frame, ivec2 at) {
  if (frame.exact(at) >= 128 || frame.shown(at) <= kResumedLevel) return false;
  return std::ranges::any_of(kSideNeighbours, [&](ivec2 step) {
    const ivec2 beside = at + step;
    return frame.contains(beside) && frame.shown(beside) <= kResumedLevel && inTrueShadow(frame, beside) &&
           inTrueShadow(frame, at) && frame.pixel(beside).blocker == frame.pixel(at).blocker &&
           frame.pixel(beside).blockerDistance > frame.pixel(at).blockerDistance;
  });
}

class GapTracer {
 public:
  GapTracer(const FramePair& frame, ivec2 at)
      : frame_(frame),
        at_(at),
        receiver_(frame.receiverAt(at)),
        blockerDistance_(frame.pixel(at).blockerDistance),
        away_(receiver_.normal * receiver_.cosine() - receiver_.light.direction) {}

  std::optional<ContactGap> trace(const EdgeTolerance& tolerance) {
    if (glm::length(away_) < 0.02F) return std::nullopt;  // with the light overhead, no shadow lies beside a foot
    away_ = glm::normalize(away_);
    const std::optional<float> foot = distanceToFoot();
    if (!foot || *foot > kWidestGap * frame_.viewDistance(at_)) return std::nullopt;
    const float beyond = 2 * metresPerPixelAway() + 0.4F * *foot;
    if (!deepInShadow(*foot, tolerance.at(receiver_))) return std::nullopt;

    ContactGap gap = gatherLight(*foot, beyond);
    if (gap.lit.empty() || anotherShadowBegins(*foot)) return std::nullopt;
    // A hairline thinner than a pixel is hit by some pixel centres only, on average halfway across.
    gap.metres = std::min(gap.metres, 2 * *foot);
    gap.pixels = gap.metres * std::min(1 / metresPerPixelAway(), pixelsFromFoot() / *foot);
    return gap;
  }

 private:
  vec3 pointAway(float metres) const { return receiver_.point + away_ * metres; }

  float metresPerPixelAway() const {
    const float step = receiver_.pixelMetres;
    return step / std::max(glm::distance(frame_.truth.grid.pixelOf(pointAway(step)), vec2(at_)), 0.02F);
  }

  // Runs just above the receiver towards the light. A caster that floats is passed beneath.
  Ray skim(const vec3& offset, float length) const {
    const vec3 lift = receiver_.normal * (0.1F * blockerDistance_ * receiver_.cosine());
    return {frame_.truth.originInRays + receiver_.point + offset + lift, -away_, 0, length};
  }

  std::optional<float> distanceToFoot() const {
    const RayHit hit = frame_.truth.rays->nearest(skim(vec3(0), 2 * blockerDistance_), RayTargets::Casters);
    // Rising ground, or a neighbour, may stand much nearer than whatever casts this shadow.
    const float ifUpright = -blockerDistance_ * glm::dot(away_, receiver_.light.direction);
    const float least = (hit.instance == frame_.pixel(at_).blocker ? 0.15F : 0.5F) * ifUpright;
    return hit && hit.distance > least ? std::optional(hit.distance) : std::nullopt;
  }

  // False where light could have come round the caster's side or over its top, as any filter lets it.
  bool deepInShadow(float foot, float tolerance) const {
    const vec3 side = glm::cross(receiver_.normal, away_);
    // The gap is read from whole pixels, whose centres lie up to half a pixel to the side.
    const float halfPixel =
        0.5F * (std::abs(glm::dot(receiver_.perPixel[0], side)) + std::abs(glm::dot(receiver_.perPixel[1], side)));
    const vec3 sideways = side * std::max(0.75F * tolerance, halfPixel);
    const vec3 onwards = away_ * (0.75F * tolerance / receiver_.cosine());
    RayPacket rays;
    int count = 0;
    for (const vec3& point : {pointAway(-0.5F * foot), receiver_.point + 0.5F * onwards, receiver_.point + onwards}) {
      rays.set(count++, frame_.probe(receiver_, point));
    }
    // The foot may run obliquely, so the points to the sides are taken some way out from it. Other shadows may cover
    // those, so the foot itself must go on to both sides too, with no slot in it.
    const float slack = 3 * glm::length(sideways);
    for (const float share : {-1.0F, -0.65F, -0.3F, 0.3F, 0.65F, 1.0F}) {
      rays.set(count++, frame_.probe(receiver_, receiver_.point + onwards + share * sideways));
      rays.set(count++, skim(share * sideways + away_ * slack, 1.2F * foot + 2 * slack));
    }
    return frame_.truth.rays->blocked(rays) == (1U << count) - 1;
  }

  // A dropped caster's shadow also seems to resume where it runs into that of another.
  bool anotherShadowBegins(float foot) const {
    return frame_.outermostBlocker(receiver_, pointAway(-0.5F * foot)) !=
           frame_.outermostBlocker(receiver_, pointAway(metresPerPixelAway()));
  }

  // Sums the mask from the resumed shadow back to the foot. What is hidden is taken to be as the last part in sight.
  ContactGap gatherLight(float foot, float beyond) const {
    const int steps = std::clamp(static_cast<int>(3 * (foot + beyond) / metresPerPixelAway()), 8, 96);
    const float stride = (foot + beyond) / steps;
    ContactGap gap{.at = at_, .blockerDistance = blockerDistance_};
    float brightest = 0;
    for (int i = 0; i < steps; ++i) {
      const float place = beyond - (i + 0.5F) * stride;
      const auto pixel = frame_.pixelShowing(pointAway(place), receiver_.normal);
      if (pixel && inTrueShadow(frame_, *pixel)) {
        gap.brightness = frame_.shown(*pixel) / 255.0F;
        const bool lit = frame_.shown(*pixel) > kResumedLevel;
        if (lit && (gap.lit.empty() || gap.lit.back() != *pixel)) gap.lit.push_back(*pixel);
      }
      if (place < 0) brightest = std::max(brightest, gap.brightness);
      gap.metres += gap.brightness * stride;
    }
    if (gap.brightness < 0.6F * brightest) gap.lit.clear();  // the light does not reach back to the foot
    gap.brightness = brightest;
    return gap;
  }

  // The blocker's distance falls to nothing at the foot; its gradient on screen says how many pixels off that is.
  float pixelsFromFoot() const {
    vec2 gradient(0);
    for (int axis = 0; axis < 2; ++axis) {
      std::optional<float> gentlest;
      for (const ivec2 step : {kSideNeighbours[2 * axis], kSideNeighbours[2 * axis + 1]}) {
        if (!inTrueShadow(frame_, at_ + step)) continue;
        const float change = std::abs(frame_.pixel(at_ + step).blockerDistance - blockerDistance_);
        gentlest = std::min(gentlest.value_or(change), change);
      }
      gradient[axis] = gentlest.value_or(blockerDistance_);
    }
    return blockerDistance_ / std::max(glm::length(gradient), 1e-3F * blockerDistance_);
  }

  const FramePair& frame_;
  ivec2 at_;
  Receiver receiver_;
  float blockerDistance_;
  vec3 away_;  // along the receiver, from the light
};

}  // namespace

std::vector<ContactGap> findContactGaps(const FramePair& frame, const EdgeTolerance& tolerance) {
  PixelList places = filtered(frame.differing, [&](ivec2 at) { return shadowResumesBeside(frame, at); });
  // Foliage offers places by the ten thousand; those near their blockers are the ones that can be contacts.
  if (places.size() > kMostGaps) {
    const auto nearness = [&](ivec2 at) { return frame.pixel(at).blockerDistance / frame.viewDistance(at); };
    const float farthest = quantileOf(places, static_cast<float>(kMostGaps) / places.size(), nearness);
    std::erase_if(places, [&](ivec2 at) { return nearness(at) > farthest; });
  }
  std::vector<std::optional<ContactGap>> traced(places.size());
  parallelFor(places.size(), [&](size_t i) { traced[i] = GapTracer(frame, places[i]).trace(tolerance); });
  std::vector<ContactGap> gaps;
  for (std::optional<ContactGap>& gap : traced) {
    if (gap) gaps.push_back(std::move(*gap));
  }
  return gaps;
}

}  // namespace shadowlab
