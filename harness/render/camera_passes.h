#pragma once

#include <vector>

#include "render/culling/triangle_culler.h"
#include "render/draw_list.h"
#include "render/light_list.h"

namespace shadowlab {

// The two passes that draw the scene from the camera, and their targets.
class CameraPasses {
 public:
  CameraPasses(GpuScene& scene, ivec2 size, int samples, const FrameSettings& settings);

  // Fills `view.depth` and `view.normals`.
  void recordPrepass(FrameView& view, PassRecorder& passes);
  void recordShading(const FrameView& view, const LightList& lights, PassRecorder& passes);

  const gpu::Texture& color() const { return color_; }
  double trianglesInView() const;

 private:
  struct PassDraws {
    explicit PassDraws(GpuScene& scene) : culler(scene), uploader(scene.device()) {}

    TriangleCuller culler;
    DrawUploader uploader;
  };

  std::vector<gpu::Draw> drawItems(const FrameView& view, const DrawStyle& style, PassDraws& draws,
                                   PassRecorder& passes);
  void shadeForward(const FrameView& view, gpu::PipelineDesc pipeline, gpu::Bindings bindings, PassRecorder& passes);

  GpuScene& scene_;
  FrameSettings settings_;
  int samples_;
  gpu::Texture depth_;
  gpu::Texture normals_;
  gpu::Texture materials_;  // only for deferred shading
  gpu::Texture color_;
  gpu::Texture sampleDepth_;
  gpu::Texture sampleColor_;
  gpu::Buffer screenTriangle_;
  PassDraws prepassDraws_;
  PassDraws shadingDraws_;
  std::vector<DrawItem> items_;
};

}  // namespace shadowlab
