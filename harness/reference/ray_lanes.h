#pragma once

#include "base/lanes.h"
#include "reference/ray_scene.h"

namespace shadowlab {

// Sets the rays of a packet from `first` on.
inline void storeRays(const Vectors& origins, const Vectors& directions, Floats from, Floats to, RayPacket& rays,
                      int first) {
  const auto store = [&](const Vectors& vectors, std::array<PerRay<float>, 3>& axes) {
    storeLanes(&axes[0][first], vectors.x);
    storeLanes(&axes[1][first], vectors.y);
    storeLanes(&axes[2][first], vectors.z);
  };
  store(origins, rays.origin);
  store(directions, rays.direction);
  storeLanes(&rays.from[first], from);
  storeLanes(&rays.to[first], to);
}

}  // namespace shadowlab
