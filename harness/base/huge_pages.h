#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace shadowlab {

// A hint for memory that is about to be filled for the first time: one page fault then serves 2 MiB, not 4 KiB.
void preferHugePages(void* memory, size_t bytes);

// Takes now the page faults that writing to this memory would cause. It keeps what it holds.
void touchPages(std::span<std::byte> memory);

// Puts the next 64 MiB of the main thread's heap on huge pages, which spares a short run thousands of page faults.
void startHeapOnHugePages();

// From now on, large blocks that are freed stay with the process. Work that frees and allocates the same images again
// and again otherwise spends a sixth of its time having the kernel clear them.
void keepFreedMemory();

// While it lives, a new thread's allocations go to huge pages, past the start of its heap, which is on small ones.
class HugePageHeap {
 public:
  HugePageHeap();

 private:
  std::unique_ptr<std::byte[]> skipped_;
};

// Takes the page faults of this thread's next allocations now, for a thread that would otherwise wait.
void touchHeapAhead(size_t bytes);

}  // namespace shadowlab
