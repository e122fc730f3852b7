#include "reference/lighting.h"

#include <algorithm>
#include <cmath>

namespace shadowlab {

Lighting::Lighting(const Light& light, const dvec3& origin)
    : sun_(light.type == LightType::Sun),
      toSun_(light.toSun),
      position_(light.position - origin),
      axis_(light.axis),
      leastCosine_(light.type == LightType::Spot ? std::cos(glm::radians(light.halfAngleDegrees)) : -2),
      range_(light.range),
      size_(sun_ ? std::tan(0.5 * glm::radians(light.angularDegrees)) : light.radius) {}

LightPath Lighting::pathToLamp(const vec3& point) const {
  const float length = glm::distance(position_, point);
  if (length == 0) return {.reached = false};
  const vec3 direction = (position_ - point) / length;
  return {direction, length, length <= range_ && -glm::dot(direction, axis_) >= leastCosine_};
}

float Lighting::tangentAlong(const LightPath& central) const {
  // A sphere fills a slightly wider cone than a disc of its radius does.
  const float sine = sun_ ? 0 : std::min(size_ / central.length, 0.99F);
  return sun_ ? size_ : sine / std::sqrt(1 - sine * sine);
}

std::pair<vec3, vec3> perpendicularsOf(const vec3& axis) {
  const vec3 u = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return {u, glm::cross(axis, u)};
}

vec2 discPoint(int index, int count) {
  constexpr float kGoldenAngle = 2.39996323F;
  const float angle = kGoldenAngle * index;
  return std::sqrt((index + 0.5F) / count) * vec2(std::cos(angle), std::sin(angle));
}

}  // namespace shadowlab
