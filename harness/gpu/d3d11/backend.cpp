#include "gpu/backend.h"

#include "gpu/d3d11/recorder.h"
#include "gpu/d3d11/resources.h"
#include "gpu/pass_facts.h"

namespace shadowlab::gpu {
namespace d3d11 {
namespace {

class D3d11Backend final : public Backend {
 public:
  explicit D3d11Backend(Context context) : context_(std::move(context)) {}

  const DeviceInfo& info() const override { return context_.info; }

  Buffer createBuffer(const BufferDesc& desc) override { return std::make_shared<DeviceBuffer>(context_, desc); }
  Texture createTexture(const TextureDesc& desc) override { return std::make_shared<DeviceTexture>(context_, desc); }
  Pipeline createPipeline(const PipelineDesc& desc, Program program) override {
    return std::make_shared<DevicePipeline>(desc, std::move(program));
  }

  void buildOnAnyThread(ProgramPipeline& pipeline) override { native(pipeline).build(context_); }

  void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) override {
    native(buffer).write(context_, offset, bytes);
  }
  void write(const Texture& texture, int layer, int mip, std::span<const std::byte> texels) override {
    native(texture).write(layer, mip, texels);
  }
  void read(const Buffer& buffer, size_t offset, std::span<std::byte> bytes) override {
    native(buffer).read(context_, offset, bytes);
  }
  void read(const Texture& texture, int layer, std::span<std::byte> texels) override {
    native(texture).read(layer, texels);
  }

  RunCost run(std::span<const Pass* const> passes, const std::vector<Hazards>& hazards) override {
    for (auto* pipeline : unbuiltPipelines(passes)) buildAhead(*pipeline);
    return recorder_.run(passes, hazards);
  }

 private:
  Context context_;
  Recorder recorder_{context_};
};

}  // namespace
}  // namespace d3d11

std::vector<DeviceInfo> listD3d11Devices() { return infosOf(d3d11::Context::openAll(false, false)); }

std::unique_ptr<Backend> openD3d11(const DeviceRequest& request) {
  auto contexts = d3d11::Context::openAll(request.validate, request.device.empty());
  return std::make_unique<d3d11::D3d11Backend>(std::move(contexts[chooseDevice(infosOf(contexts), request.device)]));
}

}  // namespace shadowlab::gpu
