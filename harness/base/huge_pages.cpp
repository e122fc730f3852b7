#include "base/huge_pages.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace shadowlab {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr int kHeapStep = 64 << 20;  // also the whole of a thread's first heap

}  // namespace

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

// One atomic step, as a read and then a write would fault twice.
void touchPages(std::span<std::byte> memory) {
  constexpr size_t kPage = 4096;
  for (size_t i = 0; i < memory.size(); i += kPage) std::atomic_ref(reinterpret_cast<uint8_t&>(memory[i])) += 0;
}

void startHeapOnHugePages() {
#ifdef __GLIBC__
  constexpr int kLargestBlock = 32 << 20;  // larger ones are mapped, and so given back when freed
  mallopt(M_MMAP_THRESHOLD, kLargestBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeapStep);
  mallopt(M_TOP_PAD, kHeapStep);
  void* volatile block = std::malloc(1 << 20);  // more than the heap has yet, so that it grows
  preferHugePages(block, kHeapStep);
  std::free(block);
#endif
}

HugePageHeap::HugePageHeap() : skipped_(new std::byte[kHugePage]) { preferHugePages(skipped_.get(), kHeapStep / 2); }

void touchHeapAhead(size_t bytes) {
  std::vector<std::unique_ptr<std::byte[]>> blocks;
  while (blocks.size() * kHugePage < std::min<size_t>(bytes, kHeapStep)) {
    touchPages({blocks.emplace_back(new std::byte[kHugePage]).get(), 1});
  }
}

void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TOP_PAD, 64 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace shadowlab
