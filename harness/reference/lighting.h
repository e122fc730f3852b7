#pragma once

#include <limits>
#include <utility>

#include "scene/light.h"

namespace shadowlab {

// The way from a point to a light.
struct LightPath {
  vec3 direction{0, 1, 0};
  float length = 0;
  bool reached = true;  // the point is within a lamp's range and cone
};

// A light as seen from points relative to an origin.
class Lighting {
 public:
  Lighting() = default;
  Lighting(const Light& light, const dvec3& origin);

  bool isSun() const { return sun_; }
  bool hasSize() const { return size_ > 0; }
  LightPath pathFrom(const vec3& point) const {
    return sun_ ? LightPath{toSun_, std::numeric_limits<float>::max()} : pathToLamp(point);
  }
  // Of the angle between the path and the light's rim.
  float tangentAlong(const LightPath& central) const;

 private:
  LightPath pathToLamp(const vec3& point) const;

  bool sun_ = true;
  vec3 toSun_{0, 1, 0};
  vec3 position_{0};
  vec3 axis_{0};
  float leastCosine_ = -1;
  float range_ = 0;
  float size_ = 0;  // a sun's tangent of half its angle, or a lamp's radius
};

// Two unit vectors at right angles to each other and to the unit vector `axis`.
std::pair<vec3, vec3> perpendicularsOf(const vec3& axis);

// Point `index` of `count` that cover the unit disc evenly.
vec2 discPoint(int index, int count);

}  // namespace shadowlab
