#include "analysis/evidence/frame_pair.h"

#include "analysis/evidence/regions.h"

namespace shadowlab {

void FramePair::listPixels() {
  umbra = findPixelsByRuns(
      size(), [&](ivec2 at) { return (runFrom(truth.visibility, at) == 0) & flaggedFrom(*this, at, kScoredPixel); });
  differing = findPixelsByRuns(size(), [&](ivec2 at) {
    return (runFrom(mask, at) != runFrom(truth.visibility, at)) & flaggedFrom(*this, at, kExposedPixel);
  });
}

Receiver FramePair::receiverAt(ivec2 at) const {
  const PixelGrid& grid = truth.grid;
  const vec3 point = truth.positionAt(at);
  const vec3 normal = pixel(at).normal();
  const vec3 view = grid.directionOf(vec2(at));
  const float metres = grid.pixelMetresAt(pixel(at).depth);
  const float approach = std::min(glm::dot(normal, view), -1e-4F);
  const auto along = [&](const vec3& axis) { return metres * (axis - view * (glm::dot(normal, axis) / approach)); };
  return {point, normal, truth.lighting.pathFrom(point), metres, {along(grid.right), along(grid.down)}};
}

std::optional<ivec2> FramePair::pixelShowing(const vec3& point, const vec3& normal) const {
  if (!truth.grid.inFront(point)) return std::nullopt;
  const ivec2 at(glm::clamp(glm::floor(truth.grid.pixelOf(point) + 0.5F), vec2(-1), vec2(size())));
  if (!exposed(at) || glm::dot(pixel(at).normal(), normal) < 0.85F) return std::nullopt;
  const float height = std::abs(glm::dot(truth.positionAt(at) - point, normal));
  return height <= 3 * truth.grid.pixelMetresAt(pixel(at).depth) ? std::optional(at) : std::nullopt;
}

Ray FramePair::probe(const Receiver& receiver, const vec3& point) const {
  // The normal is stored in 16 bits, so the plane is less certain farther out.
  const float clearance = 0.02F * receiver.pixelMetres + 2e-4F * glm::distance(point, receiver.point);
  return truth.rayAlong(truth.lighting.pathFrom(point), point, receiver.normal, clearance);
}

uint32_t FramePair::outermostBlocker(const Receiver& receiver, const vec3& point) const {
  constexpr int kMostLayers = 8;
  Ray ray = probe(receiver, point);
  uint32_t outermost = kNoInstance;
  for (int layer = 0; layer < kMostLayers; ++layer) {
    const RayHit hit = truth.rays->nearest(ray, RayTargets::Casters);
    if (!hit) break;
    outermost = hit.instance;
    ray.from = hit.distance * 1.001F;
  }
  return outermost;
}

float quantile(std::vector<float> values, float share) {
  const auto place = values.begin() + std::min(static_cast<size_t>(share * values.size()), values.size() - 1);
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

}  // namespace shadowlab
