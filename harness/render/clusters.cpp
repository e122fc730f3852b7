#include "render/clusters.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.h"

namespace shadowlab {
namespace {

// Generous, so that flat-shaded meshes also fill their clusters.
constexpr size_t kClusterVertices = 255;
constexpr float kConeWeight = 0.5F;
// Growing clusters over the surface gives narrower cones, but takes ten times as long as halving space. Only a small
// mesh with many instances earns that back.
constexpr size_t kMostTrianglesToGrow = 32768;
constexpr size_t kFewestInstancesToGrow = 16;

// For each vertex, the first at the same place. Those of a deforming mesh that coincide at rest may part later.
std::vector<uint32_t> twinsOfVertices(const Mesh& mesh) {
  std::vector<uint32_t> twins(mesh.positions.size());
  std::iota(twins.begin(), twins.end(), 0);
  if (mesh.deforms) return twins;
  const size_t count = twins.size();
  twins.resize(divideRoundingUp<size_t>(count, 3) * 3);  // the library takes whole triangles
  meshopt_generateShadowIndexBuffer(twins.data(), twins.data(), twins.size(), mesh.positions.data(), count,
                                    sizeof(vec3), sizeof(vec3));
  return twins;
}

std::vector<uint32_t> remapped(std::vector<uint32_t> indices, const std::vector<uint32_t>& twins) {
  for (uint32_t& index : indices) index = twins[index];
  return indices;
}

Cluster boundCluster(const Mesh& mesh, std::span<const uint32_t> indices, size_t firstIndex) {
  Bounds box;
  for (const uint32_t index : indices) box.add(dvec3(mesh.positions[index]));
  const meshopt_Bounds cone = meshopt_computeClusterBounds(indices.data(), indices.size(), &mesh.positions[0].x,
                                                           mesh.positions.size(), sizeof(vec3));
  return {.centre = box.centre(),
          .firstIndex = static_cast<uint32_t>(firstIndex),
          .halfSize = 0.5 * box.size(),
          .indexCount = static_cast<uint32_t>(indices.size()),
          .coneAxis = {cone.cone_axis[0], cone.cone_axis[1], cone.cone_axis[2]},
          .coneCutoff = cone.cone_cutoff};
}

// Both ways fill `indices`, and each cluster's range of them.
ClusteredMesh growClusters(const Mesh& mesh, const std::vector<uint32_t>& indices) {
  std::vector<meshopt_Meshlet> meshlets(
      meshopt_buildMeshletsBound(indices.size(), kClusterVertices, kClusterTriangles));
  std::vector<uint32_t> vertices(meshlets.size() * kClusterVertices);
  std::vector<uint8_t> corners(meshlets.size() * kClusterTriangles * 3);
  meshlets.resize(meshopt_buildMeshlets(meshlets.data(), vertices.data(), corners.data(), indices.data(),
                                        indices.size(), &mesh.positions[0].x, mesh.positions.size(), sizeof(vec3),
                                        kClusterVertices, kClusterTriangles, kConeWeight));
  ClusteredMesh result;
  result.indices.reserve(indices.size());
  for (const meshopt_Meshlet& meshlet : meshlets) {
    result.clusters.push_back(
        {.firstIndex = static_cast<uint32_t>(result.indices.size()), .indexCount = meshlet.triangle_count * 3});
    for (uint32_t i = 0; i < meshlet.triangle_count * 3; ++i) {
      result.indices.push_back(vertices[meshlet.vertex_offset + corners[meshlet.triangle_offset + i]]);
    }
  }
  return result;
}

struct PlacedTriangle {
  vec3 place;
  uint32_t firstIndex;
};

// Orders triangles so that each run of kClusterTriangles is a cell of a k-d tree.
void orderByHalves(std::span<PlacedTriangle> triangles) {
  if (triangles.size() <= kClusterTriangles) {
    std::ranges::sort(triangles, {}, &PlacedTriangle::firstIndex);  // the author's order suits the vertex cache
    return;
  }
  Bounds box;  // of a sample
  for (size_t i = 0; i < triangles.size(); i += triangles.size() / 32 + 1) box.add(dvec3(triangles[i].place));
  const dvec3 size = box.size();
  const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  const size_t half = divideRoundingUp<size_t>(triangles.size(), size_t{2} * kClusterTriangles) * kClusterTriangles;
  std::ranges::nth_element(triangles, triangles.begin() + static_cast<ptrdiff_t>(half), {},
                           [axis](const PlacedTriangle& each) { return each.place[axis]; });
  const auto order = [&](size_t side) { orderByHalves(side == 0 ? triangles.first(half) : triangles.subspan(half)); };
  if (triangles.size() > kMostTrianglesToGrow) return parallelFor(2, order);
  order(0);
  order(1);
}

ClusteredMesh splitIntoClusters(const Mesh& mesh, const std::vector<uint32_t>& indices) {
  std::vector<PlacedTriangle> triangles;
  triangles.reserve(indices.size() / 3);
  for (uint32_t i = 0; i < indices.size(); i += 3) {
    triangles.push_back(
        {mesh.positions[indices[i]] + mesh.positions[indices[i + 1]] + mesh.positions[indices[i + 2]], i});
  }
  orderByHalves(triangles);
  ClusteredMesh result;
  result.indices.reserve(indices.size());
  for (size_t i = 0; i < triangles.size(); ++i) {
    if (i % kClusterTriangles == 0) result.clusters.push_back({.firstIndex = static_cast<uint32_t>(3 * i)});
    for (uint32_t corner = 0; corner < 3; ++corner) result.indices.push_back(indices[triangles[i].firstIndex + corner]);
    result.clusters.back().indexCount += 3;
  }
  return result;
}

ClusteredMesh clusterTriangles(const Mesh& mesh, const std::vector<uint32_t>& indices, size_t instances) {
  if (indices.empty()) return {};
  const bool grows = indices.size() <= 3 * kMostTrianglesToGrow && instances >= kFewestInstancesToGrow;
  ClusteredMesh result;
  std::vector<uint32_t> twins;
  inParallel({[&] { result = grows ? growClusters(mesh, indices) : splitIntoClusters(mesh, indices); },
              [&] { twins = twinsOfVertices(mesh); }});
  parallelFor(result.clusters.size(), [&](size_t i) {
    Cluster& cluster = result.clusters[i];
    cluster = boundCluster(mesh, std::span(result.indices).subspan(cluster.firstIndex, cluster.indexCount),
                           cluster.firstIndex);
  });
  result.positionIndices = remapped(result.indices, twins);
  return result;
}

}  // namespace

ClusteredMesh clusterMesh(const Mesh& mesh, size_t instances) {
  return clusterTriangles(mesh, mesh.indices, instances);
}

std::vector<ClusteredMesh> simplifyMesh(const Mesh& mesh, size_t instances) {
  constexpr size_t kFewestIndices = 96;
  std::vector<ClusteredMesh> levels;
  if (mesh.deforms || mesh.indices.size() <= kFewestIndices) return levels;
  const std::vector<uint32_t> merged = remapped(mesh.indices, twinsOfVertices(mesh));
  const float* positions = &mesh.positions[0].x;
  const float scale = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(vec3));
  for (size_t count = merged.size(); count > kFewestIndices;) {
    std::vector<uint32_t> indices(merged.size());
    float error = 0;
    indices.resize(meshopt_simplify(indices.data(), merged.data(), merged.size(), positions, mesh.positions.size(),
                                    sizeof(vec3), count / 12 * 3, 1.0F, 0, &error));
    if (indices.empty() || indices.size() > count * 3 / 4) break;
    count = indices.size();
    levels.push_back(clusterTriangles(mesh, indices, instances));
    levels.back().error = error * scale;
  }
  return levels;
}

}  // namespace shadowlab
