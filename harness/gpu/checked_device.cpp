#include "gpu/checked_device.h"

#include <array>
#include <atomic>
#include <future>
#include <thread>
#include <tuple>

#include "gpu/checks.h"
#include "gpu/pass_facts.h"
#include "gpu/primer.h"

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
  explicit CheckedDevice(std::unique_ptr<Backend> backend) : backend_(std::move(backend)), primer_(*backend_) {}

  ~CheckedDevice() override {
    if (softwareDevicesStayOpen && info().software && !compiledAfresh_) std::ignore = backend_.release();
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

  void prepare(const Passes& passes) override { prime(checked(passes)); }

  RunReport run(const Passes& passes) override {
    const std::vector<const Pass*> steps = checked(passes);
    const std::vector<Hazards> hazards = deriveHazards(steps);
    prime(steps);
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
  // Other threads build the later pipelines while the driver finishes compiling the earlier ones.
  void prime(std::span<const Pass* const> passes) {
    const auto unbuilt = unbuiltPipelines(passes);
    std::atomic<size_t> next = 1;
    std::vector<std::future<void>> builders;  // a failure is met again, and thrown, by the run that needs the pipeline
    for (size_t i = 1; i < unbuilt.size() && i <= std::thread::hardware_concurrency(); ++i) {
      builders.push_back(std::async(std::launch::async, [&] {
        for (size_t mine = next++; mine < unbuilt.size(); mine = next++) backend_->buildAhead(*unbuilt[mine]);
      }));
    }
    for (const Pass* pass : passes) {
      const std::optional<Pass> primer = primer_.primerFor(*pass);
      if (!primer) continue;
      const std::array steps{&*primer};
      constexpr double kLongestCacheHitMs = 20;
      compiledAfresh_ |= backend_->run(steps, deriveHazards(steps)).passes[0].gpuMs > kLongestCacheHitMs;
    }
  }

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
  bool compiledAfresh_ = false;  // so the driver's disk cache is being written, which closing the device waits for
};

}  // namespace

void leaveSoftwareDevicesOpen() { softwareDevicesStayOpen = true; }

std::unique_ptr<Device> checkedDevice(std::unique_ptr<Backend> backend) {
  return std::make_unique<CheckedDevice>(std::move(backend));
}

}  // namespace shadowlab::gpu
