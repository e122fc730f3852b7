#include "gpu/checked_device.h"

#include <tuple>

#include "gpu/checks.h"
#include "gpu/formats.h"

namespace shadowlab::gpu {
namespace {

bool softwareDevicesStayOpen = false;

std::vector<const Pass*> checked(const Passes& passes) {
  std::vector<const Pass*> steps;
  for (const Pass& pass : passes) {
    checkPass(pass);
    steps.push_back(&pass);
  }
  return steps;
}

class CheckedDevice final : public Device {
 public:
  CheckedDevice(std::unique_ptr<Backend> backend, OpenTwin openTwin)
      : backend_(std::move(backend)), primer_(*backend_, std::move(openTwin)) {}

  ~CheckedDevice() override {
    if (softwareDevicesStayOpen && info().software && !primer_.compiledAfresh()) std::ignore = backend_.release();
  }

  const DeviceInfo& info() const override { return backend_->info(); }

  Buffer createBuffer(const BufferDesc& desc) override {
    checkLimits(info(), desc);
    checkMemory(info(), desc.name, desc.bytes, bytesInUse_);
    return counted(backend_->createBuffer(desc), desc.bytes);
  }

  Texture createTexture(const TextureDesc& desc) override {
    checkLimits(info(), desc);
    checkMemory(info(), desc.name, bytesOf(desc), bytesInUse_);
    return counted(backend_->createTexture(desc), bytesOf(desc));
  }

  Pipeline pipeline(const PipelineDesc& desc) override {
    if (const auto known = pipelines_.find(desc); known != pipelines_.end()) return known->second;
    checkLimits(info(), desc);
    if (desc.cull == Cull::None)
      return pipelines_.emplace(desc, backend_->createPipeline(desc, loadProgram(desc))).first->second;
    PipelineDesc twoSided = desc;
    twoSided.cull = Cull::None;
    ProgramPipeline& compiled = compiledOf(*pipeline(twoSided));
    const auto culling = std::make_shared<ProgramPipeline>(desc, compiled.program);
    culling->compiled = &compiled;
    return pipelines_[desc] = culling;
  }

  void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) override {
    checkRange(buffer, offset, bytes.size());
    if (!bytes.empty()) backend_->write(buffer, offset, bytes);
  }

  void write(const Texture& texture, int layer, int mip, std::span<const std::byte> texels) override {
    checkTransfer(texture, layer, mip, texels.size());
    backend_->write(texture, layer, mip, texels);
  }

  void prepare(const Passes& passes) override { primer_.prime(checked(passes)); }

  RunReport run(const Passes& passes) override {
    const std::vector<const Pass*> steps = checked(passes);
    const std::vector<Hazards> hazards = deriveHazards(steps);
    primer_.prime(steps);
    const RunCost cost = backend_->run(steps, hazards);

    std::vector<double> passMs;
    PassCost total = cost.submission;
    for (const PassCost& pass : cost.passes) {
      passMs.push_back(pass.gpuMs);
      total = total + pass;
    }
    return {std::move(passMs), total.gpuMs, total.cpuMs, total.apiCalls, total.drawCalls, cost.timesValid};
  }

  void read(const Buffer& buffer, size_t offset, std::span<std::byte> bytes) override {
    checkRange(buffer, offset, bytes.size());
    if (!bytes.empty()) backend_->read(buffer, offset, bytes);
  }

  void read(const Texture& texture, int layer, std::span<std::byte> texels) override {
    checkTransfer(texture, layer, 0, texels.size());
    backend_->read(texture, layer, texels);
  }

 private:
  // A handle that gives its bytes back to the budget.
  template <class T>
  std::shared_ptr<T> counted(std::shared_ptr<T> object, size_t bytes) {
    bytesInUse_ += bytes;
    T* address = object.get();
    return {address, [this, bytes, owner = std::move(object)](T*) mutable {
              owner.reset();
              bytesInUse_ -= bytes;
            }};
  }

  std::unique_ptr<Backend> backend_;
  size_t bytesInUse_ = 0;
  std::map<PipelineDesc, Pipeline> pipelines_;
  Primer primer_;
};

}  // namespace

void leaveSoftwareDevicesOpen() { softwareDevicesStayOpen = true; }

std::unique_ptr<Device> checkedDevice(std::unique_ptr<Backend> backend, OpenTwin openTwin) {
  return std::make_unique<CheckedDevice>(std::move(backend), std::move(openTwin));
}

}  // namespace shadowlab::gpu
