#pragma once

#include <map>
#include <string>

#include "render/technique.h"
#include "techniques/filters/filter_facts.h"
#include "techniques/raster/work_list.h"

namespace shadowlab {

// A technique's maps, as its shaders that include shaders/filters/visibility.glsl read them.
struct MapSource {
  std::string folder;                 // holds resolve_{all,uniform,listed}.comp, resolve.frag and shade.frag
  std::map<uint32_t, int> constants;  // from 16 to 30
  gpu::Bindings bindings;             // from 6 to 11
  std::string coverShader;            // for resolve.frag; empty: the usual one
};

// Filters a technique's maps into the mask.
class MaskResolver {
 public:
  MaskResolver(gpu::Device& device, const ShadowSettings& settings);

  void record(const FrameView& view, const LightView& light, const MapSource& source, PassRecorder& passes);

  // Runs `shader` for every pixel with the source, the filter's constants, and `output` as binding 5.
  gpu::ComputePass pixelPass(const std::string& name, const std::string& shader, const FrameView& view,
                             const LightView& light, const MapSource& source, const gpu::Binding& output) const;
  // The same for the pixels that show a surface, with `stem`.comp or `stem`.frag as the frame's pixel stage asks.
  gpu::Pass surfacePass(const std::string& name, const std::string& stem, const FrameView& view, const LightView& light,
                        const MapSource& source, const gpu::Binding& output) const;
  // The picture that such a shader writes to an rgba8 image.
  ColorImage drawDebugView(const std::string& shader, const FrameView& view, const LightView& light,
                           const MapSource& source) const;

 private:
  gpu::PipelineDesc pipelineFor(const LightView& light, const MapSource& source) const;
  static gpu::Bindings bindingsFor(const FrameView& view, const LightView& light, const MapSource& source,
                                   const gpu::Binding& output);
  gpu::Passes computePasses(const FrameView& view, const LightView& light, const MapSource& source);
  gpu::Passes fragmentPasses(const FrameView& view, const LightView& light, const MapSource& source);

  gpu::Device& device_;
  std::map<uint32_t, int> constants_;
  std::map<std::string, std::string> includes_;
  std::string variant_;
  bool skipsUniform_;
  bool isInline_;
  WorkList pending_;           // the pixels that need the filter, for compute shaders
  gpu::Texture pendingDepth_;  // and for fragment shaders
};

}  // namespace shadowlab
