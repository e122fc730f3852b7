#include "analysis/evidence/motion.h"

namespace shadowlab {
namespace {

bool shinesAlike(const Light& a, const Light& b) {
  if (a.type == LightType::Sun) return a.toSun == b.toSun && a.angularDegrees == b.angularDegrees;
  return a.position == b.position && a.axis == b.axis && a.radius == b.radius &&
         a.halfAngleDegrees == b.halfAngleDegrees;
}

}  // namespace

Motion::Motion(const FramePair& before, const FramePair& now)
    : before_(before),
      now_(now),
      originShift_(now.truth.grid.origin - before.truth.grid.origin),
      cameraStill_(now.truth.camera == before.truth.camera),
      lightMoved_(!shinesAlike(before.truth.light, now.truth.light)) {
  for (const auto& [instance, placement] : now.truth.animated) {
    if (before.truth.animated.at(instance) == placement) continue;
    if (instance >= moved_.size()) moved_.resize(instance + 1);
    moved_[instance] = true;
  }
}

std::optional<vec2> Motion::placeBefore(ivec2 at) const {
  if (!now_.scored(at)) return std::nullopt;
  if (cameraStill_ && !anyInstanceMoved()) return before_.scored(at) ? std::optional(vec2(at)) : std::nullopt;
  const TruthPixel& pixel = now_.pixel(at);
  if (moved(pixel.instance)) return std::nullopt;
  if (cameraStill_) {
    return before_.scored(at) && before_.pixel(at).instance == pixel.instance ? std::optional(vec2(at)) : std::nullopt;
  }
  const vec3 point = now_.truth.positionAt(at) + originShift_;
  if (!before_.pixelShowing(point, pixel.normal())) return std::nullopt;
  const vec2 place = before_.truth.grid.pixelOf(point);
  const ivec2 corner(glm::floor(place));
  const bool scored = before_.scored(corner) && before_.scored(corner + 1) && before_.scored(corner + ivec2(1, 0)) &&
                      before_.scored(corner + ivec2(0, 1));
  return scored && !moved(before_.pixel(corner).instance) ? std::optional(place) : std::nullopt;
}

float Motion::shownBefore(vec2 place) const {
  const ivec2 corner(place);
  if (cameraStill_) return before_.shown(corner);
  const vec2 weight = place - vec2(corner);
  const auto row = [&](int dy) {
    return glm::mix<float>(before_.shown(corner + ivec2(0, dy)), before_.shown(corner + ivec2(1, dy)), weight.x);
  };
  return glm::mix(row(0), row(1), weight.y);
}

std::optional<vec3> Motion::shadowShift(ivec2 at, const Receiver& receiver) const {
  const TruthPixel& pixel = now_.pixel(at);
  if (pixel.blocker == kNoInstance) return std::nullopt;
  const vec3 toBlocker = receiver.light.direction * pixel.blockerDistance;
  vec3 blockerShift(0);
  if (moved(pixel.blocker)) {
    const Placement& was = before_.truth.animated.at(pixel.blocker);
    const Placement& is = now_.truth.animated.at(pixel.blocker);
    if (was.poseRevision != is.poseRevision || !was.state.castsShadow()) return std::nullopt;
    const dvec3 world = now_.truth.grid.origin + dvec3(receiver.point + toBlocker);
    blockerShift = world - transformPoint(was.state.worldFromMesh * glm::inverse(is.state.worldFromMesh), world);
  }
  const vec3 blockerWas = toBlocker - blockerShift;  // from the receiver's point
  const vec3 toLightWas = before_.truth.lighting.pathFrom(receiver.point + blockerWas + originShift_).direction;
  const float cosine = glm::dot(receiver.normal, toLightWas);
  if (!(cosine > kLeastScoredCosine)) return std::nullopt;
  return toLightWas * (glm::dot(receiver.normal, blockerWas) / cosine) - blockerWas;
}

float Motion::lightTurn(const Receiver& receiver) const {
  if (!lightMoved_) return 0;
  const float beamTurn = glm::distance(before_.truth.light.axis, now_.truth.light.axis);
  return beamTurn + glm::distance(before_.truth.lighting.pathFrom(receiver.point + originShift_).direction,
                                  receiver.light.direction);
}

}  // namespace shadowlab
