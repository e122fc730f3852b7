// `cached-cascade` and `vsm`: what they keep, when they redraw, and that keeping changes nothing.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "support/rendering.h"
#include "techniques/vsm/virtual_shadow_map.h"

namespace shadowlab::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kCourt = R"({
  "size": [192, 108],
  "camera": {"position": [1, 3, 8], "target": [0, 0.5, 0], "far": 60},
  "lights": [{"type": "sun", "elevation": 40, "azimuth": 110}],
  "objects": [
    {"shape": "plane", "size": [80, 80]},
    {"shape": "box", "size": [1, 2, 1], "position": [-2, 1, 0], "rotation": [0, 20, 0]},
    {"shape": "box", "size": [4, 0.2, 3], "position": [4, 4, -1]},
    {"shape": "sphere", "radius": 0.7, "position": [0, 0.7, 3]},
    {"shape": "box", "size": [0.6, 0.6, 0.6], "position": [1.5, 2, 3], "dynamic": true},
    {"shape": "sphere", "radius": 0.3, "position": [0.2, 0.6, 0.4], "dynamic": true}
  ],
  "shadows": {"resolution": 512, "vsm": {"page": 32}}
})";
// It lies in the shade of the slab.
constexpr size_t kShadedBall = 5;
constexpr size_t kFloatingBox = 4;

const Sets kWithVsm = {"shadows.technique=vsm"};
const Sets kWithCache = {"shadows.technique=cached-cascade"};
const Sets kRisingSun = {R"(lights.0.elevation={"keys": [[0, 40], [10, 60]]})"};

double counterOf(const Rendering& rendering, const std::string& name) { return rendering.report.counters.at(name); }

void renderAgain(Rendering& rendering) { rendering.report = rendering.renderer->render(rendering.state); }

void moveInstance(SceneState& state, size_t index, const dvec3& by) {
  InstanceState& instance = state.instances[index];
  instance.worldFromMesh[3] += dvec4(by, 0);
  instance.bounds = {instance.bounds.min + by, instance.bounds.max + by};
}

// Nudges, teleports, removes or brings back a caster, or walks or cuts the camera.
class Mischief {
 public:
  explicit Mischief(unsigned seed) : random_(seed) {}

  void change(SceneState& state) {
    const size_t caster = 1 + random_() % (state.instances.size() - 1);
    const dvec3 centre = state.instances[caster].bounds.centre();
    switch (random_() % 6) {
      case 0:
      case 1:
        return moveInstance(state, caster, across(0.4));
      case 2:
        return moveInstance(state, caster, across(5) - dvec3(centre.x, 0, centre.z));
      case 3:
        state.instances[caster].visible = !state.instances[caster].visible;
        return;
      case 4:
        state.camera.position += across(0.7);
        return;
      default:
        return cut(state.camera);
    }
  }

 private:
  double share() { return static_cast<double>(random_() % 2001) / 1000 - 1; }
  dvec3 across(double metres) { return metres * dvec3{share(), 0, share()}; }

  void cut(Camera& camera) {
    camera.position = across(14) + dvec3(0, 5 + 3 * share(), 0);
    const dvec3 back = glm::normalize(camera.position);
    const dvec3 right = glm::normalize(glm::cross(dvec3(0, 1, 0), back));
    camera.worldFromView = dmat3(right, glm::cross(back, right), back);
  }

  std::mt19937 random_;
};

// Floats round differently when the camera has moved, and a triangle is clipped differently in another cell of an
// atlas. Either may flip a texel on an edge, the more often the coarser the rasteriser.
void expectLikeCold(const Sets& sets, unsigned seed, int steps) {
  Rendering warm(kCourt, sets);
  Rendering cold(kCourt, sets);
  Mischief mischief(seed);
  const int mostFlipped = testDevice().info().subPixelBits >= 8 ? 4 : 64;
  int changedSteps = 0;
  for (int step = 0; step < steps; ++step) {
    const Mask before = warm.mask();
    mischief.change(warm.state);
    renderAgain(warm);
    cold.renderer->reset();
    cold.renderer->render(warm.state);
    ASSERT_LE(countDiffering(warm.mask(), cold.mask(), 2), mostFlipped)
        << ::testing::PrintToString(sets) << " step " << step;
    changedSteps += countDiffering(before, cold.mask(), 2) > 4;
  }
  EXPECT_GT(changedSteps, steps / 3);
}

