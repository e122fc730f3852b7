// `cull: triangle` and `camera_cull: triangle` must drop much, and change no pixel.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/error.h"
#include "support/rendering.h"

namespace shadowlab::testing {
namespace {

// Fine meshes that hide each other, cut-outs, a mesh that deforms, a mirrored one, a wire, and a floor that passes the
// eye.
constexpr const char* kGrove = R"({
  "size": [203, 117],
  "camera": {"position": [1, 2, 9], "target": [0, 0.8, 0], "far": 80},
  "lights": [{"type": "sun", "elevation": 25, "azimuth": 70, "angular_size": 2}],
  "objects": [
    {"shape": "plane", "size": [200, 200]},
    {"shape": "sphere", "radius": 0.6, "segments": [32, 24], "position": [0, 0.5, -8],
     "grid": {"count": [7, 1, 8], "spacing": [1.5, 0, 2.5]}},
    {"shape": "tree", "crown": "cards", "height": 4, "detail": 2, "position": [-2.5, 0, 4]},
    {"shape": "tree", "height": 4, "detail": 3, "position": [4, 0, 2], "scale": [-1, 1, 1]},
    {"shape": "grass", "size": [2, 2], "sway": 0.2, "position": [1, 0, 5]},
    {"shape": "box", "size": [2, 1.5, 0.1], "position": [2.5, 0.75, 4], "rotation": [0, 20, 0]},
    {"shape": "cylinder", "radius": 0.03, "height": 14, "position": [0, 2, 2], "rotation": [0, 30, 65]}
  ],
  "shadows": {"resolution": 500}
})";

const Sets kByTriangles = {"shadows.cull=triangle", "shadows.camera_cull=triangle"};
const Sets kByObjects = {"shadows.cull=object", "shadows.camera_cull=object"};

double shadowTrianglesOf(const Rendering& rendering) { return rendering.report.counters.at("shadow_triangles"); }

void expectSameImages(const Sets& sets) {
  SCOPED_TRACE(::testing::PrintToString(sets));
  Rendering culled(kGrove, kByTriangles + sets);
  Rendering whole(kGrove, kByObjects + sets);
  for (Rendering* rendering : {&culled, &whole}) rendering->renderFrame(30);
  EXPECT_EQ(countDiffering(culled.mask(), whole.mask()), 0);
  EXPECT_TRUE(culled.renderer->readColor() == whole.renderer->readColor());
  EXPECT_LT(shadowTrianglesOf(culled), 0.6 * shadowTrianglesOf(whole));
}

TEST(TriangleCulling, ChangesNoPixelUnderAnySetting) {
  for (const Sets& sets :
       std::vector<Sets>{{},
                         {"shadows.shading=forward", "shadows.submission=per-object", "shadows.position_indices=false"},
                         {"msaa=4", "shadows.faces=back"},
                         {"shadows.filter=pcss", "shadows.radii=[6,15,60]"},
                         {"shadows.filter=variance", "shadows.extent=30"},
                         {"shadows.technique=cached-cascade", "shadows.lod_texels=1"},
                         {R"(shadows.bias={"raster": {"units": 4, "slope": 3}})", "camera.ortho_height=10"},
                         {R"(lights=[{"type": "point", "position": [0.7, 1.2, 0], "range": 20}])"}}) {
    expectSameImages(sets);
  }
}

// Some of these stand inside a sphere or a crown, so that the near plane cuts it open.
TEST(TriangleCulling, ChangesNoPixelFromAnyPlace) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int i = 0; i < 8; ++i) {
    expectSameImages({fmt::format("camera.position=[{},{},{}]", between(-4, 4), between(0.3, 1.5), between(-6, 5)),
                      fmt::format("camera.near={}", between(0.05, 1.5)),
                      fmt::format("lights.0.elevation={}", between(3, 89))});
  }
}

TEST(TriangleCulling, DropsCastersThatAreHiddenOrShadeNothingInView) {
  const auto trianglesWithBallAt = [](const char* position) {
    return shadowTrianglesOf(
        Rendering(fmt::format(R"({{"size": [160, 90], "camera": {{"position": [0, 1, 6], "target": [0, 1, 0]}},
          "lights": [{{"elevation": 90}}], "shadows": {{"cascades": 1, "resolution": 512, "distance": 12}},
          "objects": [{{"shape": "plane", "size": [30, 30]}},
                      {{"shape": "box", "size": [2, 0.1, 2], "position": [2, 4, 0]}},
                      {{"shape": "box", "size": [3, 6, 0.1], "position": [-2, 3, 1]}},
                      {{"shape": "sphere", "radius": 0.5, "position": {}}}]}})",
                              position),
                  kByTriangles));
  };
  EXPECT_GT(trianglesWithBallAt("[2, 5, 0]"), 100);
  EXPECT_LT(trianglesWithBallAt("[2, 2, 0]"), 20) << "under the roof";
  EXPECT_LT(trianglesWithBallAt("[-3, 2, -2]"), 20) << "behind the wall";
}

TEST(TriangleCulling, IsTimedAsAPass) {
  const FrameReport report = Rendering(kGrove, kByTriangles).report;
  const std::map<std::string, double> passes(report.passMs.begin(), report.passMs.end());
  double all = 0;
  for (const auto& [name, ms] : passes) all += ms;
  EXPECT_NEAR(report.gpuMs, all, 1e-6 * all);
  EXPECT_GT(passes.at("cull_cpu"), 0);
  EXPECT_GT(report.shadowMs, passes.at("shadow.cull_cpu") + passes.at("shadow.receivers_cpu"));
}

TEST(TriangleCulling, IsAutomaticOnlyForALargeStillOnASoftwareDriver) {
  const auto cullOf = [](const Sets& sets) {
    const Rendering rendering(kGrove, sets);
    return resolvedSettings(rendering.settings, *rendering.renderer)["cull"].get<std::string>();
  };
  EXPECT_EQ(cullOf({}), testDevice().info().software ? "triangle" : "receiver");
  EXPECT_EQ(cullOf({"frames=2"}), "receiver");
  const Sets calm = {"frames=2", "objects.4.sway=0"};
  EXPECT_EQ(cullOf(calm), cullOf({}));
  EXPECT_EQ(cullOf(calm + Sets{R"(lights.0.azimuth={"keys": [[0, 70], [1, 71]]})"}), "receiver");
  EXPECT_EQ(cullOf({"shadows.raster=compute"}), "receiver");
  EXPECT_EQ(cullOf({"objects.1.segments=[8,6]"}), "object");
  EXPECT_THROW(cullOf({"shadows.raster=compute", "shadows.cull=triangle"}), InputError);
}

}  // namespace
}  // namespace shadowlab::testing
