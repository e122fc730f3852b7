#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "support/rendering.h"

namespace shadowlab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr int kStripPixels = 256;
constexpr double kStripMetres = 2;
constexpr double kStripTexelMetres = 1.0 / 16;

// A strip of ground seen from just above, under an overhead sun. A slab at `height` shades it left of x = 0.
std::string stripUnderSlab(double height, const std::string& moreObjects = "") {
  return fmt::format(R"({{"size": [256, 8], "lights": [{{"type": "sun", "elevation": 90, "azimuth": 0}}],
      "camera": {{"position": [0, 0.2, 0], "target": [0, 0, 0], "up": [0, 0, -1], "ortho_height": 0.0625}},
      "objects": [{{"shape": "plane", "size": [8, 8]}},
                  {{"shape": "plane", "size": [4, 8], "position": [-2, {}, 0]}} {}],
      "shadows": {{"technique": "shadow-map", "extent": 8, "resolution": 128}}}})",
                     height, moreObjects);
}

// Metres from 10% to 90% along a mask that rises from left to right.
double edgeWidthInStrip(const Mask& mask) {
  const auto crossing = [&](double level) {
    int x = 0;
    while (x + 2 < mask.width && mask.at(x + 1, 4) < level) ++x;
    return x + (level - mask.at(x, 4)) / (mask.at(x + 1, 4) - mask.at(x, 4));
  };
  return (crossing(0.9 * 255) - crossing(0.1 * 255)) * kStripMetres / kStripPixels;
}

std::vector<FindingKind> kindsFoundIn(const Rendering& rendering) {
  std::vector<FindingKind> kinds;
  for (const Finding& finding : rendering.verdict().findings) kinds.push_back(finding.kind);
  return kinds;
}

void expectFilterRefusal(const Sets& sets, const std::string& words) {
  EXPECT_THAT([&] { readShadowSettings(loadTestScene(stripUnderSlab(1), sets)); },
              ThrowsMessage<InputError>(HasSubstr(words)));
}

TEST(Filters, BoxTurnsAnEdgeIntoARampOfItsSide) {
  for (const auto& [side, set] : {std::pair{9, "shadows.filter=pcf"},
                                  {9, "shadows.comparison=hardware"},
                                  {4, "shadows.comparison=hardware"},
                                  {9, "shadows.filter=variance"},
                                  {9, "shadows.filter=evsm"},
                                  {9, "shadows.filter=moments"}}) {
    const Mask mask = Rendering(stripUnderSlab(2), {set, fmt::format("shadows.filter_size={}", side)}).mask();
    EXPECT_NEAR(edgeWidthInStrip(mask) / kStripTexelMetres, 0.8 * side, 0.2) << set;
    EXPECT_NEAR(mask.at(127, 4) + mask.at(128, 4), 255, 4) << set;
  }
}

TEST(Filters, HardwareComparisonAgreesWithGathering) {
  const Sets sets = {"size=[160,90]", "shadows.resolution=512", "shadows.filter_size=9"};
  Sets hardware = sets;
  hardware.emplace_back("shadows.comparison=hardware");
  EXPECT_LT(
      countDiffering(Rendering("hard/crates.json", sets).mask(), Rendering("hard/crates.json", hardware).mask(), 24),
      15);
}

TEST(Filters, EsmLetsLightDecayWithDepth) {
  constexpr double kDepthPerMetre = 1.8 / 8.5;  // receivers span 1.8, and the map is 1/16 deeper than it is wide
  for (const double height : {0.3, 0.8}) {
    const Rendering esm(stripUnderSlab(height),
                        {"shadows.filter=esm", "shadows.filter_size=9", "shadows.prefilter.exponent=10"});
    EXPECT_NEAR(esm.mask().at(10, 4), 255 * std::exp(-10 * kDepthPerMetre * height), 2);
  }
}

