#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "analysis/judge.h"
#include "reference/truth.h"
#include "scene/load.h"
#include "support/device.h"
#include "support/paths.h"
#include "techniques/techniques.h"

namespace shadowlab::testing {

// Overrides as they follow --set.
using Sets = std::vector<std::string>;

// `source` is JSON text, or a path below scenes/.
inline Scene loadTestScene(const std::string& source, const Sets& sets = {}) {
  static SceneLoader loader;
  std::vector<Override> overrides;
  overrides.reserve(sets.size());
  for (const std::string& set : sets) overrides.push_back(parseOverride(set));
  const auto scenes = sourceFolder() / "scenes";
  return source.starts_with('{') ? loader.parse(source, scenes / "test.json", overrides)
                                 : loader.load(scenes / source, overrides);
}

// A scene on the test device, with its first frame drawn.
struct Rendering {
  explicit Rendering(const std::string& source, const Sets& sets = {})
      : scene(loadTestScene(source, sets)),
        settings(readShadowSettings(scene)),
        state(scene.stateAt(scene.start)),
        renderer(createRenderer(std::make_shared<GpuScene>(testDevice(), scene.geometry), scene, settings)),
        report(renderer->render(state)) {}

  void renderFrame(int frame) {
    scene.advance(state, scene.timeOfFrame(frame));
    report = renderer->render(state);
  }
  Mask mask(int light = 0) const { return renderer->readMask(light); }
  Truth truth(int light = 0) const { return Tracer(scene.geometry).trace(state, scene.size, light); }

  // Of the last frame, seen alone.
  FrameVerdict verdict(int light = 0) const {
    const ShadowFacts facts = renderer->facts(light);
    return Judge(scene).judge(0, mask(light), std::make_shared<Truth>(truth(light)), &facts);
  }

  // Of the scored pixels, those more than a half from the truth.
  double wrongShare(int light = 0) const {
    const Mask actual = mask(light);
    const Truth exact = truth(light);
    double scored = 0;
    double wrong = 0;
    for (size_t i = 0; i < actual.pixels.size(); ++i) {
      const TruthPixel& pixel = exact.pixels.pixels[i];
      if ((exact.flags.pixels[i] & kScoredPixel) == 0) continue;
      ++scored;
      wrong += std::abs(actual.pixels[i] / 255.0 - pixel.visibility) > 0.5;
    }
    return wrong / std::max(scored, 1.0);
  }

  Scene scene;
  ShadowSettings settings;
  SceneState state;
  std::unique_ptr<Renderer> renderer;
  FrameReport report;
};

inline std::vector<std::string> summariesOf(const FrameVerdict& verdict) {
  std::vector<std::string> summaries;
  summaries.reserve(verdict.findings.size());
  for (const Finding& finding : verdict.findings) {
    summaries.push_back(std::string(nameOf(finding.kind)) + ": " + finding.summary);
  }
  return summaries;
}

inline Sets operator+(Sets sets, const Sets& more) {
  sets.insert(sets.end(), more.begin(), more.end());
  return sets;
}

inline int countDiffering(const Mask& a, const Mask& b, int byMoreThan = 0) {
  int count = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) count += std::abs(a.pixels[i] - b.pixels[i]) > byMoreThan;
  return count;
}

}  // namespace shadowlab::testing
