#include "techniques/maps/receiver_depths.h"

#include <atomic>
#include <cmath>

#include "base/lanes.h"
#include "base/parallel.h"
#include "render/culling/culled_view.h"
#include "techniques/filters/filter_facts.h"
#include "techniques/maps/caster_passes.h"

namespace shadowlab {
namespace {

constexpr float kNoReceiver = -1;
constexpr double kCreaseTexels = 16;   // how far behind a receiver a wall that meets it is still read
constexpr int kReceivesBit = 1 << 30;  // of shaders/frame/surfaces.glsl

struct ReceivingMap {
  mat4 rows{1};    // to tiles from the area's corner, and depth
  vec2 served{0};  // its range of squaredReach()
  Image<float> farthest;
};

struct Receivers {
  ViewConstants view;
  mat4 selectorRows{1};
  MapSelection selection = MapSelection::Depth;
  std::vector<ReceivingMap> maps;
};

Vectors localPositions(const ViewConstants& view, Floats x, float y, Floats depth) {
  const Floats spread = view.perspective * depth + (1 - view.perspective);
  const auto along = [&](int axis) {
    return (x * view.right[axis] + (y * view.down[axis] + view.corner[axis])) * spread + view.forward[axis] * depth;
  };
  return {along(0), along(1), along(2)};
}

// What chooseMaps() of shaders/maps/layout.glsl compares, with its sign and squared.
Floats squaredReach(const Receivers& receivers, const Vectors& points) {
  const mat4& rows = receivers.selectorRows;
  const Floats z = points.along(rows[2]);
  if (receivers.selection == MapSelection::Depth) return z * magnitude(z);
  const Floats x = points.along(rows[0]), y = points.along(rows[1]);
  return receivers.selection == MapSelection::Square ? most(x * x, y * y) : x * x + y * y + z * z;
}

void raise(float& held, float depth) {
  const std::atomic_ref shared(held);
  float seen = shared.load(std::memory_order_relaxed);
  while (seen < depth && !shared.compare_exchange_weak(seen, depth, std::memory_order_relaxed)) continue;
}

void markPoints(const Vectors& points, Ints served, ReceivingMap& map) {
  const ivec2 size = map.farthest.size();
  const Floats perW = 1 / points.along(map.rows[3]);
  const Ints tiles = truncated(clamped(points.along(map.rows[1]) * perW, 0, size.y - 1)) * size.x +
                     truncated(clamped(points.along(map.rows[0]) * perW, 0, size.x - 1));
  // Rounded up, so that most of a tile's pixels find it marked already.
  constexpr float kSteps = 4096;
  const Floats rounded = toFloats(truncated(clamped(points.along(map.rows[2]) * perW, 0, 1) * kSteps + 1.01F)) / kSteps;
  const Floats depths = served & (perW > 0) ? rounded : everyLane(kNoReceiver);
  for (int i = 0; i < kLanes; ++i) raise(map.farthest.pixels[tiles[i]], depths[i]);
}

SHADOWLAB_VECTORISED void markRow(const Image<uvec2>& surfaces, int y, Receivers& receivers) {
  for (int x = 0; x < surfaces.width; x += kLanes) {
    std::array<uvec2, kLanes> last{};
    const uvec2* pixels = &surfaces.at(x, y);
    if (x + kLanes > surfaces.width)
      pixels = static_cast<uvec2*>(std::memcpy(&last, pixels, sizeof(uvec2) * (surfaces.width - x)));
    const Ints receives =
        (__builtin_shufflevector(loadLanes<Ints>(pixels), loadLanes<Ints>(pixels + 4), 0, 2, 4, 6, 8, 10, 12, 14) &
         kReceivesBit) != 0;
    if (unionOfLanes(receives) == 0) continue;
    const Floats depths =
        __builtin_shufflevector(loadLanes<Floats>(pixels), loadLanes<Floats>(pixels + 4), 1, 3, 5, 7, 9, 11, 13, 15);
    const Vectors points = localPositions(receivers.view, toFloats(x + kLaneIndex), static_cast<float>(y), depths);
    const Floats reach = squaredReach(receivers, points);
    for (ReceivingMap& map : receivers.maps) {
      const Ints served = receives & (reach >= map.served.x) & (reach <= map.served.y);
      if (unionOfLanes(served) != 0) markPoints(points, served, map);
    }
  }
}

// Each tile takes the greatest within `radius` tiles, which doubles at every step.
SHADOWLAB_VECTORISED void spread(Image<float>& depths, int radius) {
  Image<float> before;
  for (int reached = 0, step = 1; reached < radius; reached += step, step = std::min(reached + 1, radius - reached)) {
    for (const ivec2 shift : {ivec2(step, 0), ivec2(0, step)}) {
      before = depths;
      for (int y = 0; y + shift.y < depths.height; ++y) {
        const auto raiseRow = [&](float* __restrict to, const float* __restrict from) {
          for (int x = 0; x < depths.width - shift.x; ++x) to[x] = std::max(to[x], from[x]);
        };
        raiseRow(&depths.at(0, y), &before.at(0, y + shift.y) + shift.x);
        raiseRow(&depths.at(0, y + shift.y) + shift.x, &before.at(0, y));
      }
    }
  }
}

ReceivingMap receivingMap(const MapLayout& layout, size_t index, const dvec3& origin) {
  constexpr double kOverlap = 1e-3;  // the device may round a pixel into the next map
  const DepthView& map = layout.views[index];
  dmat4 tileFromMap(1);
  tileFromMap[0].x = tileFromMap[1].y = 1.0 / kLimitTileSide;
  tileFromMap[3] = {-dvec2(map.area.x, map.area.y) / double{kLimitTileSide}, 0, 1};
  const bool byReach = layout.selection != MapSelection::CubeFace;
  const double from = byReach && index > 0 ? layout.views[index - 1].blendFrom : -kInfinity;
  const double to = byReach && index + 1 < layout.views.size() ? map.reach : layout.fadeTo;
  const dvec2 range(from, to);
  return {.rows = glm::transpose(localised(tileFromMap * map.mapFromWorld, origin)),
          .served = (range + dvec2(-kOverlap, kOverlap) * glm::abs(range)) * glm::abs(range),
          .farthest = Image<float>(divideRoundingUp(ivec2(map.area.width, map.area.height), ivec2(kLimitTileSide)),
                                   kNoReceiver)};
}

}  // namespace

std::vector<Image<float>> findReceiverDepths(const Image<uvec2>& surfaces, const FrameView& view,
                                             const MapLayout& layout, const ShadowSettings& settings) {
  Receivers receivers{view.constants, glm::transpose(localised(layout.selectorFromWorld, view.origin)),
                      layout.selection};
  for (size_t i = 0; i < layout.views.size(); ++i) receivers.maps.push_back(receivingMap(layout, i, view.origin));
  parallelFor(surfaces.height, [&](size_t y) { markRow(surfaces, y, receivers); });

  const bool readsBehind = readsBehindReceivers(settings);
  std::vector<Image<float>> limits(layout.views.size());
  parallelFor(limits.size(), [&](size_t i) {
    limits[i] = std::move(receivers.maps[i].farthest);
    const DepthView& map = layout.views[i];
    spread(limits[i], divideRoundingUp(samplingReach(settings) + map.penumbraTexels + 1, kLimitTileSide));
    const double behind = readsBehind ? kInfinity : kCreaseTexels * map.texelMetres / map.depthMetres;
    for (float& limit : limits[i].pixels) limit = limit == kNoReceiver ? -INFINITY : limit + static_cast<float>(behind);
  });
  return limits;
}

}  // namespace shadowlab
