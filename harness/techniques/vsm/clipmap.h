#pragma once

// Where the levels of a virtual shadow map lie, frame after frame, and how well earlier suns still fit them.

#include <array>
#include <deque>
#include <vector>

#include "render/frame_view.h"
#include "techniques/vsm/page_shape.h"

namespace shadowlab {

inline constexpr int kMaxTableLevels = 24;

// The Clipmap block of shaders/vsm/constants.glsl, which explains it.
struct ClipmapConstants {
  std::array<ivec4, kMaxTableLevels> windows{};
  std::array<vec4, 3> gridFromLocal{};
  ivec2 base{0};
  int octave = 0;
  int lastLevel = 0;
  float perReach = 0;
  float topReach = 0;
  float blend = 0;
  float pageMetres = 0;
  int pageTexels = 0;
  int border = 0;
  int cellSide = 0;
  int columns = 0;
  int capacity = 0;
  int sideBits = 0;
  uint32_t frame = 0;
  float depthPerGrid = 0;
  int layered = 0;
  ivec3 padding{0};
};

// The Sun of shaders/vsm/suns.glsl.
struct PastSun {
  std::array<vec4, 3> gridFromLocal{};
  ivec2 base{0};
  float turn = 0;
  float unused = 0;
  std::array<float, kMaxTableLevels> wear{};
};

// Which texel size serves which depth. It depends on the present frame alone.
struct LevelScale {
  double unit = 0;  // metres; level l has texels of unit * 2^(octave + l)
  int octave = 0;
  int count = 1;     // of the levels in use
  DepthRange first;  // the view depths that level 0 serves; each further level reaches twice as far

  double texelMetres(int level) const { return std::ldexp(unit, octave + level); }
  DepthRange depthsOf(int level) const { return {first.nearest, std::ldexp(first.farthest, level)}; }
};

class Clipmap {
 public:
  Clipmap(ShadowSettings settings, const PageShape& shape);

  void advance(const FrameView& view, const Light& sun);
  // The next frame is as a first one.
  void reset();

  // These speak of the last frame.
  const LevelScale& scale() const { return scale_; }
  const ClipmapConstants& constants() const { return constants_; }
  const std::vector<PastSun>& suns() const { return pastSuns_; }  // the present one first
  uint32_t sunSerial() const { return sunSerial_; }
  bool keepsPages() const { return keepsPages_; }
  // How far the sun turned, in radians, when it last did, and which way that moved shadows in grid space.
  double lastTurn() const { return lastTurn_; }
  vec2 shadowMotion() const { return shadowMotion_; }

 private:
  // A lattice across one direction of the sun.
  struct SunFrame {
    dmat3 axes{1};  // light from world
    dvec3 anchor{0};
    dvec2 anchorAcross{0};  // where the anchor lies in the lattice, in metres
    dvec3 depthOrigin{0};

    dvec3 direction() const { return glm::transpose(axes)[2]; }
    // Metres: across the rays in the lattice, and along them from the depth origin.
    dvec3 place(const dvec3& world) const;
  };

  LevelScale chooseScale(const FrameView& view, const Light& sun) const;
  void followSun(const dvec3& toSun, const dvec3& nearViewer);
  void keepCoordinatesSmall(const dvec3& nearViewer);
  PastSun describe(const SunFrame& frame, const dvec3& origin) const;
  void measureWear(const FrameView& view);
  void placeWindows(const FrameView& view);
  double pageMetres(int level) const { return shape_.pageTexels * scale_.texelMetres(level); }
  double halfSideMetres(int level) const { return 0.5 * shape_.resolution * scale_.texelMetres(level); }

  ShadowSettings settings_;
  PageShape shape_;
  LevelScale scale_;
  std::deque<SunFrame> frames_;  // the present one first
  uint32_t sunSerial_ = 0;
  bool keepsPages_ = false;
  double lastTurn_ = 0;
  vec2 shadowMotion_{0, 1};
  ClipmapConstants constants_;
  std::vector<PastSun> pastSuns_;
};

}  // namespace shadowlab
