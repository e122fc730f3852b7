#include <algorithm>
#include <bit>

#include "base/lanes.h"
#include "base/parallel.h"
#include "reference/passes.h"

namespace shadowlab {
namespace {

constexpr float kSharpCreaseCosine = 0.85F;  // about 32 degrees

// Bits of a pixel's joins: no silhouette or sharp crease lies between it and the next pixel.
constexpr uint8_t kJoinsRight = 4;
constexpr uint8_t kJoinsBelow = 8;
constexpr int kBandHeight = 32;

// Neighbouring pixels of a row.
struct Surfaces {
  Vectors normal;
  Floats depth;
  Ints hit;
};

// A row of pixels, a member to an array, with room to read past its end.
class SurfaceRow {
 public:
  explicit SurfaceRow(int width) : stride_(width + kLanes + 1), values_(5 * stride_) {}

  void read(const TruthPixel* pixels, int width) {
    for (int x = 0; x < width; ++x) {
      for (int axis = 0; axis < 3; ++axis) values_[axis * stride_ + x] = pixels[x].packedNormal[axis];
      values_[3 * stride_ + x] = std::bit_cast<int>(pixels[x].depth);
      values_[4 * stride_ + x] = static_cast<int>(pixels[x].instance);
    }
  }

  Surfaces from(int x) const {
    const auto member = [&](int index) { return loadLanes<Ints>(&values_[index * stride_ + x]); };
    return {Vectors{toFloats(member(0)), toFloats(member(1)), toFloats(member(2))} * everyLane(1.0F / INT16_MAX),
            loadLanes<Floats>(&values_[3 * stride_ + x]), member(4) != static_cast<int>(kNoInstance)};
  }

 private:
  size_t stride_;
  std::vector<int> values_;
};

// `step` leads from each pixel's ray, `direction`, to its neighbour's.
Ints joins(const PixelGrid& grid, const Surfaces& here, const Surfaces& other, const Vectors& direction,
           const vec3& step) {
  const auto pixelMetresAt = [&](Floats depth) {
    return grid.orthographic ? everyLane(grid.pitch) : grid.pitch * depth;
  };
  const Vectors between = direction * (other.depth - here.depth) + step * pixelMetresAt(other.depth);
  const Floats rise = dot(here.normal, between), otherRise = dot(other.normal, between);
  const Ints flat = least(magnitude(rise), magnitude(otherRise)) <= 0.5F * pixelMetresAt(here.depth);
  // Two facets that meet between the pixels have each pixel on opposite sides of the other's plane, as seen along the
  // line between them. Across a silhouette both lean the same way.
  const Ints smooth = (dot(here.normal, other.normal) >= kSharpCreaseCosine) & (flat | (rise * otherRise <= 0));
  return (here.hit & other.hit & smooth) | ~(here.hit | other.hit);
}

SHADOWLAB_VECTORISED void markJoins(Truth& truth, int top, Image<uint8_t>& marks) {
  const PixelGrid grid = truth.grid;
  const int width = grid.size.x;
  const vec3 turn = grid.orthographic ? vec3(0) : grid.right * grid.pitch;
  SurfaceRow row(width), next(width);
  next.read(&truth.pixels.at(0, top), width);
  for (int y = top; y < std::min(top + kBandHeight, grid.size.y); ++y) {
    std::swap(row, next);
    const bool isLast = y + 1 == grid.size.y;
    if (!isLast) next.read(&truth.pixels.at(0, y + 1), width);
    const Vectors first = everyLane(grid.directionOf(vec2(0, y)));
    const TruthPixel* pixels = &truth.pixels.at(0, y);
    uint8_t* visibility = &truth.visibility.at(0, y);
    uint8_t* rowMarks = &marks.at(0, y);
    for (int x = 0; x < width; x += kLanes) {
      const Surfaces here = row.from(x);
      const Vectors direction = first + turn * toFloats(x + kLaneIndex);
      const Ints right = joins(grid, here, row.from(x + 1), direction, grid.right) | (x + 1 + kLaneIndex == width);
      const Ints below = isLast ? ~Ints{} : joins(grid, here, next.from(x), direction, grid.down);
      const Ints bits = (right & kJoinsRight) | (below & kJoinsBelow);
      for (int lane = 0; lane < std::min(kLanes, width - x); ++lane) {
        const TruthPixel& pixel = pixels[x + lane];
        visibility[x + lane] = static_cast<uint8_t>(pixel.visibility * 255 + 0.5F);
        rowMarks[x + lane] = bits[lane] | (pixel.exposed ? kExposedPixel : 0);
      }
    }
  }
}

SHADOWLAB_VECTORISED void flagRow(const uint8_t* here, const uint8_t* above, int width, uint8_t* __restrict flags) {
  const auto flagsOf = [](uint8_t own, uint8_t left, uint8_t upper) {
    const int joined = own & ((left & kJoinsRight) | (upper & kJoinsBelow) | kExposedPixel);
    return (own & kExposedPixel) | (joined == (kJoinsRight | kJoinsBelow | kExposedPixel) ? kScoredPixel : 0);
  };
  flags[0] = flagsOf(here[0], here[0], above[0]);
  for (int x = 1; x < width; ++x) flags[x] = flagsOf(here[x], here[x - 1], above[x]);
}

}  // namespace

void markScoredPixels(Truth& truth) {
  const ivec2 size = truth.pixels.size();
  truth.flags = Image<uint8_t>(size);
  truth.visibility = Mask(size);
  Image<uint8_t> marks(size);
  parallelFor(divideRoundingUp(size.y, kBandHeight), [&](size_t band) { markJoins(truth, band * kBandHeight, marks); });
  parallelFor(size.y, [&](size_t y) {
    flagRow(&marks.at(0, y), &marks.at(0, y > 0 ? y - 1 : 0), size.x, &truth.flags.at(0, y));
  });
}

}  // namespace shadowlab
