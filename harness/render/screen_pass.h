#pragma once

// Passes that run a fragment shader for each pixel that shows a surface. The depth test skips the others.

#include <string>

#include "gpu/device.h"
#include "render/frame_view.h"

namespace shadowlab {

// `targets` end with the prepass's depth, or a copy of it. If `pipeline` writes depth, each pixel that it does not
// discard is then skipped like the background. A vertex shader of its own must build on frame/cover_vertex.glsl.
gpu::RenderPass screenPass(gpu::Device& device, const FrameView& view, std::string name, gpu::PipelineDesc pipeline,
                           gpu::Bindings bindings, std::vector<gpu::Attachment> targets);

}  // namespace shadowlab
