#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/mesh.h"

namespace shadowlab {

inline constexpr uint32_t kClusterTriangles = 128;

// A run of neighbouring triangles, culled as one. In mesh space, and laid out as shaders/raster/records.glsl reads it.
struct Cluster {
  vec3 centre{0};
  uint32_t firstIndex = 0;
  vec3 halfSize{0};
  uint32_t indexCount = 0;
  // Every triangle faces away from a ray whose unit direction d has dot(d, coneAxis) > coneCutoff.
  vec3 coneAxis{0};
  float coneCutoff = 1;
};

struct ClusteredMesh {
  std::vector<uint32_t> indices;          // cluster by cluster
  std::vector<uint32_t> positionIndices;  // the same triangles, with vertices that differ only in attributes merged
  std::vector<Cluster> clusters;
  float error = 0;  // how far it strays from the mesh, in mesh units
};

ClusteredMesh clusterMesh(const Mesh& mesh, size_t instances);

// Ever coarser versions, each with about a quarter of the triangles of the last. None for a mesh that deforms.
std::vector<ClusteredMesh> simplifyMesh(const Mesh& mesh, size_t instances);

}  // namespace shadowlab