TEST(Filters, VarianceBleedsUpToChebyshevsBoundAndTheOthersLess) {
  const auto brightest = [](Sets sets) {
    sets.emplace_back("shadows.filter_size=9");
    const std::string roof = R"(, {"shape": "plane", "size": [8, 8], "position": [0, 0.5, 0]})";
    return std::ranges::max(Rendering(stripUnderSlab(3.5, roof), sets).mask().pixels) / 255.0;
  };
  // Over the mixes of two heights, the bound peaks at ((b - a) / (b + a))^2.
  constexpr double kPeak = 0.75 * 0.75;
  EXPECT_NEAR(brightest({"shadows.filter=variance"}), kPeak, 0.01);
  EXPECT_NEAR(brightest({"shadows.filter=variance", "shadows.prefilter.bleed_reduction=0.5"}), 2 * kPeak - 1, 0.02);
  EXPECT_LT(brightest({"shadows.filter=evsm"}), 0.02);
  EXPECT_LT(brightest({"shadows.filter=moments"}), 0.05);
}

TEST(Filters, BleedingIsFoundAsALightLeak) {
  const auto kindsUnder = [](const std::string& filter) {
    return kindsFoundIn(
        Rendering("filters/stacked-casters.json",
                  {"size=[320,180]", "shadows.resolution=512", "shadows.filter_size=3", "shadows.filter=" + filter}));
  };
  EXPECT_THAT(kindsUnder("variance"), ::testing::ElementsAre(FindingKind::LightLeak));
  EXPECT_THAT(kindsUnder("moments"), ::testing::IsEmpty());
}

TEST(Filters, MipsAverageWhatIsFinerThanAPixel) {
  // Slats that cover half of every eight texels, under pixels of a little more than that.
  const std::string slats = R"(objects.1={"shape": "plane", "size": [0.25, 8], "position": [0, 2, 0],
                                          "grid": {"count": [16, 1, 1], "spacing": [0.5, 0, 0]}})";
  const auto farthestFromHalf = [&](const std::string& mips) {
    const Rendering slatted(stripUnderSlab(2), {slats, "size=[8,2]", "camera.ortho_height=1.1",
                                                "shadows.filter=variance", "shadows.prefilter.mips=" + mips});
    int farthest = 0;
    for (const int value : slatted.mask().pixels) farthest = std::max(farthest, std::abs(value - 128));
    return farthest;
  };
  EXPECT_LE(farthestFromHalf("true"), 3);
  EXPECT_GE(farthestFromHalf("false"), 100);
}

TEST(Filters, KeptCascadesAreNotBlurredAgain) {
  Rendering cached(stripUnderSlab(2), {"shadows.technique=cached-cascade", "shadows.filter=variance"});
  const auto blurs = ::testing::Contains(::testing::Key("shadow.blur"));
  EXPECT_THAT(cached.report.passMs, blurs);
  const Mask first = cached.mask();
  cached.renderFrame(1);
  EXPECT_THAT(cached.report.passMs, ::testing::Not(blurs));
  EXPECT_EQ(countDiffering(cached.mask(), first), 0);
}

// A straight edge hides 10% of a disc when it is this many radii from the centre.
constexpr double kTenthOfADisc = 0.687;

void expectTruePenumbra(const std::string& filter, const std::string& technique, double degrees, double height) {
  const Rendering soft(stripUnderSlab(height),
                       {"shadows={}", "shadows.resolution=1024", "shadows.technique=" + technique,
                        "shadows.filter=" + filter, fmt::format("lights.0.angular_size={}", degrees)});
  const double exact = 2 * kTenthOfADisc * height * std::tan(glm::radians(degrees / 2));
  EXPECT_NEAR(edgeWidthInStrip(soft.mask()) / exact, 1, 0.15)
      << filter << " on " << technique << ", " << degrees << " degrees, " << height << " m";
}

TEST(SoftFilters, PenumbraHasItsTrueWidth) {
  for (const char* filter : {"pcss", "smrt"}) {
    expectTruePenumbra(filter, "shadow-map", 0.53, 10);
    expectTruePenumbra(filter, "pssm", 3, 1.5);
    expectTruePenumbra(filter, "cached-cascade", 3, 10);
    expectTruePenumbra(filter, "vsm", 3, 10);
  }
}

TEST(SoftFilters, LampPenumbraFollowsItsRadius) {
  for (const char* filter : {"shadows.filter=pcss", "shadows.filter=smrt"}) {
    const Rendering soft(stripUnderSlab(3), {filter, "shadows.resolution=512",
                                             R"(lights.0={"type": "point", "position": [0, 5, 0], "radius": 0.2})"});
    EXPECT_NEAR(edgeWidthInStrip(soft.mask()) / (2 * kTenthOfADisc * 0.2 * 3 / 2), 1, 0.15) << filter;
  }
}

