#include "techniques/filters/mask_resolver.h"

#include "render/screen_pass.h"

namespace shadowlab {

MaskResolver::MaskResolver(gpu::Device& device, const ShadowSettings& settings)
    : device_(device),
      constants_(filterConstants(settings)),
      includes_(filterIncludes(settings)),
      variant_(filterVariant(settings)),
      skipsUniform_(settings.skipUniform),
      isInline_(settings.frame.resolve == Resolve::Inline),
      pending_(device, "pixels to filter") {}

gpu::PipelineDesc MaskResolver::pipelineFor(const LightView& light, const MapSource& source) const {
  gpu::PipelineDesc pipeline{.constants = source.constants, .includes = includes_};
  pipeline.constants.insert(constants_.begin(), constants_.end());
  pipeline.constants[kOnlySunsConstant] = light.light.type == LightType::Sun;
  return pipeline;
}

gpu::Bindings MaskResolver::bindingsFor(const FrameView& view, const LightView& light, const MapSource& source,
                                        const gpu::Binding& output) {
  gpu::Bindings bindings = maskBindings(view, light, {output});
  bindings.insert(bindings.end(), source.bindings.begin(), source.bindings.end());
  return bindings;
}

gpu::ComputePass MaskResolver::pixelPass(const std::string& name, const std::string& shader, const FrameView& view,
                                         const LightView& light, const MapSource& source,
                                         const gpu::Binding& output) const {
  gpu::PipelineDesc pipeline = pipelineFor(light, source);
  pipeline.compute = shader;
  return {.name = name,
          .pipeline = device_.pipeline(pipeline),
          .bindings = bindingsFor(view, light, source, output),
          .threads = {view.size, 1}};
}

gpu::Pass MaskResolver::surfacePass(const std::string& name, const std::string& stem, const FrameView& view,
                                    const LightView& light, const MapSource& source, const gpu::Binding& output) const {
  if (view.pixelStage == PixelStage::Compute) return pixelPass(name, stem + ".comp", view, light, source, output);
  gpu::PipelineDesc pipeline = pipelineFor(light, source);
  pipeline.fragment = stem + ".frag";
  return screenPass(device_, view, name, pipeline, bindingsFor(view, light, source, output), {{view.depth}});
}

gpu::Passes MaskResolver::computePasses(const FrameView& view, const LightView& light, const MapSource& source) {
  const auto passOf = [&](const char* name, const std::string& phase, const gpu::Binding& list) {
    return pixelPass(name, source.folder + phase, view, light, source, list);
  };
  if (!skipsUniform_) return {passOf("shadow.resolve", "/resolve_all" + variant_ + ".comp", {})};
  const gpu::Buffer& pending = pending_.reset(sizeof(uint32_t) * view.size.x * view.size.y);
  gpu::ComputePass edges = passOf("shadow.filter", "/resolve_listed.comp", gpu::readOnly(pending));
  edges.groupCounts = pending;
  return {passOf("shadow.resolve", "/resolve_uniform.comp", gpu::readWrite(pending)), edges};
}

gpu::Passes MaskResolver::fragmentPasses(const FrameView& view, const LightView& light, const MapSource& source) {
  const gpu::Bindings bindings = bindingsFor(view, light, source, {});
  const gpu::Attachment kept{view.mask, light.constants.maskLayer};
  const gpu::Attachment cleared{view.mask, light.constants.maskLayer, vec4(1)};
  gpu::PipelineDesc filter = pipelineFor(light, source);
  filter.vertex = source.coverShader;
  filter.fragment = source.folder + "/resolve" + variant_ + ".frag";
  if (!skipsUniform_) return {screenPass(device_, view, "shadow.resolve", filter, bindings, {cleared, {view.depth}})};

  if (!pendingDepth_) pendingDepth_ = device_.createTexture(view.depth->desc);
  gpu::PipelineDesc uniform = filter;
  uniform.fragment = source.folder + "/resolve.uniform.frag";
  uniform.depthWrite = true;
  return {gpu::CopyPass{.name = "shadow.resolve", .fromTexture = view.depth, .toTexture = pendingDepth_},
          screenPass(device_, view, "shadow.resolve", uniform, bindings, {cleared, {pendingDepth_}}),
          screenPass(device_, view, "shadow.filter", filter, bindings, {kept, {pendingDepth_}})};
}

void MaskResolver::record(const FrameView& view, const LightView& light, const MapSource& source,
                          PassRecorder& passes) {
  gpu::Passes maskPasses =
      view.pixelStage == PixelStage::Compute ? computePasses(view, light, source) : fragmentPasses(view, light, source);
  if (isInline_) {
    gpu::PipelineDesc pipeline = pipelineFor(light, source);
    pipeline.fragment = source.folder + "/shade" + variant_ + ".frag";
    passes.leaveToShading({pipeline, source.bindings, std::move(maskPasses)});
  } else {
    for (gpu::Pass& pass : maskPasses) passes.add(std::move(pass));
  }
}

ColorImage MaskResolver::drawDebugView(const std::string& shader, const FrameView& view, const LightView& light,
                                       const MapSource& source) const {
  const gpu::Texture picture = createPicture(device_, view.size);
  device_.run({pixelPass("debug", shader, view, light, source, gpu::readWrite(picture))});
  return readBack<Rgba8>(device_, picture);
}

}  // namespace shadowlab
