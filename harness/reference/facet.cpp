#include "reference/facet.h"

namespace shadowlab {

Facet::Facet(const Geometry& geometry, const SceneState& state, const RayHit& hit, const dvec3& origin)
    : instance(hit.instance), triangle(hit.triangle) {
  const uint32_t meshIndex = geometry.instances[instance].mesh;
  const Mesh& mesh = geometry.meshes[meshIndex];
  const std::span<const vec3> positions = positionsOf(geometry, state, meshIndex);
  const uint32_t* corners = &mesh.indices[3 * size_t{triangle}];
  const dmat4& worldFromMesh = state.instances[instance].worldFromMesh;
  const dmat3 linear(worldFromMesh);
  const dvec3 shift = dvec3(worldFromMesh[3]) - origin;

  const dvec3 a(positions[corners[0]]);
  const dvec3 b(positions[corners[1]]);
  const dvec3 c(positions[corners[2]]);
  const dvec3 area = glm::cross(linear * (b - a), linear * (c - a));
  if (const double length = glm::length(area); length > 0) normal = area * (1 / length);
  offset = glm::dot(normal, linear * a + shift);
  cornerNormals.fill(normal);

  // Bounded axis by axis, so that a vast level ground stays exact.
  constexpr double kRelativeError = 8 * std::numeric_limits<float>::epsilon();
  const dvec3 extent = glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c)));
  const dvec3 magnitude =
      glm::abs(linear[0]) * extent.x + glm::abs(linear[1]) * extent.y + glm::abs(linear[2]) * extent.z;
  roundOff = kRelativeError * glm::dot(glm::abs(normal), magnitude + glm::abs(shift));

  const std::vector<vec3>& normals = mesh.deforms ? state.poses[meshIndex].normals : mesh.normals;
  if (normals.empty()) return;
  if (normals[corners[0]] == normals[corners[1]] && normals[corners[0]] == normals[corners[2]]) return;
  // The cofactors turn normals as the inverse transpose does, and exist for any matrix.
  const mat3 turn(
      dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]), glm::cross(linear[0], linear[1])));
  const std::array<vec3, 3> smooth = {turn * normals[corners[0]], turn * normals[corners[1]],
                                      turn * normals[corners[2]]};
  const float agreement = glm::dot(smooth[0] + smooth[1] + smooth[2], vec3(normal));
  if (!(std::abs(agreement) > 0)) return;  // a normal is zero or not a number
  for (int i = 0; i < 3; ++i) cornerNormals[i] = agreement < 0 ? -smooth[i] : smooth[i];
}

}  // namespace shadowlab
