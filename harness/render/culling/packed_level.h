#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/clusters.h"

namespace shadowlab {

inline constexpr uint32_t kPackTriangles = 8;

// Consecutive triangles in mesh space, a coordinate to an array so that all are worked on at once.
struct alignas(32) TrianglePack {
  std::array<std::array<std::array<float, kPackTriangles>, 3>, 3> coordinates{};  // by corner, then axis
};

inline uint32_t packsFor(uint32_t indexCount) { return divideRoundingUp(indexCount, 3 * kPackTriangles); }

// A level of a mesh as the CPU culls it.
struct PackedLevel {
  std::vector<uint32_t> indices;  // its part of the device's index buffers
  std::vector<uint32_t> positionIndices;
  std::vector<TrianglePack> packs;  // each cluster starts a new one; empty when the pose has changed
  vec3 extent{0};                   // the greatest size of each coordinate

  // Fills `packs` and `extent`. `positions` are the vertices from `firstVertex` on.
  void pack(std::span<const Cluster> clusters, std::span<const vec3> positions, uint32_t firstVertex);
};

}  // namespace shadowlab
