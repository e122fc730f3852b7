#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "scene/scene.h"

namespace shadowlab {

inline constexpr uint32_t kNoInstance = ~0U;
inline constexpr int kPacketSize = 16;

struct Ray {
  vec3 origin{0};  // relative to the scene's anchor
  vec3 direction{0, 0, 1};
  float from = 0;  // in lengths of `direction`; a ray with `to` <= `from` meets nothing
  float to = 0;
};

struct RayHit {
  uint32_t instance = kNoInstance;
  uint32_t triangle = 0;
  float distance = 0;
  vec2 barycentric{0};  // the weights of the second and third corner

  explicit operator bool() const { return instance != kNoInstance; }
};

template <class T>
using PerRay = std::array<T, kPacketSize>;

// Rays that run close together, and so are cheaper to trace at once. A member to an array, for vector code.
struct alignas(64) RayPacket {
  std::array<PerRay<float>, 3> origin{};
  std::array<PerRay<float>, 3> direction{};
  PerRay<float> from{};
  PerRay<float> to{};

  vec3 originOf(int i) const { return {origin[0][i], origin[1][i], origin[2][i]}; }
  void set(int i, const Ray& ray) {
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis][i] = ray.origin[axis];
      direction[axis][i] = ray.direction[axis];
    }
    from[i] = ray.from;
    to[i] = ray.to;
  }
};

// Where `instance` is kNoInstance, the rest means nothing.
struct alignas(64) HitPacket {
  PerRay<uint32_t> instance;
  PerRay<uint32_t> triangle;
  PerRay<float> distance;
  std::array<PerRay<float>, 2> barycentric;

  RayHit operator[](int i) const {
    return {instance[i], triangle[i], distance[i], {barycentric[0][i], barycentric[1][i]}};
  }
};

enum class RayTargets : uint32_t { Visible = 1, Casters = 2 };

// The geometry of one moment. It never changes, and any number of threads may trace it.
class RayScene {
 public:
  virtual ~RayScene() = default;

  virtual RayHit nearest(const Ray& ray, RayTargets targets) const = 0;
  virtual HitPacket nearest(const RayPacket& rays, RayTargets targets) const = 0;
  // Bit i is set if ray i meets a caster.
  virtual uint32_t blocked(const RayPacket& rays) const = 0;
};

class RaySceneBuilder {
 public:
  virtual ~RaySceneBuilder() = default;

  // Reuses all that has not changed since the last call. Floats are most precise near `anchor`.
  virtual std::shared_ptr<const RayScene> build(const SceneState& state, const dvec3& anchor) = 0;
};

// False in a build without Embree.
bool truthAvailable();

// Throws UnsupportedError if Embree is not built in or cannot be loaded.
std::unique_ptr<RaySceneBuilder> createRaySceneBuilder(std::shared_ptr<const Geometry> geometry);

}  // namespace shadowlab
