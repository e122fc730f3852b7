#include "reference/truth.h"

#include <algorithm>

#include "reference/passes.h"

namespace shadowlab {
namespace {

// The camera or, for an orthographic one, the last point on its axis that is still in front of everything.
dvec3 viewOrigin(const SceneState& state) {
  const Camera& camera = state.camera;
  if (!camera.orthographic()) return camera.position;
  double nearest = camera.farPlane;
  for (const InstanceState& instance : state.instances) {
    if (!instance.visible || instance.bounds.empty()) continue;
    const double centre = glm::dot(instance.bounds.centre() - camera.position, camera.forward());
    nearest = std::min(nearest, centre - 0.5 * glm::dot(instance.bounds.size(), glm::abs(camera.forward())));
  }
  return camera.position + camera.forward() * std::max(camera.nearPlane, nearest - 0.1 * camera.orthoHeight);
}

// How far the view may stray from the anchor before the floats of its nearest pixels grow too coarse.
double anchorRadius(const Camera& camera) {
  return camera.orthographic() ? camera.orthoHeight : 100 * camera.nearPlane;
}

}  // namespace

Ray Truth::rayAlong(const LightPath& path, const vec3& point, const vec3& normal, float clearance) const {
  // Skipping the start of the ray, unlike lifting it off the surface, does not move the shadow.
  const float cosine = std::max(glm::dot(normal, path.direction), kLeastRayCosine);
  return {originInRays + point, path.direction, clearance / cosine, kShortOfLamp * path.length};
}

Tracer::Tracer(std::shared_ptr<const Geometry> geometry)
    : geometry_(std::move(geometry)), builder_(createRaySceneBuilder(geometry_)) {}

Tracer::~Tracer() = default;

Truth Tracer::trace(const SceneState& state, ivec2 size, int light) {
  const dvec3 origin = viewOrigin(state);
  if (!anchor_ || glm::distance(*anchor_, origin) > anchorRadius(state.camera)) anchor_ = origin;
  const Light* source = static_cast<size_t>(light) < state.lights.size() ? &state.lights[light] : nullptr;

  Truth truth{.camera = state.camera,
              .light = source ? *source : Light{},
              .grid = PixelGrid(state.camera, size, origin),
              .pixels = Image<TruthPixel>(size),
              .rays = builder_->build(state, *anchor_),
              .originInRays = vec3(origin - *anchor_)};
  truth.lighting = Lighting(truth.light, origin);
  for (const uint32_t instance : geometry_->animatedInstances) {
    const uint32_t mesh = geometry_->instances[instance].mesh;
    truth.animated[instance] = {state.instances[instance],
                                geometry_->meshes[mesh].deforms ? state.poses[mesh].revision : 0};
  }

  traceSurfaces(*geometry_, state, source, truth);
  if (source && source->casts && truth.lighting.hasSize()) tracePenumbrae(state, truth);
  markScoredPixels(truth);
  return truth;
}

}  // namespace shadowlab
