#include "render/screen_pass.h"

namespace shadowlab {

gpu::RenderPass screenPass(gpu::Device& device, const FrameView& view, std::string name, gpu::PipelineDesc pipeline,
                           gpu::Bindings bindings, std::vector<gpu::Attachment> targets) {
  if (pipeline.vertex.empty()) pipeline.vertex = "frame/cover.vert";
  pipeline.depthTest = gpu::Compare::Less;
  for (const gpu::Attachment& target : targets) pipeline.targets.push_back(target.texture->desc.format);
  return {.name = std::move(name),
          .targets = std::move(targets),
          .draws = {{.pipeline = device.pipeline(pipeline),
                     .bindings = std::move(bindings),
                     .indices = view.screenTriangle,
                     .calls = {{.indexCount = 3}}}}};
}

}  // namespace shadowlab
