#include <algorithm>
#include <bit>

#include "base/parallel.h"
#include "reference/facet.h"
#include "reference/passes.h"
#include "reference/ray_lanes.h"

namespace shadowlab {
namespace {

constexpr int kTileSide = 4;
static_assert(kTileSide * kTileSide == kPacketSize && 2 * kTileSide == kLanes);

struct LightPaths {
  Vectors direction;
  Floats length;
  Ints reached;
};

LightPaths pathsFrom(const Lighting& lighting, const Vectors& points) {
  const LightPath first = lighting.pathFrom(points[0]);
  LightPaths paths{everyLane(first.direction), everyLane(first.length), Ints{} - (first.reached ? 1 : 0)};
  for (int lane = 1; lane < kLanes && !lighting.isSun(); ++lane) {
    const LightPath path = lighting.pathFrom(points[lane]);
    paths.direction.set(lane, path.direction);
    paths.length[lane] = path.length;
    paths.reached[lane] = path.reached ? -1 : 0;
  }
  return paths;
}

// Two rows of a tile.
struct alignas(32) HalfTile {
  Vectors start, view;  // of the camera's rays, from the grid's origin
  Vectors normal, smoothNormal;
  Floats roundOff;  // as a Facet has it
  Floats depth;
  Ints hit, receives, dark, exposed;
  ivec2 corner;
};

Floats depthsOn(const Facet& facet, const HalfTile& half) {
  using Doubles = double __attribute__((vector_size(sizeof(double) * kLanes)));
  const auto alongNormal = [&](const Vectors& v) {
    return facet.normal.x * __builtin_convertvector(v.x, Doubles) +
           facet.normal.y * __builtin_convertvector(v.y, Doubles) +
           facet.normal.z * __builtin_convertvector(v.z, Doubles);
  };
  return __builtin_convertvector((facet.offset - alongNormal(half.start)) / alongNormal(half.view), Floats);
}

// Traces square tiles of pixels, a packet each.
class TileTracer {
 public:
  TileTracer(const Geometry& geometry, const SceneState& state, const Light* light, Truth& truth)
      : geometry_(geometry), state_(state), light_(light), truth_(truth) {
    const double originDepth = glm::dot(truth.grid.origin - truth.camera.position, truth.camera.forward());
    nearDepth_ = truth.camera.nearPlane - originDepth;
    farDepth_ = truth.camera.farPlane - originDepth;
    // Rays of a distant orthographic camera start at the origin, which is in front of all that there is to see.
    if (truth.grid.orthographic) nearDepth_ = std::max(nearDepth_, 0.0F);
  }

  void trace(ivec2 corner) {
    std::array<HalfTile, 2> halves;
    for (int half = 0; half < 2; ++half) aim(corner + ivec2(0, 2 * half), halves[half], half * kLanes);
    const HitPacket surfaces = truth_.rays->nearest(rays_, RayTargets::Visible);
    for (int half = 0; half < 2; ++half) {
      findPlanes(surfaces, half * kLanes, halves[half]);
      turnToCamera(surfaces, half * kLanes, halves[half]);
      aimAtLight(halves[half], half * kLanes);
    }
    const HitPacket blockers = truth_.rays->nearest(rays_, RayTargets::Casters);
    for (int half = 0; half < 2; ++half) record(halves[half], surfaces, blockers, half * kLanes);
  }

 private:
  void aim(ivec2 corner, HalfTile& half, int first) {
    const PixelGrid& grid = truth_.grid;
    const Ints x = corner.x + kLaneIndex % kTileSide, y = corner.y + kLaneIndex / kTileSide;
    const vec2 middle = 0.5F * vec2(grid.size - 1);
    const Vectors offset =
        grid.right * ((toFloats(x) - middle.x) * grid.pitch) + grid.down * ((toFloats(y) - middle.y) * grid.pitch);
    half.corner = corner;
    half.start = grid.orthographic ? offset : Vectors{};
    half.view = grid.orthographic ? everyLane(grid.forward) : everyLane(grid.forward) + offset;
    const Floats to = (x < grid.size.x) & (y < grid.size.y) ? everyLane(farDepth_) : everyLane(nearDepth_);
    storeRays(everyLane(truth_.originInRays) + half.start, half.view, everyLane(nearDepth_), to, rays_, first);
  }

  const Facet& facetOf(const RayHit& hit) {
    Facet& facet = recentFacets_[(hit.triangle + 7 * hit.instance) % recentFacets_.size()];
    if (!facet.holds(hit)) facet = Facet(geometry_, state_, hit, truth_.grid.origin);
    return facet;
  }

