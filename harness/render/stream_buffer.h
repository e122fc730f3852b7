#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/image.h"
#include "gpu/device.h"

namespace shadowlab {

// A buffer that grows to what a frame needs. A write lands before the frame runs, so it holds one thing a frame.
class StreamBuffer {
 public:
  StreamBuffer(gpu::Device& device, std::string name, gpu::Usage usage)
      : device_(device), desc_{.name = std::move(name), .usage = usage} {}

  const gpu::Buffer& reserve(size_t bytes) {
    if (!buffer_ || bytes > desc_.bytes) {
      // Slack on regrowth only: most buffers never grow.
      desc_.bytes = divideRoundingUp<size_t>(std::max<size_t>(buffer_ ? bytes + bytes / 2 : bytes, 1), 256) * 256;
      buffer_ = device_.createBuffer(desc_);
    }
    return buffer_;
  }

  template <class T>
  const gpu::Buffer& write(const std::vector<T>& values) {
    reserve(values.size() * sizeof(T));
    if (!values.empty()) device_.write(buffer_, 0, std::as_bytes(std::span(values)));
    return buffer_;
  }

  const gpu::Buffer& buffer() const { return buffer_; }

 private:
  gpu::Device& device_;
  gpu::BufferDesc desc_;
  gpu::Buffer buffer_;
};

template <class T>
std::vector<T> readBack(gpu::Device& device, const gpu::Buffer& buffer, size_t count, size_t first = 0) {
  std::vector<T> values(count);
  if (count > 0) device.read(buffer, first * sizeof(T), std::as_writable_bytes(std::span(values)));
  return values;
}

template <class Pixel>
Image<Pixel> readBack(gpu::Device& device, const gpu::Texture& texture, int layer = 0) {
  Image<Pixel> image(texture->desc.size);
  device.read(texture, layer, std::as_writable_bytes(std::span(image.pixels)));
  return image;
}

}  // namespace shadowlab
