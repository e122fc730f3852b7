// A rasteriser that errs on both sides: a triangle is tested wherever it may cover a sample, at the nearest that it may
// be, and written only where it must cover one, at the farthest.
#include "render/culling/depth_strip.h"

#include <bit>
#include <cmath>

#include "base/lanes.h"

namespace shadowlab {
namespace {

static_assert(kPackTriangles == kLanes);

using Block = DepthStrip::Block;
constexpr int kSide = DepthStrip::kBlockSide;
constexpr int kBlocksAcross = DepthStrip::kWidth / kSide;
constexpr float kLargestSliverBox = 1024;  // samples

struct Corners {
  Floats x, y, depth, w;
};

// For each triangle, a linear function of the offset from its first block.
struct Planes {
  Floats perX, perY, atStart;

  Floats at(int triangle, Floats x, Floats y) const {
    return perX[triangle] * x + (perY[triangle] * y + atStart[triangle]);
  }
};

struct PackSetup {
  std::array<Planes, 3> edges;  // in units of their uncertainty, and positive inside
  Planes depth;
  Floats depthError;
  Floats nearest;
  Ints firstBlock, blocksAcross, blocksDown;
  uint32_t mayCover = 0;  // a bit for each triangle
  uint32_t untested = 0;  // slivers, and those that cross the eye's plane
};

Corners project(const TrianglePack& pack, int corner, const mat4& rows) {
  const auto& [x, y, z] = pack.coordinates[corner];
  const Vectors points{loadLanes<Floats>(&x), loadLanes<Floats>(&y), loadLanes<Floats>(&z)};
  const Floats w = points.along(rows[3]);
  const Floats perW = 1 / w;
  return {points.along(rows[0]) * perW, points.along(rows[1]) * perW, points.along(rows[2]) * perW, w};
}

void setUpPack(const TrianglePack& pack, const MeshProjection& mesh, const Rect& area, PackSetup& setup) {
  const Corners a = project(pack, 0, mesh.rows), b = project(pack, 1, mesh.rows), c = project(pack, 2, mesh.rows);
  const Floats left = least(a.x, b.x, c.x), right = most(a.x, b.x, c.x);
  const Floats top = least(a.y, b.y, c.y), bottom = most(a.y, b.y, c.y);
  const Floats nearestW = least(a.w, b.w, c.w);
  const Floats perW = 1 / nearestW;
  const Floats farthestOut = most(most(-left, right), most(-top, bottom));
  const Floats stray =
      mesh.snapping + (std::max(mesh.rounding.x, mesh.rounding.y) + farthestOut * mesh.rounding.w) * perW;

  const vec2 corner(area.x, area.y), size(area.width, area.height);
  const Ints firstX = ceiled(clamped(left - stray - corner.x, 0, size.x));
  const Ints firstY = ceiled(clamped(top - stray - corner.y, 0, size.y));
  const Ints lastX = floored(clamped(right + stray - corner.x, -1, size.x - 1));
  const Ints lastY = floored(clamped(bottom + stray - corner.y, -1, size.y - 1));

  const Floats doubleArea = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);  // negative for a front face
  const float culledSign = mesh.cull == gpu::Cull::Back ? 1.0F : mesh.cull == gpu::Cull::Front ? -1.0F : 0.0F;
  const Ints facesAway = doubleArea * culledSign > 2 * stray * (right - left + bottom - top + 4 * stray);
  const Ints projects = nearestW > 4 * mesh.rounding.w;
  const Ints mayShow = projects & ~facesAway & (firstX <= lastX) & (firstY <= lastY);
  // Going over the box of a long slanted sliver would cost more than drawing it.
  const Floats boxArea = (right - left) * (bottom - top);
  const Ints sliver = (boxArea > kLargestSliverBox) & (magnitude(doubleArea) * 8 < boxArea);
  setup.untested = bitsOf((mayShow & sliver) | (~projects & (most(a.w, b.w, c.w) > -mesh.rounding.w)));
  setup.mayCover = bitsOf(mayShow & ~sliver);
  if (setup.mayCover == 0) return;

  constexpr int kShift = std::countr_zero<unsigned>(kSide);
  setup.firstBlock = (firstY >> kShift) * kBlocksAcross + (firstX >> kShift);
  setup.blocksAcross = (lastX >> kShift) - (firstX >> kShift) + 1;
  setup.blocksDown = (lastY >> kShift) - (firstY >> kShift) + 1;
  const Floats x = toFloats(firstX & -kSide) + corner.x, y = toFloats(firstY & -kSide) + corner.y;
  const auto planesThrough = [&](const Corners& point, Floats value, Floats perX, Floats perY) {
    return Planes{perX, perY, value + perX * (x - point.x) + perY * (y - point.y)};
  };
  const Floats inwards = doubleArea < 0 ? -stray : stray;
  const auto edge = [&](const Corners& from, const Corners& to) {
    const Floats scale = 1 / (inwards * (magnitude(to.x - from.x) + magnitude(to.y - from.y) + stray));
    return planesThrough(from, Floats{}, (from.y - to.y) * scale, (to.x - from.x) * scale);
  };
  setup.edges = {edge(a, b), edge(b, c), edge(c, a)};

