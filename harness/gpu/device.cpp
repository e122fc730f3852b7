#include "gpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>

#include "base/error.h"
#include "gpu/checked_device.h"
#include "gpu/formats.h"

namespace shadowlab::gpu {
namespace {

struct BackendEntry {
  const char* name;
  std::vector<DeviceInfo> (*list)();
  std::unique_ptr<Backend> (*open)(const DeviceRequest&);
};

constexpr std::array kBackends{BackendEntry{"vulkan", listVulkanDevices, openVulkan},
                               BackendEntry{"opengl", listOpenGlDevices, openOpenGl},
                               BackendEntry{"d3d11", listD3d11Devices, openD3d11}};

constexpr std::array kCapabilityNames{"geometry shaders", "layer output from the vertex shader", "24-bit depth",
                                      "linear filtering of 32-bit floats"};

std::string lowerCased(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

bool answersTo(const DeviceInfo& device, const std::string& wanted) {
  if (wanted.find_first_not_of("0123456789") == std::string::npos) return wanted == std::to_string(device.index);
  return lowerCased(device.name + '\n' + device.driver).find(lowerCased(wanted)) != std::string::npos;
}

}  // namespace

bool DeviceInfo::has(Capability capability) const { return std::ranges::count(capabilities, capability) > 0; }

void DeviceInfo::require(Capability capability, const std::string& setting) const {
  if (has(capability)) return;
  throw UnsupportedError("{} needs {}, which {} lacks", setting, lookUp(kCapabilityNames, capability), name);
}

std::vector<std::string> DeviceInfo::lacks() const {
  std::vector<std::string> missing;
  for (size_t i = 0; i < kCapabilityNames.size(); ++i) {
    if (!has(static_cast<Capability>(i))) missing.emplace_back(kCapabilityNames[i]);
  }
  for (const int samples : {2, 4, 8}) {
    if (std::ranges::count(sampleCounts, samples) == 0) missing.push_back(fmt::format("{}x MSAA", samples));
  }
  return missing;
}

size_t chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& wanted) {
  const auto found = std::ranges::find_if(
      devices, [&](const DeviceInfo& device) { return wanted.empty() ? !device.software : answersTo(device, wanted); });
  if (found != devices.end()) return found - devices.begin();
  if (wanted.empty()) return 0;
  std::string choices;
  for (const DeviceInfo& device : devices) choices += fmt::format("\n  {}: {}", device.index, device.name);
  throw DeviceError("no {} device matches \"{}\"; there are:{}", devices.at(0).backend, wanted, choices);
}

std::unique_ptr<Backend> openBackend(const DeviceRequest& request) {
  for (const BackendEntry& backend : kBackends) {
    if (request.backend == backend.name) return backend.open(request);
  }
  throw InputError("unknown back end \"{}\"; expected vulkan, opengl or d3d11", request.backend);
}

std::unique_ptr<Device> openDevice(const DeviceRequest& request) {
  std::unique_ptr<Backend> backend = openBackend(request);
  // lavapipe compiles on one thread for each device, and devices share what they compile through its disk cache.
  const DeviceInfo& info = backend->info();
  OpenTwin openTwin;
  if (info.backend == "vulkan" && info.driver.starts_with("lavapipe") && !std::getenv("MESA_SHADER_CACHE_DISABLE")) {
    openTwin = [index = info.index] { return openVulkan({.device = std::to_string(index)}); };
  }
  return checkedDevice(std::move(backend), std::move(openTwin));
}

std::vector<BackendListing> listDevices(const std::string& only) {
  std::vector<BackendListing> listings;
  for (const BackendEntry& backend : kBackends) {
    if (!only.empty() && only != backend.name) continue;
    try {
      listings.push_back({.backend = backend.name, .devices = backend.list()});
    } catch (const Error& error) {
      listings.push_back({.backend = backend.name, .problem = error.what()});
    }
  }
  return listings;
}

}  // namespace shadowlab::gpu
