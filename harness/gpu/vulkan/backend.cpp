#include "gpu/backend.h"

#include <algorithm>

#include "gpu/vulkan/recorder.h"
#include "gpu/vulkan/transfers.h"

namespace shadowlab::gpu {
namespace vulkan {
namespace {

class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(const DeviceRequest& request) : context_(request) {}

  const DeviceInfo& info() const override { return context_.adapter.info; }

  Buffer createBuffer(const BufferDesc& desc) override { return std::make_shared<DeviceBuffer>(context_, desc); }
  Texture createTexture(const TextureDesc& desc) override { return std::make_shared<DeviceTexture>(context_, desc); }
  Pipeline createPipeline(const PipelineDesc& desc, Program program) override {
    return std::make_shared<DevicePipeline>(desc, std::move(program));
  }

  void buildOnAnyThread(ProgramPipeline& pipeline) override { native(pipeline).build(context_); }

  void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) override {
    transfers_.write(buffer, offset, bytes);
  }
  void write(const Texture& texture, int layer, int mip, std::span<const std::byte> texels) override {
    transfers_.write(texture, layer, mip, texels);
  }
  void read(const Buffer& buffer, size_t offset, std::span<std::byte> bytes) override {
    transfers_.read(buffer, offset, bytes);
  }
  void read(const Texture& texture, int layer, std::span<std::byte> texels) override {
    transfers_.read(texture, layer, texels);
  }

  RunCost run(std::span<const Pass* const> passes, const std::vector<Hazards>& hazards) override {
    for (auto* pipeline : unbuiltPipelines(passes)) buildAhead(*pipeline);
    for (const Hazards& ofPass : hazards) {
      for (const Hazard& hazard : ofPass) {
        if (hazard.buffer) transfers_.define(native(*hazard.buffer));
      }
    }
    for (const Pass* pass : passes) {
      const auto* render = std::get_if<RenderPass>(pass);
      if (!render) continue;
      for (const Attachment& target : render->targets)
        native(*target.texture).touch(target.layer, areaOf(*render).scissor);
    }
    transfers_.flush();
    context_.instance.throwIfInvalid();
    return recorder_.run(passes, hazards);
  }

 private:
  Context context_;
  Transfers transfers_{context_};
  Recorder recorder_{context_};
};

}  // namespace
}  // namespace vulkan

std::vector<DeviceInfo> listVulkanDevices() { return infosOf(vulkan::Instance(false).adapters()); }

std::unique_ptr<Backend> openVulkan(const DeviceRequest& request) {
  return std::make_unique<vulkan::VulkanBackend>(request);
}

}  // namespace shadowlab::gpu
