#pragma once

// What a pass leaves implicit, worked out once for all back ends.

#include "gpu/shaders/program.h"

namespace shadowlab::gpu {

struct RenderArea {
  ivec2 size{0};  // of the attachments; without any, up to the far corner of the viewport
  int layers = 1;
  Rect viewport;
  Rect scissor;  // within `size`; may be empty
};
RenderArea areaOf(const RenderPass& pass);

uvec3 groupsOf(const ComputePass& pass);

// The state that `draw` must set, after `previous` (if any) in the same pass.
struct DrawChanges {
  bool pipeline = true;
  bool streams = true;
  bool indices = true;
};
DrawChanges changesBetween(const Draw* previous, const Draw& draw);

inline bool usesDepth(const PipelineDesc& desc) { return desc.depthWrite || desc.depthTest != Compare::Always; }
inline bool usesOffset(const PipelineDesc& desc) { return desc.offsetUnits != 0 || desc.offsetSlope != 0; }

// Each once, in the order of use.
std::vector<ProgramPipeline*> unbuiltPipelines(std::span<const Pass* const> passes);

// The clear value of an integer attachment.
inline uvec4 integerClear(const vec4& value) { return glm::clamp(dvec4(value), 0.0, double{UINT32_MAX}); }

// One for each draw or dispatch.
std::vector<ProgramPipeline*> pipelinesOf(const Pass& pass);

const std::string& nameOf(const Pass& pass);

}  // namespace shadowlab::gpu
