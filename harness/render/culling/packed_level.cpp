#include "render/culling/packed_level.h"

#include "base/parallel.h"

namespace shadowlab {

void PackedLevel::pack(std::span<const Cluster> clusters, std::span<const vec3> positions, uint32_t firstVertex) {
  std::vector<size_t> firstPack = {0};
  extent = vec3(0);
  for (const Cluster& cluster : clusters) {
    firstPack.push_back(firstPack.back() + packsFor(cluster.indexCount));
    extent = glm::max(extent, glm::abs(cluster.centre) + cluster.halfSize);
  }
  packs.resize(firstPack.back());
  parallelFor(clusters.size(), [&](size_t i) {
    const uint32_t* index = &positionIndices[clusters[i].firstIndex - clusters.front().firstIndex];
    for (uint32_t triangle = 0; triangle < clusters[i].indexCount / 3; ++triangle) {
      for (auto& axes : packs[firstPack[i] + triangle / kPackTriangles].coordinates) {
        const vec3& position = positions[*index++ - firstVertex];
        for (int axis = 0; axis < 3; ++axis) axes[axis][triangle % kPackTriangles] = position[axis];
      }
    }
  });
}

}  // namespace shadowlab
