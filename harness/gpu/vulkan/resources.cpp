#include "gpu/vulkan/resources.h"

#include "base/error.h"
#include "base/huge_pages.h"
#include "gpu/formats.h"

namespace shadowlab::gpu::vulkan {
namespace {

VkBufferUsageFlags bufferUsage(const Usage& usage) {
  VkBufferUsageFlags flags = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (usage.vertex) flags |= VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
  if (usage.index) flags |= VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
  if (usage.indirect) flags |= VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
  if (usage.sampled || usage.storage) flags |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  return flags;
}

VkImageUsageFlags imageUsage(const TextureDesc& desc) {
  VkImageUsageFlags flags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (desc.usage.sampled) flags |= VK_IMAGE_USAGE_SAMPLED_BIT;
  if (desc.usage.storage) flags |= VK_IMAGE_USAGE_STORAGE_BIT;
  if (desc.usage.attachment) {
    flags |= isDepth(desc.format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  }
  return flags;
}

VkImageAspectFlags aspectOf(Format format) {
  return isDepth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

}  // namespace

VkFormat toVulkan(Format format) {
  constexpr PerFormat<VkFormat> kFormats{
      VK_FORMAT_R8_UNORM,      VK_FORMAT_R8G8B8A8_UNORM,      VK_FORMAT_R8G8B8A8_SRGB,
      VK_FORMAT_R32_UINT,      VK_FORMAT_R32G32_UINT,         VK_FORMAT_R32_SFLOAT,
      VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT,
      VK_FORMAT_D16_UNORM,     VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D32_SFLOAT};
  return lookUp(kFormats, format);
}

VkCompareOp toVulkan(Compare compare) {
  constexpr std::array kOps{VK_COMPARE_OP_ALWAYS,           VK_COMPARE_OP_LESS,
                            VK_COMPARE_OP_LESS_OR_EQUAL,    VK_COMPARE_OP_EQUAL,
                            VK_COMPARE_OP_GREATER_OR_EQUAL, VK_COMPARE_OP_GREATER};
  return lookUp(kOps, compare);
}

VkImageLayout attachmentLayout(Format format) {
  return isDepth(format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

Allocation::Allocation(const Context& context, size_t size, VkBufferUsageFlags usage, MemoryUse use)
    : bytes(size),
      handle(context.create(vkCreateBuffer, vkDestroyBuffer,
                            {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage})) {
  VkMemoryRequirements requirements{};
  vkGetBufferMemoryRequirements(context.device, *handle, &requirements);
  memory = context.allocate(requirements, use);
  check(vkBindBufferMemory(context.device, *handle, *memory.handle, 0), "binding memory");
}

DeviceBuffer::DeviceBuffer(const Context& context, const BufferDesc& description)
    : Object(description), allocation(context, paddedBytes(desc), bufferUsage(desc.usage), MemoryUse::Device) {}

DeviceTexture::DeviceTexture(const Context& context, const TextureDesc& description)
    : Object(description), context_(context) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = toVulkan(desc.format),
                               .extent = {static_cast<uint32_t>(desc.size.x), static_cast<uint32_t>(desc.size.y), 1},
                               .mipLevels = static_cast<uint32_t>(desc.mips),
                               .arrayLayers = static_cast<uint32_t>(layerCount(desc)),
                               .samples = static_cast<VkSampleCountFlagBits>(desc.samples),
                               .usage = imageUsage(desc)};
  VkImageFormatProperties offered{};
  if (vkGetPhysicalDeviceImageFormatProperties(context.adapter.handle, info.format, info.imageType, info.tiling,
                                               info.usage, 0, &offered) != VK_SUCCESS ||
      !(offered.sampleCounts & info.samples)) {
    throw UnsupportedError("{} cannot use {} as {} needs", context.adapter.info.name, traitsOf(desc.format).name,
                           desc.name);
  }
  image_ = context.create(vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements requirements{};
  vkGetImageMemoryRequirements(context.device, *image_, &requirements);
  memory_ = context.allocate(requirements, MemoryUse::Device);
  check(vkBindImageMemory(context.device, *image_, *memory_.handle, 0), "binding memory");
}

VkImageSubresourceRange DeviceTexture::range(int layer, int mip) const {
  return {.aspectMask = aspectOf(desc.format),
          .baseMipLevel = static_cast<uint32_t>(std::max(mip, 0)),
          .levelCount = static_cast<uint32_t>(mip == kAllMips ? desc.mips : 1),
          .baseArrayLayer = static_cast<uint32_t>(std::max(layer, 0)),
          .layerCount = static_cast<uint32_t>(layer == kAllLayers ? layerCount(desc) : 1)};
}

VkImageSubresourceLayers DeviceTexture::subresource(int layer, int mip) const {
  return {aspectOf(desc.format), static_cast<uint32_t>(mip), static_cast<uint32_t>(layer), 1};
}

// The layout is the driver's own. Both software drivers keep rows in order, and a wrong guess is harmless.
void DeviceTexture::touch(int layer, const Rect& area) {
  if (!memory_.mapped || area.empty() || layer == kAllLayers) return;
  ivec2& rows = touchedRows_.try_emplace(layer, area.y, area.y).first->second;
  if (area.y >= rows.x && area.y + area.height <= rows.y) return;
  rows = {std::min(rows.x, area.y), std::max(rows.y, area.y + area.height)};
  const size_t row = rowBytes(desc, 0) * desc.samples;
  touchPages({memory_.mapped + row * (static_cast<size_t>(layer) * desc.size.y + rows.x), row * (rows.y - rows.x)});
}

VkImageView DeviceTexture::view(int layer, int mip) {
  Owned<VkImageView>& view = views_[{layer, mip}];
  if (!*view) {
    view = context_.create(vkCreateImageView, vkDestroyImageView,
                           {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                            .image = *image_,
                            .viewType = desc.layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                            .format = toVulkan(desc.format),
                            .subresourceRange = range(layer, mip)});
  }
  return *view;
}

VkImageMemoryBarrier DeviceTexture::transition(VkImageLayout next, VkAccessFlags before, VkAccessFlags after) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
          .srcAccessMask = before,
          .dstAccessMask = after,
          .oldLayout = std::exchange(layout_, next),
          .newLayout = next,
          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .image = *image_,
          .subresourceRange = range(kAllLayers, kAllMips)};
}

Owned<VkSampler> createSampler(const Context& context, const SamplerDesc& desc) {
  constexpr std::array kModes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                              VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  const VkFilter filter = desc.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  return context.create(vkCreateSampler, vkDestroySampler,
                        {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                         .magFilter = filter,
                         .minFilter = filter,
                         .mipmapMode = desc.linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                         .addressModeU = lookUp(kModes, desc.addressU),
                         .addressModeV = lookUp(kModes, desc.addressV),
                         .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                         .compareEnable = desc.compare != Compare::Always,
                         .compareOp = toVulkan(desc.compare),
                         .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace shadowlab::gpu::vulkan
