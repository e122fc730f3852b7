#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/camera.h"
#include "scene/json/node.h"
#include "scene/light.h"
#include "scene/mesh.h"

namespace shadowlab {

// What never changes about one placed copy of a mesh.
struct Instance {
  uint32_t mesh = 0;
  uint32_t material = 0;
  uint32_t object = 0;   // into Geometry::objectNames
  bool dynamic = false;  // belongs in a cache's dynamic layer: worked out from its animation, unless overridden
};

struct InstanceState {
  dmat4 worldFromMesh{1};  // may mirror
  Bounds bounds;           // world space, following the pose
  bool visible = true;     // false: neither seen nor casting
  bool casts = true;
  bool receives = true;

  bool castsShadow() const { return visible && casts; }
  bool operator==(const InstanceState&) const = default;
};

// Everything that may change with time.
struct SceneState {
  double time = 0;
  Camera camera;
  std::vector<Light> lights;
  std::vector<InstanceState> instances;  // as Geometry::instances
  std::vector<Pose> poses;               // as Geometry::meshes; empty for those that do not deform
};

// What the scene's `objects` amount to. Scenes with the same `objects` may share one.
struct Geometry {
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Instance> instances;
  std::vector<std::string> objectNames;
  std::vector<uint32_t> animatedInstances;  // all whose state or pose can change, whatever `dynamic` says
};

struct CheckSettings {
  std::map<std::string, double> limits;  // by kind of finding, in that kind's unit
  std::vector<std::string> ignore;       // kinds
  std::optional<double> distance;        // metres from the camera
  std::optional<std::filesystem::path> exclude;
};

class Timeline;

struct Scene {
  std::filesystem::path file;
  ivec2 size{1280, 720};
  int msaa = 1;
  int frames = 1;
  double fps = 60;
  double start = 0;
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<const Timeline> timeline;
  JsonNode shadows;  // read by the techniques, which declare its keys
  CheckSettings check;
  std::vector<std::string> warnings;

  double timeOfFrame(int frame) const { return start + frame / fps; }
  // Whether all its frames are the same.
  bool isStill() const;
  std::vector<Light> lightsAt(double time) const;
  SceneState stateAt(double time) const;
  // Brings a state of this scene to `time`, touching only what is animated.
  void advance(SceneState& state, double time) const;
};

inline std::span<const vec3> positionsOf(const Geometry& geometry, const SceneState& state, uint32_t mesh) {
  return geometry.meshes[mesh].deforms ? state.poses[mesh].positions : geometry.meshes[mesh].positions;
}

}  // namespace shadowlab
