#pragma once

#include "gpu/vulkan/context.h"

namespace shadowlab::gpu::vulkan {

VkFormat toVulkan(Format format);
VkCompareOp toVulkan(Compare compare);
VkImageLayout attachmentLayout(Format format);

struct Allocation {
  Allocation() = default;
  Allocation(const Context& context, size_t size, VkBufferUsageFlags usage, MemoryUse use);

  size_t bytes = 0;
  Memory memory;
  Owned<VkBuffer> handle;
};

struct DeviceBuffer : Object<BufferDesc> {
  DeviceBuffer(const Context& context, const BufferDesc& description);

  Allocation allocation;
  // Bytes from here on are zeroed when first needed, which is never if they are written first.
  size_t definedBytes = 0;
};

class DeviceTexture : public Object<TextureDesc> {
 public:
  DeviceTexture(const Context& context, const TextureDesc& description);

  static constexpr int kAllMips = -1;
  // On a software device, takes the page faults of drawing to these rows before a pass is timed.
  void touch(int layer, const Rect& area);
  VkImageView view(int layer, int mip);
  VkImageSubresourceRange range(int layer, int mip) const;
  VkImageSubresourceLayers subresource(int layer, int mip) const;

  // The barrier that takes all of the texture to `next`, which becomes its layout.
  VkImageMemoryBarrier transition(VkImageLayout next, VkAccessFlags before, VkAccessFlags after);

  VkImage image() const { return *image_; }
  VkImageLayout layout() const { return layout_; }

 private:
  const Context& context_;
  Memory memory_;
  std::map<int, ivec2> touchedRows_;  // by layer: the first, and the end
  Owned<VkImage> image_;
  VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
  std::map<std::pair<int, int>, Owned<VkImageView>> views_;
};

inline DeviceBuffer& native(Object<BufferDesc>& buffer) { return static_cast<DeviceBuffer&>(buffer); }
inline DeviceTexture& native(Object<TextureDesc>& texture) { return static_cast<DeviceTexture&>(texture); }
inline VkBuffer handleOf(const Buffer& buffer) { return *native(*buffer).allocation.handle; }

Owned<VkSampler> createSampler(const Context& context, const SamplerDesc& desc);

}  // namespace shadowlab::gpu::vulkan
