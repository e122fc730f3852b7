#pragma once

#include <bit>
#include <cstring>

#include "analysis/evidence/frame_pair.h"
#include "base/parallel.h"

namespace shadowlab {

// Splits pixels of an image of `size` into groups that hang together by steps of at most `reach` along each axis.
std::vector<PixelList> connectedRegions(const PixelList& pixels, ivec2 size, int reach = 1);

Rect boundingBox(const PixelList& pixels);

// The most common `field` among the pixels: &TruthPixel::instance or &TruthPixel::blocker.
uint32_t commonest(const FramePair& frame, const PixelList& pixels, uint32_t TruthPixel::*field);

// Joins what `gather(y, row)` appends for each row, working on all cores.
PixelList gatherRows(int height, const std::function<void(int, PixelList&)>& gather);

// The pixels for which `keep` holds, row by row.
template <class Keep>
PixelList findPixels(ivec2 size, Keep keep) {
  return gatherRows(size.y, [&](int y, PixelList& row) {
    for (int x = 0; x < size.x; ++x) {
      if (keep(ivec2(x, y))) row.emplace_back(x, y);
    }
  });
}

// Pixels of a row. A comparison gives a RunTest, with -1 where it holds.
inline constexpr int kRunLength = 16;
using PixelRun = uint8_t __attribute__((vector_size(kRunLength)));
using RunTest = decltype(PixelRun{} == 0);

// Zero outside the image.
inline PixelRun runFrom(const Image<uint8_t>& image, ivec2 first) {
  PixelRun run{};
  if (image.contains(first.x, first.y) && first.x + kRunLength <= image.width) {
    std::memcpy(&run, &image.at(first.x, first.y), sizeof run);
    return run;
  }
  for (int i = 0; i < kRunLength; ++i)
    run[i] = image.contains(first.x + i, first.y) ? image.at(first.x + i, first.y) : 0;
  return run;
}

// The same as findPixels, but quick: `keep` tests the run from a pixel on, and must fail outside the image.
template <class Keep>
PixelList findPixelsByRuns(ivec2 size, Keep keep) {
  return gatherRows(size.y, [&](int y, PixelList& row) {
    for (int x = 0; x < size.x; x += kRunLength) {
      int first = x;
      for (uint64_t bytes : std::bit_cast<std::array<uint64_t, kRunLength / 8>>(keep(ivec2(x, y)) & 1)) {
        for (; bytes != 0; bytes &= bytes - 1) row.emplace_back(first + std::countr_zero(bytes) / 8, y);
        first += 8;
      }
    }
  });
}

inline RunTest flaggedFrom(const FramePair& frame, ivec2 first, uint8_t flag) {
  return (runFrom(frame.flags, first) & flag) != 0;
}

// Those of `pixels` for which `keep` holds.
template <class Keep>
PixelList filtered(const PixelList& pixels, Keep keep) {
  PixelList kept;
  std::ranges::copy_if(pixels, std::back_inserter(kept), keep);
  return kept;
}

template <class Test>
float shareOf(const PixelList& pixels, Test test) {
  return pixels.empty() ? 0 : static_cast<float>(std::ranges::count_if(pixels, test)) / pixels.size();
}

// At most `count` of the pixels, evenly spread.
PixelList thinOut(const PixelList& pixels, size_t count);

}  // namespace shadowlab
