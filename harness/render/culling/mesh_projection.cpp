#include "render/culling/mesh_projection.h"

#include <cmath>

namespace shadowlab {

MeshProjection::MeshProjection(const DrawInstance& instance, const vec3& extent, const CulledView& view,
                               int subPixelBits)
    : nearDepth(view.nearDepth), hides(view.nearestWins && instance.alphaCutoff == 0) {
  constexpr float kRelativeError = 4 * std::numeric_limits<float>::epsilon();
  const auto& [x, y, z] = instance.localFromMesh;
  const vec2 half = 0.5F * vec2(view.size);
  const mat4 clip = glm::transpose(view.clipFromLocal);
  rows = mat4(x, y, z, vec4(0, 0, 0, 1)) * mat4(half.x * clip[0] + (half.x - 0.5F) * clip[3],
                                                half.y * clip[1] + (half.y - 0.5F) * clip[3], clip[2], clip[3]);

  const vec4 localSize = vec4(extent, 1) * mat4(glm::abs(x), glm::abs(y), glm::abs(z), vec4(0, 0, 0, 1));
  const vec4 clipSize = localSize * mat4(glm::abs(clip[0]), glm::abs(clip[1]), glm::abs(clip[2]), glm::abs(clip[3]));
  rounding = kRelativeError * vec4(half * (vec2(clipSize) + clipSize.w), clipSize.z, clipSize.w);
  snapping = std::ldexp(0.5F, -subPixelBits);
}

std::optional<SampleBox> MeshProjection::boxOf(const Cluster& cluster, const Rect& scissor) const {
  const auto reachOf = [&](const vec4& row) { return glm::dot(glm::abs(vec3(row)), cluster.halfSize); };
  const vec4 centre = vec4(cluster.centre, 1) * rows;
  const float wReach = reachOf(rows[3]) + rounding.w;
  if (centre.w + wReach <= 0) return std::nullopt;
  vec2 first(scissor.x, scissor.y);
  vec2 last = first + vec2(scissor.width - 1, scissor.height - 1);
  const float nearestW = centre.w - wReach;
  if (!(nearestW > 0)) return SampleBox{first, last, -INFINITY};

  const vec3 middle = vec3(centre) / centre.w;
  vec3 reach;
  for (int i = 0; i < 3; ++i) {
    reach[i] = (reachOf(rows[i] - middle[i] * rows[3]) + rounding[i] + std::abs(middle[i]) * rounding.w) / nearestW;
  }
  first = glm::max(first, glm::ceil(vec2(middle - reach) - snapping));
  last = glm::min(last, glm::floor(vec2(middle + reach) + snapping));
  if (first.x > last.x || first.y > last.y) return std::nullopt;
  return SampleBox{first, last, middle.z - reach.z};
}

}  // namespace shadowlab
