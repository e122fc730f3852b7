#pragma once

// What a graphics API has to implement. Requests arrive checked, and passes come with their hazards.

#include <chrono>
#include <functional>
#include <utility>

#include "gpu/device.h"
#include "gpu/hazards.h"
#include "gpu/shaders/program.h"

namespace shadowlab::gpu {

struct PassCost {
  double gpuMs = 0;
  double cpuMs = 0;
  uint64_t apiCalls = 0;
  uint64_t drawCalls = 0;
};

struct RunCost {
  std::vector<PassCost> passes;
  PassCost submission;  // what belongs to no pass
  bool timesValid = true;
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual const DeviceInfo& info() const = 0;

  virtual Buffer createBuffer(const BufferDesc& desc) = 0;
  virtual Texture createTexture(const TextureDesc& desc) = 0;
  virtual Pipeline createPipeline(const PipelineDesc& desc, Program program) = 0;

  // Builds it, if no thread has yet. Any thread may call this.
  void buildAhead(ProgramPipeline& pipeline) {
    const std::lock_guard lock(pipeline.building);
    if (!pipeline.built) buildOnAnyThread(pipeline);
  }

  virtual void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void write(const Texture& texture, int layer, int mip, std::span<const std::byte> texels) = 0;
  virtual RunCost run(std::span<const Pass* const> passes, const std::vector<Hazards>& hazards) = 0;
  virtual void read(const Buffer& buffer, size_t offset, std::span<std::byte> bytes) = 0;
  virtual void read(const Texture& texture, int layer, std::span<std::byte> texels) = 0;

 private:
  // A back end that cannot does nothing, and builds in run().
  virtual void buildOnAnyThread(ProgramPipeline& /*pipeline*/) {}
};

// Counts the calls made through it, and the time they take.
class CallMeter {
 public:
  template <class Function, class... Args>
  auto operator()(Function function, Args... args) {
    ++cost_.apiCalls;
    return std::invoke(function, args...);
  }
  template <class Function, class... Args>
  void draw(Function function, Args... args) {
    ++cost_.drawCalls;
    (*this)(function, args...);
  }

  // The cost since the last lap.
  PassCost lap() {
    const auto start = std::exchange(start_, std::chrono::steady_clock::now());
    cost_.cpuMs = std::chrono::duration<double, std::milli>(start_ - start).count();
    return std::exchange(cost_, {});
  }

 private:
  PassCost cost_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

inline PassCost operator+(const PassCost& a, const PassCost& b) {
  return {a.gpuMs + b.gpuMs, a.cpuMs + b.cpuMs, a.apiCalls + b.apiCalls, a.drawCalls + b.drawCalls};
}

// Sets the GPU time of each pass from the timestamps before and after it, of a counter that wraps at `bits`.
inline void chargeTicks(std::span<const uint64_t> ticks, double msPerTick, unsigned bits, std::span<PassCost> passes) {
  const uint64_t mask = ~uint64_t{0} >> (64 - bits);
  for (size_t i = 0; i < passes.size(); ++i) {
    passes[i].gpuMs = static_cast<double>((ticks[i + 1] - ticks[i]) & mask) * msPerTick;
  }
}

template <class Adapter>
std::vector<DeviceInfo> infosOf(const std::vector<Adapter>& adapters) {
  std::vector<DeviceInfo> infos;
  infos.reserve(adapters.size());
  for (const Adapter& adapter : adapters) infos.push_back(adapter.info);
  return infos;
}

// The position in `devices` of the one that `wanted` names by index or by part of its name or driver. If `wanted` is
// empty, the first that is not software, or else the first. Throws DeviceError, listing the choices.
size_t chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& wanted);

// A back end without the checks that a Device adds.
std::unique_ptr<Backend> openBackend(const DeviceRequest& request);

// Takes one embedded shader all the way to Direct3D's bytecode. Throws UnsupportedError if it cannot be.
void compileForD3d11(const std::string& shader);

// Each throws DeviceError or UnsupportedError if the API is not there.
std::vector<DeviceInfo> listVulkanDevices();
std::unique_ptr<Backend> openVulkan(const DeviceRequest& request);
std::vector<DeviceInfo> listOpenGlDevices();
std::unique_ptr<Backend> openOpenGl(const DeviceRequest& request);
std::vector<DeviceInfo> listD3d11Devices();
std::unique_ptr<Backend> openD3d11(const DeviceRequest& request);

}  // namespace shadowlab::gpu
