#include "run/workbench.h"

#include "base/error.h"
#include "base/huge_pages.h"
#include "render/gpu_scene.h"

namespace shadowlab {

Workbench::Workbench(gpu::DeviceRequest request, size_t cachedTruths)
    : request_(std::move(request)), truths_(cachedTruths) {}

void Workbench::startOpeningDevice() {
  opening_ = std::async(std::launch::async, [request = request_] {
    const HugePageHeap heap;
    return gpu::openDevice(request);
  });
}

gpu::Device& Workbench::device() {
  if (openFailure_) std::rethrow_exception(openFailure_);
  if (device_) return *device_;
  try {
    device_ = opening_.valid() ? opening_.get() : gpu::openDevice(request_);
  } catch (const Error&) {
    openFailure_ = std::current_exception();
    throw;
  }
  return *device_;
}

void Workbench::closeDevice() {
  uploaded_.reset();
  device_.reset();
}

std::shared_ptr<GpuScene> Workbench::upload(const Scene& scene) {
  constexpr size_t kTargetBytesPerPixel = 32;
  if (opening_.valid()) touchHeapAhead(kTargetBytesPerPixel * scene.size.x * scene.size.y);
  if (!uploaded_ || uploadedGeometry_ != scene.geometry) {
    uploaded_.reset();
    uploaded_ = std::make_shared<GpuScene>(device(), scene.geometry);
    uploadedGeometry_ = scene.geometry;
  }
  return uploaded_;
}

}  // namespace shadowlab