TEST(Caching, AnyHistoryGivesTheMaskOfAColdRender) {
  expectLikeCold(kWithCache, 1, 30);
  expectLikeCold(kWithCache + Sets{"shadows.raster=compute", "shadows.cache.stagger=true"}, 2, 15);
  expectLikeCold(kWithVsm, 3, 40);
  expectLikeCold(kWithVsm + Sets{"shadows.raster=compute", "shadows.vsm.dynamic_distance=7"}, 4, 20);
  expectLikeCold(kWithVsm + Sets{"shadows.vsm.layered=false", "shadows.vsm.pool_mb=3"}, 5, 30);
}

TEST(CachedCascades, RedrawOnlyOnceTheCameraHasLeftTheirSlack) {
  Rendering rendering(kCourt, kWithCache + Sets{"shadows.cache.camera_metres=1"});
  for (const double drawn : {0, 0, 4, 0}) {
    rendering.state.camera.position.x += 0.4;
    moveInstance(rendering.state, kFloatingBox, {0.1, 0, 0});
    renderAgain(rendering);
    EXPECT_EQ(counterOf(rendering, "cascades_drawn"), drawn);
  }
  EXPECT_LT(rendering.wrongShare(), 0.01);
}

TEST(CachedCascades, RedrawWhenTheSunHasTurnedAndMayTakeTurns) {
  const auto redraws = [](const char* stagger) {
    Rendering rendering(kCourt, kWithCache + kRisingSun + Sets{"shadows.cache.sun_degrees=0.12", stagger});
    std::vector<double> counts;
    for (int frame = 1; frame < 8; ++frame) {
      rendering.renderFrame(frame);
      counts.push_back(counterOf(rendering, "cascades_drawn"));
    }
    return counts;
  };
  EXPECT_THAT(redraws("shadows.cache.stagger=false"), ::testing::ElementsAre(0, 0, 0, 4, 0, 0, 0));
  EXPECT_THAT(redraws("shadows.cache.stagger=true"), ::testing::ElementsAre(0, 0, 0, 2, 1, 1, 0));
}

// No page is in two slots, every request has a slot, and a slot in use is never taken.
TEST(PageTable, StaysConsistentWhileThePoolOverflowsAndTheSunTurns) {
  Rendering rendering(kCourt, kWithVsm + Sets{"shadows.vsm.pool_mb=3.8"});
  const auto scene = std::make_shared<GpuScene>(testDevice(), rendering.scene.geometry);
  const VirtualShadowMap* vsm = nullptr;
  rendering.renderer = std::make_unique<Renderer>(scene, rendering.scene, rendering.settings.frame, [&](const Light&) {
    auto technique = std::make_unique<VirtualShadowMap>(*scene, rendering.settings);
    vsm = technique.get();
    return technique;
  });
  Mischief mischief(6);
  std::set<double> coarsenings;
  for (uint32_t frame = 1; frame <= 40; ++frame) {
    mischief.change(rendering.state);
    dvec3& toSun = rendering.state.lights[0].toSun;
    toSun = glm::normalize(toSun + dvec3(0, 0.0005, 0));
    renderAgain(rendering);
    std::set<std::array<int, 3>> held;
    double used = 0;
    for (const PageRecord& record : vsm->pageTable().readPages()) {
      if (record.octave == 0) continue;
      ASSERT_TRUE(held.insert({record.octave, record.page.x, record.page.y}).second) << "frame " << frame;
      used += record.usedFrame == frame;
    }
    const double coarsening = counterOf(rendering, "levels_coarsened");
    if (coarsening == 0) {
      ASSERT_EQ(used, counterOf(rendering, "pages_requested")) << "frame " << frame;
    }
    ASSERT_EQ(coarsening > 0, counterOf(rendering, "pages_requested") > counterOf(rendering, "pages_in_pool"));
    if (frame % 8 == 0) {
      ASSERT_LT(rendering.wrongShare(), 0.01) << "frame " << frame;
    }
    coarsenings.insert(coarsening);
  }
  EXPECT_THAT(coarsenings, ::testing::IsSupersetOf({0, 1}));
}