TEST(SoftFilters, HighEdgeLetsNoLightUnderALowRoof) {
  const std::string roof = R"(, {"shape": "plane", "size": [8, 8], "position": [0, 0.5, 0]})";
  for (const char* filter : {"shadows.filter=pcss", "shadows.filter=smrt"}) {
    const Rendering soft(stripUnderSlab(10, roof), {filter, "lights.0.angular_size=3", "shadows.resolution=512"});
    EXPECT_EQ(std::ranges::max(soft.mask().pixels), 0) << filter;
  }
}

TEST(SoftFilters, CroppingAndCullingKeepTheBlockersBesideTheView) {
  // The slab's hard shadow ends 10 cm short of the strip.
  const auto maskWith = [](const char* crop, const char* cull) {
    return Rendering(stripUnderSlab(10), {"objects.1.position=[-3.1,10,0]", "lights.0.angular_size=3",
                                          "shadows.resolution=512", "shadows.filter=pcss", crop, cull})
        .mask();
  };
  const Mask whole = maskWith("shadows.crop=false", "shadows.cull=none");
  EXPECT_LT(whole.at(0, 4), 220);
  EXPECT_EQ(countDiffering(maskWith("shadows.crop=true", "shadows.cull=receiver"), whole), 0);
}

TEST(Filters, ImpossiblePairsAreRefusedByName) {
  expectFilterRefusal({"shadows.filter=pcss", "shadows.comparison=hardware"}, "not `pcss`");
  expectFilterRefusal({"shadows.raster=compute", "shadows.comparison=hardware"}, "`raster: compute`");
  expectFilterRefusal({"shadows.filter=smrt", "shadows.skip_uniform=true"}, "`filter: smrt`");
  expectFilterRefusal({"shadows.filter_size=11"}, "at most 9");
  expectFilterRefusal({"shadows.filter=evsm", "shadows.prefilter.exponent=60"}, "overflows");
  expectFilterRefusal({"shadows.contact=true", "shadows.resolve=inline"}, "`resolve: inline`");
  expectFilterRefusal({"shadows={}", "shadows.technique=vsm", "shadows.filter=esm"}, "`technique: vsm`");
  expectFilterRefusal({"shadows.filter=vsm"}, "is `variance`");
}

TEST(ContactShadows, ReachAsFarAsTheirRaysAndDarkenNothingElse) {
  // A wall along x = 0 with the sun behind it, and no other shadows. A ray is 0.4 m long.
  const Rendering contact(R"({"size": [200, 100], "lights": [{"type": "sun", "elevation": 30, "azimuth": 270}],
      "camera": {"position": [5, 5, 0], "target": [0, 0, 0], "ortho_height": 2},
      "objects": [{"shape": "plane", "size": [9, 9]}, {"shape": "box", "size": [0.2, 1, 2], "position": [-0.1, 0.5, 0]}],
      "shadows": {"technique": "none", "contact": {"reach": 0.2}}})");
  const Mask mask = contact.mask();
  double shadowPixels = 0;
  for (int y = 50; y < 100; ++y) shadowPixels += 1 - mask.at(100, y) / 255.0;
  // Half of the last quarter has faded.
  const double metres = 0.4 * 0.875 * std::cos(glm::radians(30.0));
  EXPECT_NEAR(shadowPixels, metres * std::sin(glm::radians(45.0)) * 50, 1);
  for (int y = 0; y < 100; ++y) EXPECT_EQ(mask.at(20, y), 255);
}

TEST(Lispsm, WinsWithTheSunAcrossTheViewButNotAlongIt) {
  const auto gainIn = [](const std::string& scene) {
    const auto wrongWith = [&](const char* fit) { return Rendering(scene, {"size=[320,180]", fit}).wrongShare(); };
    return wrongWith("shadows.fit=depth") / wrongWith("shadows.fit=lispsm");
  };
  EXPECT_GT(gainIn("filters/lispsm-sun-across.json"), 5);
  EXPECT_NEAR(gainIn("filters/lispsm-sun-along.json"), 1, 0.05);
}

