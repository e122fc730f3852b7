#pragma once

#include "reference/truth.h"

namespace shadowlab {

inline constexpr float kShortOfLamp = 0.9999F;  // of a ray's length, as a lamp may lie on a surface
inline constexpr float kLeastRayCosine = 1e-3F;

// The steps of Tracer::trace, in order.

// Finds each pixel's surface and, if `light` is given, whether it sees the light's centre.
void traceSurfaces(const Geometry& geometry, const SceneState& state, const Light* light, Truth& truth);

// Gives fractional visibility to the pixels that see a part of a light with a size.
void tracePenumbrae(const SceneState& state, Truth& truth);

// Finds silhouettes and creases, and from them the scored pixels.
void markScoredPixels(Truth& truth);

}  // namespace shadowlab
