#include "reference/embree/embree_scene.h"

#include <algorithm>
#include <cstring>

#include "base/vectorise.h"

namespace shadowlab {
namespace {

struct alignas(64) ActiveLanes {
  std::array<int, kPacketSize> flags{};
  int any = 0;
};

template <class T>
void copyLanes(const T* from, T* to) {
  std::memcpy(to, from, kPacketSize * sizeof(T));
}

ActiveLanes packRays(const RayPacket& rays, RayTargets targets, RTCRay16& packed) {
  copyLanes(rays.origin[0].data(), packed.org_x);
  copyLanes(rays.origin[1].data(), packed.org_y);
  copyLanes(rays.origin[2].data(), packed.org_z);
  copyLanes(rays.direction[0].data(), packed.dir_x);
  copyLanes(rays.direction[1].data(), packed.dir_y);
  copyLanes(rays.direction[2].data(), packed.dir_z);
  copyLanes(rays.from.data(), packed.tnear);
  copyLanes(rays.to.data(), packed.tfar);
  std::ranges::fill(packed.time, 0.0F);
  std::ranges::fill(packed.mask, static_cast<uint32_t>(targets));
  std::ranges::fill(packed.flags, 0U);
  ActiveLanes active;
  for (int i = 0; i < kPacketSize; ++i) active.flags[i] = rays.to[i] > rays.from[i] ? -1 : 0;
  for (const int flag : active.flags) active.any |= flag;
  return active;
}

SHADOWLAB_VECTORISED HitPacket traceNearest(RTCScene scene, const RayPacket& rays, RayTargets targets) {
  static_assert(kNoInstance == RTC_INVALID_GEOMETRY_ID);
  RTCRayHit16 query;
  const ActiveLanes active = packRays(rays, targets, query.ray);
  std::ranges::fill(query.hit.primID, 0U);
  std::ranges::fill(query.hit.u, 0.0F);
  std::ranges::fill(query.hit.v, 0.0F);
  std::ranges::fill(query.hit.geomID, kNoInstance);
  std::ranges::fill(query.hit.instID[0], kNoInstance);
  if (active.any != 0) embree().intersect(active.flags.data(), scene, query);
  HitPacket hits;
  copyLanes(query.hit.instID[0], hits.instance.data());
  copyLanes(query.hit.primID, hits.triangle.data());
  copyLanes(query.ray.tfar, hits.distance.data());
  copyLanes(query.hit.u, hits.barycentric[0].data());
  copyLanes(query.hit.v, hits.barycentric[1].data());
  return hits;
}

}  // namespace

RayHit EmbreeScene::nearest(const Ray& ray, RayTargets targets) const {
  if (!(ray.to > ray.from)) return {};
  RTCRayHit query{.ray = {.org_x = ray.origin.x,
                          .org_y = ray.origin.y,
                          .org_z = ray.origin.z,
                          .tnear = ray.from,
                          .dir_x = ray.direction.x,
                          .dir_y = ray.direction.y,
                          .dir_z = ray.direction.z,
                          .tfar = ray.to,
                          .mask = static_cast<uint32_t>(targets)},
                  .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
  embree().intersect(scene_.get(), query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {query.hit.instID[0], query.hit.primID, query.ray.tfar, {query.hit.u, query.hit.v}};
}

HitPacket EmbreeScene::nearest(const RayPacket& rays, RayTargets targets) const {
  return traceNearest(scene_.get(), rays, targets);
}

uint32_t EmbreeScene::blocked(const RayPacket& rays) const {
  RTCRay16 query;
  const ActiveLanes active = packRays(rays, RayTargets::Casters, query);
  if (active.any == 0) return 0;
  embree().occlude(active.flags.data(), scene_.get(), query);
  uint32_t bits = 0;
  for (int i = 0; i < kPacketSize; ++i) bits |= (active.flags[i] && query.tfar[i] < 0 ? 1U : 0U) << i;
  return bits;
}

}  // namespace shadowlab