TEST(Lamps, CastNoShadowInAnEmptyRoom) {
  for (const char* set : {"lights.0.range=20", "lights.0.range=5000", "lights.0.position=[2.8,0.1,-3.7]",
                          "lights.0.position=[-1.42,1.49,-0.39]"}) {
    const Rendering room("hard/empty-room.json", {"size=[320,180]", "shadows.resolution=1024", set});
    EXPECT_EQ(std::ranges::min(room.mask().pixels), 255) << set;
  }
}

TEST(Lamps, MatchTheTruthAtAnyAngle) {
  for (const auto& [scene, set] : {std::pair{"hard/point-light.json", "lights.0.range=25"},
                                   {"hard/spot-light.json", "lights.0.angle=45"},
                                   {"hard/spot-light.json", "lights.0.angle=89"}}) {
    const Rendering lamp(scene, {"size=[320,180]", "shadows.resolution=1024", set});
    EXPECT_LT(lamp.wrongShare(), 0.001) << set;
    EXPECT_THAT(kindsFoundIn(lamp), ::testing::IsEmpty()) << set;
  }
}

// Writes a filter, and returns the override that names it.
std::string ownFilter(const std::string& text) {
  const auto file = scratchFolder() / "my filters" / "own.glsl";
  writeFile(file, text);
  return "shadows.filter=" + file.string();
}

TEST(UserFilter, IsCalledLikeOursWithTheScenesParameters) {
  const std::string filter = ownFilter(
      "\xEF\xBB\xBF#version 450\r\n// uniform int unused;\r\nuniform float floorLevel;\r\nuniform int side = 9;\r\n"
      "float filterShadow(ShadowPoint p) { return max(percentageCloser(p, side), floorLevel); }  // no newline");
  const Rendering own(stripUnderSlab(2), {filter, "shadows.filter_size=9", "shadows.filter_params.floorLevel=0.2"});
  Mask expected = Rendering(stripUnderSlab(2), {"shadows.filter_size=9"}).mask();
  for (uint8_t& value : expected.pixels) value = std::max<uint8_t>(value, 51);
  EXPECT_EQ(countDiffering(own.mask(), expected, 1), 0);
  EXPECT_EQ(resolvedSettings(own.settings, *own.renderer)["filter_params"].dump(), R"({"floorLevel":0.2,"side":9})");
}

TEST(UserFilter, ReadsPagesAndTheComputeRasterisersDepths) {
  const Sets filter = {ownFilter("float filterShadow(ShadowPoint p) { return percentageCloser(p, 3); }")};
  for (const char* technique : {"shadows.technique=pssm", "shadows.technique=vsm"}) {
    const Sets sets = {technique, "shadows.raster=compute", "shadows.resolution=256"};
    EXPECT_EQ(countDiffering(Rendering(stripUnderSlab(0), sets + filter).mask(),
                             Rendering(stripUnderSlab(0), sets).mask(), 1),
              0)
        << technique;
  }
}

TEST(UserFilter, ErrorsPointAtTheirLine) {
  const std::string head = "uniform float\n  radius = 2.0;\nfloat filterShadow(ShadowPoint p) {\n";
  const auto render = [](const std::string& text) { return [=] { Rendering(stripUnderSlab(1), {ownFilter(text)}); }; };
  EXPECT_THAT(render(head + "  return radios;\n}\n"),
              ThrowsMessage<InputError>(HasSubstr("own.glsl:4: error: 'radios'")));
  EXPECT_THAT(render(head + "  return radius;\n"), ThrowsMessage<InputError>(HasSubstr("own.glsl:4: error")));
  expectFilterRefusal({ownFilter(head + "}"), "shadows.filter_params.radios=1"}, "did you mean 'radius'");
  expectFilterRefusal({ownFilter("\nuniform sampler2D noise;\n" + head + "}")}, "own.glsl:2: error: a parameter is");
  expectFilterRefusal({ownFilter("uniform int taps;\n" + head + "}")}, "shadows.filter_params.taps");
  expectFilterRefusal({ownFilter("\n\nfloat filterShadow(vec2 uv) {}")}, "own.glsl:3: error: expected");
  expectFilterRefusal({ownFilter("")}, "must define `float filterShadow");
}

}  // namespace
}  // namespace shadowlab::testing