  const Floats perArea = 1 / doubleArea;
  const Floats perX = ((b.depth - a.depth) * (c.y - a.y) - (c.depth - a.depth) * (b.y - a.y)) * perArea;
  const Floats perY = ((c.depth - a.depth) * (b.x - a.x) - (b.depth - a.depth) * (c.x - a.x)) * perArea;
  const Floats nearest = least(a.depth, b.depth, c.depth);
  const Floats rounding = (mesh.rounding.z + magnitude(nearest) * mesh.rounding.w) * perW;
  setup.depth = planesThrough(a, a.depth, perX, perY);
  setup.depthError = rounding + 2 * stray * (magnitude(perX) + magnitude(perY));
  setup.nearest = nearest - rounding;
}

// Returns the lanes in which the triangle may show. It hides only where it is past `hidesFrom`.
Ints drawTriangle(const PackSetup& setup, int triangle, float hidesFrom, Block* __restrict blocks) {
  Ints shown{};
  const auto drawRows = [&](float* depths, Floats x, Floats y) {
    const auto& [ab, bc, ca] = setup.edges;
    const Floats inside = least(ab.at(triangle, x, y), bc.at(triangle, x, y), ca.at(triangle, x, y));
    const Floats depth = setup.depth.at(triangle, x, y);
    // A triangle without area has no plane, and so takes the depth of its nearest corner.
    const Floats nearest = most(depth - setup.depthError[triangle], everyLane(setup.nearest[triangle]));
    const auto held = loadLanes<Floats>(depths);
    shown |= (inside >= -1) & (nearest <= held);
    storeLanes(depths, (inside >= 1) & (nearest > hidesFrom) ? least(depth + setup.depthError[triangle], held) : held);
  };
  Block* row = blocks + setup.firstBlock[triangle];
  Floats y = toFloats(kLaneIndex / kSide);
  for (int down = setup.blocksDown[triangle]; down > 0; --down, row += kBlocksAcross, y += kSide) {
    Floats x = toFloats(kLaneIndex % kSide);
    for (int across = 0; across < setup.blocksAcross[triangle]; ++across, x += kSide) {
      drawRows(&row[across].depths[0], x, y);
      drawRows(&row[across].depths[kLanes], x, y + 2);
    }
  }
  return shown;
}

SHADOWLAB_VECTORISED ClusterBits drawCluster(const TrianglePack* packs, uint32_t triangles, const MeshProjection& mesh,
                                             const Rect& area, Block* blocks) {
  const float hidesFrom = mesh.hides ? mesh.nearDepth : INFINITY;
  ClusterBits bits{};
  for (uint32_t first = 0; first < triangles; first += kPackTriangles) {
    PackSetup setup;
    setUpPack(*packs++, mesh, area, setup);
    const uint32_t present = (1U << std::min(triangles - first, kPackTriangles)) - 1;
    Ints shown{};
    for (uint32_t left = setup.mayCover & present; left != 0; left &= left - 1) {
      const int triangle = std::countr_zero(left);
      shown |= drawTriangle(setup, triangle, hidesFrom, blocks) & (1 << triangle);
    }
    bits[first / 64] |= uint64_t{unionOfLanes(shown) | (setup.untested & present)} << first % 64;
  }
  return bits;
}

SHADOWLAB_VECTORISED bool anyIsPast(const Block* blocks, ivec2 firstBlock, ivec2 lastBlock, float depth) {
  for (int y = firstBlock.y; y <= lastBlock.y; ++y) {
    Ints past{};
    for (int x = firstBlock.x; x <= lastBlock.x; ++x) {
      const float* held = blocks[y * kBlocksAcross + x].depths.data();
      past |= most(loadLanes<Floats>(held), loadLanes<Floats>(held + kLanes)) >= depth;
    }
    if (unionOfLanes(past) != 0) return true;
  }
  return false;
}

}  // namespace

DepthStrip::DepthStrip(const CulledView& view, int index)
    : area_{view.scissor.x + index * kWidth, view.scissor.y, std::min(kWidth, view.scissor.width - index * kWidth),
            view.scissor.height} {
  const int rows = divideRoundingUp(area_.height, kSide);
  blocks_.reserve(static_cast<size_t>(rows) * kBlocksAcross);
  for (int y = 0; y < area_.height; y += kSide) {
    for (int x = 0; x < kWidth; x += kSide) {
      const int column = index * kWidth + std::min(x, area_.width - 1);
      Block block;
      block.depths.fill(view.limits ? view.limits->at(column / kLimitTileSide, y / kLimitTileSide) : INFINITY);
      blocks_.push_back(block);
    }
  }
}

bool DepthStrip::hides(const SampleBox& box) const {
  const ivec2 corner(area_.x, area_.y);
  const ivec2 first = glm::max(box.first - corner, 0);
  const ivec2 last = glm::min(box.last - corner, ivec2(area_.width, area_.height) - 1);
  return !anyIsPast(blocks_.data(), first / kSide, last / kSide, box.nearest);
}

ClusterBits DepthStrip::draw(const TrianglePack* packs, uint32_t triangles, const MeshProjection& projection) {
  return drawCluster(packs, triangles, projection, area_, blocks_.data());
}

}  // namespace shadowlab
