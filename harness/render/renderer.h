#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "analysis/shadow_facts.h"
#include "base/image.h"
#include "gpu/device.h"
#include "render/frame_settings.h"
#include "render/gpu_scene.h"
#include "render/technique.h"
#include "scene/scene.h"

namespace shadowlab {

struct FrameReport {
  std::vector<std::pair<std::string, double>> passMs;  // in order; passes that share a name are added up
  double gpuMs = 0;
  double cpuMs = 0;
  double shadowMs = 0;
  Counters counters;
  std::vector<std::string> warnings;
  bool timesValid = true;  // false if the device's clock jumped
};

// Draws frames: prepass, the technique's passes, then shading.
class Renderer {
 public:
  // Renderers of one Geometry on one device may share `gpuScene`. No setting may be left automatic.
  Renderer(std::shared_ptr<GpuScene> gpuScene, const Scene& scene, FrameSettings settings,
           TechniqueFactory createTechnique);
  ~Renderer();

  FrameReport render(const SceneState& state);
  // Forgets all that was cached, so that the next frame is a first frame.
  void reset();

  // These speak of the last frame, and readView needs its state unchanged. `light` is an index into the scene's lights.
  ColorImage readColor();
  Mask readMask(int light);
  ShadowFacts facts(int light) const;
  std::vector<std::string> viewNames() const;
  // One debug view may be several images, each with its file stem. An unknown name is an InputError.
  std::vector<NamedImage> readView(const std::string& name, int light);

  const gpu::DeviceInfo& deviceInfo() const;
  // Replaces what was automatic in a `shadows` block with what was chosen for the first casting light.
  void resolveSettings(Json& settings) const;

 private:
  struct Frame;
  std::unique_ptr<Frame> frame_;
};

}  // namespace shadowlab
