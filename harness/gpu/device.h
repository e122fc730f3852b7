#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gpu/pass.h"
#include "gpu/resources.h"

namespace shadowlab::gpu {

// What lies outside the portable subset.
enum class Capability { GeometryShader, LayerFromVertexShader, Depth24, LinearFloat32 };

struct DeviceInfo {
  std::string backend;  // "vulkan", "opengl" or "d3d11"
  int index = 0;
  std::string name;
  std::string driver;
  bool software = false;
  std::string translatedBy;  // such as "DXVK"; empty for a native driver
  std::vector<Capability> capabilities;
  std::vector<int> sampleCounts;
  int subPixelBits = 8;
  int maxTextureSize = 0;
  int maxTextureLayers = 0;
  size_t maxBufferBytes = 0;      // of a buffer that shaders read or write
  size_t maxAllocationBytes = 0;  // of any one buffer or texture
  size_t memoryBytes = 0;

  bool has(Capability capability) const;
  // Throws UnsupportedError, naming the capability and the `setting` that needs it.
  void require(Capability capability, const std::string& setting) const;
  // In words, for `devices`.
  std::vector<std::string> lacks() const;
};

struct RunReport {
  std::vector<double> passMs;  // one for each pass, free of shader compilation
  double gpuMs = 0;
  double submitMs = 0;  // CPU time spent recording and submitting, waits left out
  uint64_t apiCalls = 0;
  uint64_t drawCalls = 0;
  bool timesValid = true;  // false if D3D11 says that the clock jumped: the GPU times are then 0, and must be dropped
};

// Used from one thread. Whatever is past the device's limits or memory throws UnsupportedError before allocating.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;

  virtual Buffer createBuffer(const BufferDesc& desc) = 0;
  virtual Texture createTexture(const TextureDesc& desc) = 0;
  // Built on first request and kept, so asking again is cheap.
  virtual Pipeline pipeline(const PipelineDesc& desc) = 0;

  // Writes take effect before the next run. Texel rows are packed.
  virtual void write(const Buffer& buffer, size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void write(const Texture& texture, int layer, int mip, std::span<const std::byte> texels) = 0;

  // Has the driver compile what the passes need, without running them. run() does so itself.
  virtual void prepare(const Passes& passes) = 0;
  // Runs the passes in order and waits. Throws DeviceError if the device is lost or validation speaks.
  virtual RunReport run(const Passes& passes) = 0;

  virtual void read(const Buffer& buffer, size_t offset, std::span<std::byte> bytes) = 0;
  // Mip 0 of a single-sample colour or D32 texture.
  virtual void read(const Texture& texture, int layer, std::span<std::byte> texels) = 0;
};

struct DeviceRequest {
  std::string backend = "vulkan";
  std::string device;  // an index or part of a name; empty: the best there is
  bool validate = false;
};

// On Linux D3D11 needs newer system libraries, so for "d3d11" this starts the program afresh with them, and does not
// return. Call it before any output or thread, for each back end that will be opened or listed.
void prepareProcessFor(const std::string& backend);

std::unique_ptr<Device> openDevice(const DeviceRequest& request);

struct BackendListing {
  std::string backend;
  std::vector<DeviceInfo> devices;
  std::string problem;  // why there are none
};
// Of one back end or, if that is empty, of all.
std::vector<BackendListing> listDevices(const std::string& only = {});

}  // namespace shadowlab::gpu
