#pragma once

#include <array>

#include "reference/ray_scene.h"

namespace shadowlab {

// A triangle in double precision, relative to an origin. It puts a hit, found in floats, back on the surface.
struct Facet {
  uint32_t instance = kNoInstance;
  uint32_t triangle = 0;
  dvec3 normal{0};                      // zero if the triangle has no area
  double offset = 0;                    // the plane is dot(normal, point) = offset
  float roundOff = 0;                   // metres along the normal by which a float ray may misplace it
  std::array<vec3, 3> cornerNormals{};  // on the side of `normal`; not of unit length

  Facet() = default;
  Facet(const Geometry& geometry, const SceneState& state, const RayHit& hit, const dvec3& origin);

  bool holds(const RayHit& hit) const { return hit.instance == instance && hit.triangle == triangle; }
};

}  // namespace shadowlab
