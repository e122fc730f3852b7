#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>

#include "base/image.h"
#include "reference/lighting.h"
#include "reference/pixel_grid.h"
#include "reference/ray_scene.h"
#include "scene/scene.h"

namespace shadowlab {

// A surface must face the light by more than this cosine to be scored.
inline constexpr float kLeastScoredCosine = 0.03F;

// What the ray through a pixel's centre found.
struct TruthPixel {
  float depth = 0;  // see PixelGrid
  uint32_t instance = kNoInstance;
  uint32_t blocker = kNoInstance;  // the nearest caster towards the light's centre
  float blockerDistance = 0;
  float visibility = 1;
  std::array<int16_t, 3> packedNormal{};
  bool exposed = false;  // faces the light, by its smooth normal too, and is within its reach

  // Geometric, turned towards the camera.
  vec3 normal() const { return vec3(packedNormal[0], packedNormal[1], packedNormal[2]) * (1.0F / INT16_MAX); }
};

// The bits of Truth::flags.
inline constexpr uint8_t kExposedPixel = 1;
inline constexpr uint8_t kScoredPixel = 2;  // exposed, and over a pixel from a silhouette or sharp crease

// An animated instance at one moment.
struct Placement {
  InstanceState state;
  uint64_t poseRevision = 0;

  bool operator==(const Placement&) const = default;
};

// One light's exact shadows in one frame.
struct Truth {
  Camera camera;
  Light light;
  PixelGrid grid;
  Lighting lighting;  // for points relative to the grid's origin
  Image<TruthPixel> pixels;
  // The most used parts of `pixels` again, packed for scans of the whole image.
  Mask visibility;
  Image<uint8_t> flags;
  std::unordered_map<uint32_t, Placement> animated;  // by instance
  // The frame's geometry, for questions about what lies between pixels or out of sight.
  std::shared_ptr<const RayScene> rays;
  vec3 originInRays{0};

  const Mask& mask() const { return visibility; }
  bool scored(int x, int y) const { return (flags.at(x, y) & kScoredPixel) != 0; }
  // Relative to the grid's origin.
  vec3 positionAt(ivec2 pixel) const { return grid.pointAt(vec2(pixel), pixels.at(pixel.x, pixel.y).depth); }
  // The ray that follows `path` from `point`, blind until it is `clearance` metres above the plane there.
  Ray rayAlong(const LightPath& path, const vec3& point, const vec3& normal, float clearance) const;
};

class Tracer {
 public:
  // Throws UnsupportedError unless truthAvailable().
  explicit Tracer(std::shared_ptr<const Geometry> geometry);
  ~Tracer();

  // Rebuilds only what has changed since the last state it saw. A scene without lights has no scored pixel.
  Truth trace(const SceneState& state, ivec2 size, int light);

 private:
  std::shared_ptr<const Geometry> geometry_;
  std::unique_ptr<RaySceneBuilder> builder_;
  std::optional<dvec3> anchor_;
};

}  // namespace shadowlab