  void findPlanes(const HitPacket& hits, int first, HalfTile& half) {
    const auto instances = loadLanes<Ints>(&hits.instance[first]), triangles = loadLanes<Ints>(&hits.triangle[first]);
    half.hit = instances != static_cast<int>(kNoInstance);
    half.normal = half.smoothNormal = Vectors{};
    half.depth = half.roundOff = Floats{};
    half.receives = Ints{};
    const auto u = loadLanes<Floats>(&hits.barycentric[0][first]), v = loadLanes<Floats>(&hits.barycentric[1][first]);
    // A triangle at a time, as neighbours often share one.
    for (uint32_t left = bitsOf(half.hit); left != 0;) {
      const int lane = std::countr_zero(left);
      const Facet& facet = facetOf(hits[first + lane]);
      const Ints onIt = (instances == instances[lane]) & (triangles == triangles[lane]);
      left &= ~bitsOf(onIt);
      const auto& [a, b, c] = facet.cornerNormals;
      half.normal = select(onIt, everyLane(vec3(facet.normal)), half.normal);
      half.smoothNormal = select(onIt, a * (1 - u - v) + b * u + c * v, half.smoothNormal);
      half.depth = onIt ? depthsOn(facet, half) : half.depth;
      half.roundOff = onIt ? everyLane(facet.roundOff) : half.roundOff;
      if (state_.instances[facet.instance].receives) half.receives |= onIt;
    }
  }

  static void turnToCamera(const HitPacket& hits, int first, HalfTile& half) {
    const Floats approach = dot(half.normal, half.view);
    const Ints edgeOn = magnitude(approach) < 1e-6F;
    half.depth = edgeOn ? loadLanes<Floats>(&hits.distance[first]) : half.depth;
    const Floats side = approach > 0 ? everyLane(-1.0F) : everyLane(1.0F);
    half.normal = half.normal * side;
    half.smoothNormal = half.smoothNormal * side;
  }

  // A ray is empty if no caster can matter.
  void aimAtLight(HalfTile& half, int first) {
    const Vectors points = half.start + half.view * half.depth;
    const LightPaths paths = pathsFrom(truth_.lighting, points);
    const Floats cosine = dot(half.normal, paths.direction);
    const Ints lit = light_ ? half.hit & paths.reached & (cosine > 0) : Ints{};
    half.dark = light_ ? ~lit : Ints{};
    half.exposed = lit & (cosine > kLeastScoredCosine) & (dot(half.smoothNormal, paths.direction) > 0);

    constexpr float kRelativeError = 8 * std::numeric_limits<float>::epsilon();
    const Floats depth = magnitude(half.depth);
    const Vectors sizes = magnitude(points) + everyLane(glm::abs(truth_.originInRays)) + Vectors{depth, depth, depth};
    const Floats clearance = half.roundOff + kRelativeError * dot(magnitude(half.normal), sizes);
    const Ints traced = light_ && light_->casts ? lit & half.receives : Ints{};
    storeRays(everyLane(truth_.originInRays) + points, paths.direction,
              clearance / most(cosine, everyLane(kLeastRayCosine)), traced ? kShortOfLamp * paths.length : Floats{},
              rays_, first);
  }

  void record(const HalfTile& half, const HitPacket& surfaces, const HitPacket& blockers, int first) {
    const Ints blocked = loadLanes<Ints>(&blockers.instance[first]) != static_cast<int>(kNoInstance);
    const Floats blockerDistance = blocked ? loadLanes<Floats>(&blockers.distance[first]) : Floats{};
    const Floats visibility = blocked | half.dark ? Floats{} : everyLane(1.0F);
    const Vectors scaled = half.normal * everyLane(INT16_MAX);
    const Ints x = truncated(scaled.x), y = truncated(scaled.y), z = truncated(scaled.z);
    for (uint32_t left = bitsOf(half.hit); left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      truth_.pixels.at(half.corner.x + lane % kTileSide, half.corner.y + lane / kTileSide) = {
          .depth = half.depth[lane],
          .instance = surfaces.instance[first + lane],
          .blocker = blockers.instance[first + lane],
          .blockerDistance = blockerDistance[lane],
          .visibility = visibility[lane],
          .packedNormal = {static_cast<int16_t>(x[lane]), static_cast<int16_t>(y[lane]), static_cast<int16_t>(z[lane])},
          .exposed = half.exposed[lane] != 0};
    }
  }

  const Geometry& geometry_;
  const SceneState& state_;
  const Light* light_;
  Truth& truth_;
  float nearDepth_ = 0;
  float farDepth_ = 0;
  std::array<Facet, 128> recentFacets_;
  RayPacket rays_;
};

// Going down a few tiles before going across meets each triangle again while it is still at hand.
constexpr int kBandHeight = 4 * kTileSide;

SHADOWLAB_VECTORISED void traceBand(TileTracer& tracer, ivec2 size, int top) {
  for (int x = 0; x < size.x; x += kTileSide) {
    for (int y = top; y < std::min(top + kBandHeight, size.y); y += kTileSide) tracer.trace({x, y});
  }
}

}  // namespace

void traceSurfaces(const Geometry& geometry, const SceneState& state, const Light* light, Truth& truth) {
  parallelFor(divideRoundingUp(truth.pixels.height, kBandHeight), [&](size_t band) {
    TileTracer tracer(geometry, state, light, truth);
    traceBand(tracer, truth.pixels.size(), band * kBandHeight);
  });
}

}  // namespace shadowlab
