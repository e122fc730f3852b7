#include "gpu/pass_facts.h"

#include "gpu/formats.h"

namespace shadowlab::gpu {

RenderArea areaOf(const RenderPass& pass) {
  RenderArea area;
  if (!pass.targets.empty()) {
    const Attachment& first = pass.targets.front();
    area.size = first.texture->desc.size;
    area.layers = first.layer == kAllLayers ? layerCount(first.texture->desc) : 1;
  } else if (pass.viewport) {
    area.size = {pass.viewport->x + pass.viewport->width, pass.viewport->y + pass.viewport->height};
  }
  const Rect whole{0, 0, area.size.x, area.size.y};
  area.viewport = pass.viewport.value_or(whole);
  const Rect wanted = pass.scissor.value_or(whole);
  const ivec2 low = glm::clamp(ivec2(wanted.x, wanted.y), ivec2(0), area.size);
  const ivec2 high = glm::clamp(ivec2(wanted.x + wanted.width, wanted.y + wanted.height), low, area.size);
  area.scissor = {low.x, low.y, high.x - low.x, high.y - low.y};
  return area;
}

uvec3 groupsOf(const ComputePass& pass) { return divideRoundingUp(pass.threads, layoutOf(pass.pipeline).groupSize); }

DrawChanges changesBetween(const Draw* previous, const Draw& draw) {
  if (!previous) return {};
  const bool pipeline = previous->pipeline != draw.pipeline;
  return {pipeline, pipeline || previous->streams != draw.streams, previous->indices != draw.indices};
}

std::vector<ProgramPipeline*> pipelinesOf(const Pass& pass) {
  std::vector<ProgramPipeline*> pipelines;
  if (const auto* compute = std::get_if<ComputePass>(&pass)) pipelines.push_back(&compiledOf(*compute->pipeline));
  if (const auto* render = std::get_if<RenderPass>(&pass)) {
    for (const Draw& draw : render->draws) pipelines.push_back(&compiledOf(*draw.pipeline));
  }
  return pipelines;
}

std::vector<ProgramPipeline*> unbuiltPipelines(std::span<const Pass* const> passes) {
  std::vector<ProgramPipeline*> unbuilt;
  for (const Pass* pass : passes) {
    for (ProgramPipeline* pipeline : pipelinesOf(*pass)) {
      if (!pipeline->built && std::ranges::count(unbuilt, pipeline) == 0) unbuilt.push_back(pipeline);
    }
  }
  return unbuilt;
}

const std::string& nameOf(const Pass& pass) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, pass);
}

}  // namespace shadowlab::gpu