TEST(VirtualShadowMaps, DrawOnlyWhatHasChanged) {
  Rendering rendering(kCourt, kWithVsm);
  const double all = counterOf(rendering, "pages_drawn");
  EXPECT_EQ(all, counterOf(rendering, "pages_requested"));
  renderAgain(rendering);
  EXPECT_EQ(counterOf(rendering, "pages_drawn"), 0);
  EXPECT_EQ(counterOf(rendering, "shadow_triangles"), 0);

  moveInstance(rendering.state, kFloatingBox, {0.2, 0, 0});
  renderAgain(rendering);
  EXPECT_GT(counterOf(rendering, "pages_drawn"), 0);
  EXPECT_EQ(counterOf(rendering, "pages_drawn_static"), 0);

  rendering.state.camera.position.z -= 0.3;
  renderAgain(rendering);
  EXPECT_LT(counterOf(rendering, "pages_drawn"), 0.15 * all);

  Rendering uncached(kCourt, kWithVsm + Sets{"shadows.vsm.cache=false"});
  renderAgain(uncached);
  EXPECT_EQ(counterOf(uncached, "pages_drawn"), all);
}

TEST(VirtualShadowMaps, SwitchesThatOnlySaveTimeLeaveTheImage) {
  const auto afterAMove = [](const char* set) {
    auto rendering = std::make_unique<Rendering>(kCourt, kWithVsm + Sets{set});
    moveInstance(rendering->state, kShadedBall, {0.05, 0, 0});
    renderAgain(*rendering);
    return rendering;
  };
  const auto usual = afterAMove("shadows.vsm.occlusion=true");
  EXPECT_LT(counterOf(*usual, "shadow_triangles"),
            counterOf(*afterAMove("shadows.vsm.occlusion=false"), "shadow_triangles"));
  for (const char* set : {"shadows.vsm.occlusion=false", "shadows.vsm.mark_scale=1", "shadows.vsm.mark_scale=8",
                          "shadows.submission=per-object"}) {
    EXPECT_LE(countDiffering(usual->mask(), afterAMove(set)->mask(), 2), 4) << set;
  }
}

// The texels of one level are the same whatever the pages' size, so any line at a border shows as a difference.
TEST(VirtualShadowMaps, FiltersCrossPageBorders) {
  const auto differenceOfPageSizes = [](const Sets& sets) {
    // The resolution less a page sets the size of a texel.
    const Rendering small(kCourt, kWithVsm + sets + Sets{"shadows.resolution=544"});
    const Rendering large(kCourt, kWithVsm + sets + Sets{"shadows.resolution=640", "shadows.vsm.page=128"});
    return countDiffering(small.mask(), large.mask(), 8);
  };
  EXPECT_LE(differenceOfPageSizes({}), 4);
  EXPECT_GT(differenceOfPageSizes({"shadows.vsm.page_border=false"}), 20);

  Rendering soft(kCourt, kWithVsm + kRisingSun + Sets{"shadows.filter=pcss", "lights.0.angular_size=5"});
  for (int frame = 1; frame < 4; ++frame) soft.renderFrame(frame);
  EXPECT_LT(soft.verdict().metrics.at("mean_error"), 0.01);
}

TEST(VirtualShadowMaps, AFullPoolIsReportedAndKeepsItsShadows) {
  const Rendering rendering(kCourt, kWithVsm + Sets{"shadows.vsm.pool_mb=1.5"});
  EXPECT_THAT(rendering.report.warnings, ::testing::ElementsAre(HasSubstr("pool_mb")));
  EXPECT_LT(rendering.wrongShare(), 0.3 * Rendering(kCourt, {"shadows.technique=none"}).wrongShare());
}

