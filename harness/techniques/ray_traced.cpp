// `raytraced`: shades with the truth. Its one pass is timed on the CPU.

#include "reference/truth.h"
#include "techniques/technique_entry.h"

namespace shadowlab {
namespace {

class RayTraced final : public Technique {
 public:
  explicit RayTraced(GpuScene& scene) : device_(scene.device()), tracer_(scene.sharedGeometry()) {}

  void record(const FrameView& view, const LightView& light, PassRecorder& passes) override {
    passes.flush();
    passes.runOnCpu("shadow.trace_cpu", [&] {
      const Mask mask = tracer_.trace(*view.state, view.size, light.index).mask();
      device_.write(view.mask, light.constants.maskLayer, 0, std::as_bytes(std::span(mask.pixels)));
    });
  }
  ShadowFacts facts() const override { return {.technique = "raytraced"}; }

 private:
  gpu::Device& device_;
  Tracer tracer_;
};

std::unique_ptr<Technique> createRayTraced(GpuScene& scene, const ShadowSettings&, const Light&) {
  return std::make_unique<RayTraced>(scene);
}

}  // namespace

const TechniqueEntry kRayTraced{.name = "raytraced", .create = createRayTraced};

}  // namespace shadowlab
