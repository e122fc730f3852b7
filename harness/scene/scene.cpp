#include "scene/scene.h"

#include "scene/timeline.h"

namespace shadowlab {
namespace {

void setViewAndLights(const Scene& scene, SceneState& state, double time) {
  state.time = time;
  state.camera = scene.timeline->camera(time);
  state.lights = scene.lightsAt(time);
}

}  // namespace

std::vector<Light> Scene::lightsAt(double time) const {
  std::vector<Light> lights;
  lights.reserve(timeline->lights.size());
  for (const LightPath& light : timeline->lights) lights.push_back(light(time));
  return lights;
}

bool Scene::isStill() const {
  const Camera camera = timeline->camera(start);
  const std::vector<Light> lights = lightsAt(start);
  for (int frame = 1; frame < frames; ++frame) {
    const double time = timeOfFrame(frame);
    if (!geometry->animatedInstances.empty() || timeline->camera(time) != camera || lightsAt(time) != lights)
      return false;
  }
  return true;
}

SceneState Scene::stateAt(double time) const {
  SceneState state;
  setViewAndLights(*this, state, time);
  timeline->stage->place(state, time);
  return state;
}

void Scene::advance(SceneState& state, double time) const {
  setViewAndLights(*this, state, time);
  timeline->stage->animate(state, time);
}

}  // namespace shadowlab
