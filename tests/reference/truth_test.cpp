#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/png.h"
#include "support/tracing.h"

namespace shadowlab {
namespace {

using testing::Traced;

// Seen from above at 1 cm a pixel, a slab 2 m up and out of view shades the ground where x > 0.
std::string slabScene(double scale = 1, double shift = 0) {
  return fmt::format(R"({{"size": [100, 20],
    "camera": {{"position": [{1}, {0}, {1}], "target": [{1}, 0, {1}], "up": [0, 0, -1], "ortho_height": {2},
                "near": {2}, "far": {3}}},
    "lights": [{{"type": "sun", "elevation": 45, "azimuth": 90}}],
    "objects": [{{"scale": {0}, "position": [{1}, 0, {1}], "objects": [
      {{"shape": "plane", "size": [50, 50]}}, {{"shape": "plane", "size": [4, 4], "position": [4, 2, 0]}}]}}]}})",
                     scale, shift, 0.2 * scale, 10 * scale);
}

int darkPixels(const Traced& traced) { return std::ranges::count(traced.truth->mask().pixels, 0); }

TEST(Truth, IsExactAtAnyScaleAndOffset) {
  for (const auto& [scale, shift] : {std::pair(1.0, 0.0), {0.01, 0.0}, {100.0, 0.0}, {1.0, 5e6}}) {
    const Traced traced(slabScene(scale, shift));
    EXPECT_EQ(darkPixels(traced), 50 * 20) << scale << " " << shift;
    const TruthPixel& pixel = traced.truth->pixels.at(50, 10);
    EXPECT_TRUE(traced.truth->scored(50, 10));
    EXPECT_EQ(pixel.instance, 0);
    EXPECT_EQ(pixel.blocker, 1);
    EXPECT_NEAR(pixel.blockerDistance / scale, 2 * std::numbers::sqrt2, 1e-4);
    EXPECT_NEAR(pixel.normal().y, 1, 1e-4);
  }
}

TEST(Truth, FollowsTheFlagsOfObjectsAndLights) {
  for (const char* set : {"objects.0.objects.1.casts=false", "objects.0.objects.1.visible=false",
                          "objects.0.objects.0.receives=false", "lights.0.casts=false", "lights=[]"}) {
    EXPECT_EQ(darkPixels(Traced(slabScene(), {set})), 0) << set;
  }
}

TEST(Truth, SeesThroughCutOuts) {
  ColorImage stripes({2, 1});
  stripes.at(0, 0).a = 0;
  const auto file = testing::scratchFolder() / "stripes.png";
  writePng(file, stripes);
  const std::string slab = "objects.0.objects.1.";
  EXPECT_EQ(darkPixels(Traced(slabScene(),
                              {slab + "texture=" + file.string(), slab + "repeat=[40,1]", slab + "alpha_cutoff=0.5"})),
            25 * 20);
}

// A straight edge cuts a segment off the light's disc.
void expectPenumbra(const Traced& traced, double halfWidth) {
  for (int x = 0; x < 100; ++x) {
    const double across = std::clamp((x - 49.5) * 0.01 / halfWidth, -1.0, 1.0);
    const double seen = (std::acos(across) - across * std::sqrt(1 - across * across)) / std::numbers::pi;
    EXPECT_NEAR(traced.truth->pixels.at(x, 10).visibility, seen, 0.045) << x;
  }
}

TEST(Truth, LightsWithASizeGivePenumbraeThatAreTheSameInEveryRun) {
  const Traced sun(slabScene(), {"lights.0.angular_size=3"});
  expectPenumbra(sun, 4 * std::tan(glm::radians(1.5)));
  EXPECT_EQ(sun.truth->mask(), Traced(slabScene(), {"lights.0.angular_size=3"}).truth->mask());
  // The edge is halfway to the lamp, so the penumbra is as wide as the lamp, drawn out by the slant.
  expectPenumbra(
      Traced(slabScene(), {R"(lights.0={"type": "point", "position": [4, 4, 0], "radius": 0.1, "range": 50})"}),
      0.1 * std::numbers::sqrt2);
}

TEST(Truth, DoesNotScoreWhereSmoothNormalsAndFacetsDisagree) {
  const auto scoredPixels = [](const std::string& smooth) {
    const Traced traced(R"({"size": [96, 96], "camera": {"position": [0, 0, 3], "target": [0, 0, 0]},
      "lights": [{"type": "sun", "elevation": 10, "azimuth": 85}],
      "objects": [{"shape": "sphere", "radius": 1, "segments": [13, 9]}]})",
                        {"objects.0.smooth=" + smooth});
    return std::ranges::count(traced.truth->flags.pixels, kExposedPixel | kScoredPixel);
  };
  EXPECT_GT(scoredPixels("true"), 500);
  EXPECT_LT(scoredPixels("true"), scoredPixels("false"));
}

TEST(Truth, MatchesTheAnalyticImages) {
  const auto folder = testing::sharedFolder() / "cases" / "hard";
  if (!std::filesystem::exists(folder)) GTEST_SKIP();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::filesystem::path file = entry.path();
    if (file.extension() != ".png") continue;
    const Mask known = readMaskPng(file);
    const Mask traced = Traced(file.replace_extension(".json").string()).truth->mask();
    int scored = 0;
    int wrong = 0;
    for (size_t i = 0; i < known.pixels.size(); ++i) {
      if (known.pixels[i] == 128) continue;
      ++scored;
      wrong += known.pixels[i] != traced.pixels[i];
    }
    EXPECT_LE(wrong * 10000, scored) << file << ": " << wrong;
  }
}

}  // namespace
}  // namespace shadowlab