// Every cluster of these threads has a box that lies in every page.
TEST(VirtualShadowMaps, DrawAFrameAgainIfItOutgrowsItsList) {
  std::string threads = "v -30 0.5 -30\nv 30 0.5 30\nv 30 0.5 30.2\n";
  for (int i = 0; i < 40'000; ++i) threads += "f 1 2 3\n";
  const std::string file = (scratchFolder() / "threads.obj").string();
  writeFile(file, threads);
  const Sets crossed = {"objects.2=" + Json{{"model", file}}.dump(), "shadows.resolution=1024",
                        R"(shadows.vsm={"page": 32, "pool_mb": 5, "levels": 1})"};
  const Rendering rendering(kCourt, kWithVsm + crossed);
  EXPECT_THAT(rendering.report.warnings, ::testing::Contains(HasSubstr("drawn again")));
  const Rendering roomy(kCourt, kWithVsm + crossed + Sets{"shadows.vsm.pool_mb=64"});
  EXPECT_THAT(roomy.report.warnings, ::testing::IsEmpty());
  EXPECT_EQ(counterOf(rendering, "shadow_triangles"), counterOf(roomy, "shadow_triangles"));
  EXPECT_LE(countDiffering(rendering.mask(), roomy.mask(), 2), 4);
}

TEST(VirtualShadowMaps, RecordSettingsThatCanBeGivenBack) {
  const Sets lamp = {R"(lights=[{"type": "spot", "position": [0, 9, 0], "target": [0, 0, 1]}])"};
  const Rendering first(kCourt, kWithVsm + lamp + Sets{"shadows.resolution=4096"});
  const Json settings = resolvedSettings(first.settings, *first.renderer);
  EXPECT_EQ(settings["vsm"]["lamp_resolution"], 2048);
  const Rendering again(kCourt, lamp + Sets{"shadows=" + settings.dump(), "shadows.vsm.lamp_resolution=64"});
  EXPECT_EQ(first.renderer->facts(0).maps.at(0).resolution, 2048);
  EXPECT_EQ(again.renderer->facts(0).maps.at(0).resolution, 64);
}

TEST(VirtualShadowMaps, SpreadAMovingSunsRedrawsAndNeedTheirAnchorForIt) {
  const auto mostDrawnShare = [](const Sets& sets) {
    Rendering rendering(kCourt, kWithVsm + kRisingSun + sets);
    double most = 0;
    for (int frame = 1; frame < 16; ++frame) {
      rendering.renderFrame(frame);
      most = std::max(most, counterOf(rendering, "pages_drawn") / counterOf(rendering, "pages_requested"));
    }
    EXPECT_LT(rendering.wrongShare(), 0.005);
    return most;
  };
  EXPECT_NEAR(mostDrawnShare({"shadows.vsm.refresh=round-robin", "shadows.vsm.refresh_share=0.25"}), 0.25, 0.02);
  const Sets farAway = {"camera.position=[9001,3,8]", "camera.target=[9000,0.5,0]", "objects.0.position=[9000,0,0]",
                        "objects.1.position=[9000,1,0]"};
  EXPECT_THAT(mostDrawnShare(farAway), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(0.15)));
  EXPECT_EQ(mostDrawnShare(farAway + Sets{"shadows.vsm.anchor=false"}), 1);
}

TEST(VirtualShadowMaps, SkipFarDynamicCasters) {
  const Mask limited = Rendering(kCourt, kWithVsm + Sets{"shadows.vsm.dynamic_distance=2"}).mask();
  const Sets without = {"objects.4.casts=false", "objects.5.casts=false"};
  EXPECT_EQ(countDiffering(limited, Rendering(kCourt, kWithVsm + without).mask(), 2), 0);
  EXPECT_GT(countDiffering(limited, Rendering(kCourt, kWithVsm).mask(), 2), 50);
}

TEST(VirtualShadowMaps, SmoothOverTimeWithoutATrail) {
  const Sets hardEdges = kWithVsm + Sets{"shadows.filter=none", "shadows.blend=0"};
  Rendering rendering(kCourt, hardEdges + Sets{"shadows.vsm.temporal=true"});
  const Mask first = rendering.mask();
  EXPECT_EQ(countDiffering(first, Rendering(kCourt, hardEdges).mask()), 0);
  for (int frame = 0; frame < 8; ++frame) {
    rendering.state.camera.position.x += 0.02;
    moveInstance(rendering.state, kFloatingBox, {-0.15, 0, 0});
    renderAgain(rendering);
  }
  const auto isGrey = [](uint8_t level) { return level > 20 && level < 235; };
  EXPECT_EQ(std::ranges::count_if(first.pixels, isGrey), 0);
  EXPECT_GT(std::ranges::count_if(rendering.mask().pixels, isGrey), 50);
  EXPECT_LT(rendering.wrongShare(), 0.008);
}

TEST(Caching, RefusesByNameWhatItCannotKeep) {
  const auto expectRefusal = [](const Sets& technique, const std::string& set, const std::string& words) {
    const auto read = [&] { readShadowSettings(loadTestScene(kCourt, technique + Sets{"shadows." + set})); };
    EXPECT_THAT(read, ::testing::ThrowsMessage<InputError>(HasSubstr(words))) << set;
  };
  expectRefusal(kWithCache, "fit=tight", "fixed size");
  expectRefusal(kWithCache, "cull=receiver", "`cluster`");
  expectRefusal(kWithVsm, "vsm.page=48", "power of two");
  expectRefusal(kWithVsm, "resolution=32", "from 64 to 4096");
  expectRefusal(kWithVsm, "filter=variance", "whole maps");
  expectRefusal(kWithVsm + Sets{"shadows.vsm.page=256"}, "vsm.pool_mb=1", "must hold 4 pages");
}

}  // namespace
}  // namespace shadowlab::testing
