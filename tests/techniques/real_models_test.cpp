#include <gmock/gmock.h>

#include <set>

#include "render/clusters.h"
#include "support/rendering.h"

namespace shadowlab::testing {
namespace {

constexpr const char* kHamlet =
    R"({"camera": {"position": [5.5, 5.5, 8.5], "target": [0, 0.5, 0], "fov": 40}, "lights": [{"elevation": 32, "azimuth": -60}],
 "objects": [
  {"model": "../../shared/models/KayKitVillage/hex_grass.gltf", "grid": {"count": [7, 1, 3], "spacing": [2, 0, 3.464]}},
  {"model": "../../shared/models/KayKitVillage/hex_grass.gltf", "grid": {"count": [6, 1, 4], "spacing": [2, 0, 3.464]}},
  {"model": "../../shared/models/KayKitVillage/building_castle_red.gltf", "position": [-1, 0, -1.732]},
  {"model": "../../shared/models/KayKitVillage/building_church_red.gltf", "position": [2, 0, 0]},
  {"model": "../../shared/models/KayKitVillage/building_windmill_red.gltf", "position": [-4, 0, 0], "rotation": [0, 30, 0]},
  {"model": "../../shared/models/KayKitVillage/building_market_red.gltf", "position": [1, 0, 1.732]},
  {"model": "../../shared/models/KayKitVillage/building_well_red.gltf"},
  {"model": "../../shared/models/KayKitVillage/building_home_A_red.gltf", "position": [-2, 0, 1.732], "grid": {"count": [2, 1, 1], "spacing": [2, 0, 0]}},
  {"model": "../../shared/models/KayKitVillage/building_tavern_red.gltf", "position": [3, 0, -1.732], "scale": [-1, 1, 1]},
  {"model": "../../shared/models/KayKitVillage/mountain_A_grass_trees.gltf", "position": [2, 0, -3.464]},
  {"model": "../../shared/models/KayKitVillage/tree_single_A.gltf", "position": [0, 0, 4], "scatter": {"count": 8, "area": [9, 2], "spacing": 0.7}}]})";

TEST(RealModels, CastTheShadowsOfTheTruth) {
  if (!std::filesystem::exists(sharedFolder())) GTEST_SKIP();
  for (const std::string source : {kHamlet, "../../shared/models/TruckTown/town_model.gltf"}) {
    const Rendering rendering(source, {"size=[480,270]"});
    const FrameVerdict verdict = rendering.verdict();
    EXPECT_THAT(summariesOf(verdict), ::testing::IsEmpty());
    EXPECT_LE(verdict.metrics.at("wrong_share"), 0.003);
    EXPECT_GT(countDiffering(rendering.mask(), Mask(rendering.scene.size, 255), 128), 500);
  }
}

std::multiset<std::array<uint32_t, 3>> trianglesOfList(const std::vector<uint32_t>& indices) {
  std::multiset<std::array<uint32_t, 3>> triangles;
  for (size_t i = 0; i < indices.size(); i += 3) triangles.insert({indices[i], indices[i + 1], indices[i + 2]});
  return triangles;
}

// Large meshes are cut up in another way than small ones.
TEST(RealModels, ALargeMeshKeepsEveryTriangleInCompactClusters) {
  const Scene scene = loadTestScene(R"({"objects": [{"shape": "terrain", "size": [131, 131], "segments": 131}]})");
  const Mesh& mesh = scene.geometry->meshes.at(0);
  const ClusteredMesh clustered = clusterMesh(mesh, 1);
  EXPECT_TRUE(trianglesOfList(clustered.indices) == trianglesOfList(mesh.indices));
  uint32_t next = 0;
  for (const Cluster& cluster : clustered.clusters) {
    EXPECT_EQ(cluster.firstIndex, std::exchange(next, next + cluster.indexCount));
    EXPECT_LE(cluster.indexCount, 3 * kClusterTriangles);
    EXPECT_LT(glm::length(cluster.halfSize), 12);  // a square of 128 triangles has 5.7
  }
  EXPECT_EQ(next, mesh.indices.size());
}

}  // namespace
}  // namespace shadowlab::testing
