#include "gpu/rehearsal.h"

#include <array>
#include <bit>

namespace shadowlab::gpu {
namespace {

class StandIns {
 public:
  explicit StandIns(Backend& twin) : twin_(twin) {}

  void operator()(RenderPass& pass) {
    for (Attachment& target : pass.targets) replace(target.texture);
    for (Draw& draw : pass.draws) {
      replace(draw.pipeline);
      replace(draw.bindings);
      for (Buffer& stream : draw.streams) replace(stream);
      replace(draw.indices);
      draw.calls = {{.indexCount = 3}};
    }
  }
  void operator()(ComputePass& pass) {
    replace(pass.pipeline);
    replace(pass.bindings);
    replace(pass.groupCounts);
  }
  void operator()(auto& /*withoutShaders*/) {}

 private:
  void replace(Pipeline& pipeline) {
    const ProgramPipeline& compiled = compiledOf(*pipeline);
    pipeline = twin_.createPipeline(compiled.desc, compiled.program);
  }
  void replace(Buffer& buffer) {
    constexpr size_t kBytes = 256;
    if (buffer) buffer = twin_.createBuffer({buffer->desc.name, kBytes, buffer->desc.usage});
  }
  // The driver specialises on whether each side is a power of two.
  void replace(Texture& texture) {
    if (!texture) return;
    TextureDesc desc = texture->desc;
    for (int axis = 0; axis < 2; ++axis) {
      desc.size[axis] = (1 << desc.mips) + (std::has_single_bit(static_cast<unsigned>(desc.size[axis])) ? 0 : 1);
    }
    texture = twin_.createTexture(desc);
  }
  void replace(Bindings& bindings) {
    for (Binding& binding : bindings) {
      replace(binding.buffer);
      replace(binding.texture);
    }
  }

  Backend& twin_;
};

}  // namespace

void rehearse(Backend& twin, const Pass& primer) {
  Pass copy = primer;
  std::visit(StandIns(twin), copy);
  const std::array<const Pass*, 1> steps{&copy};
  twin.run(steps, deriveHazards(steps));
}

}  // namespace shadowlab::gpu
