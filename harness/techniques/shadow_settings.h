#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "render/frame_settings.h"
#include "scene/json/fields.h"
#include "techniques/cached/cache_settings.h"
#include "techniques/filters/filter_settings.h"
#include "techniques/vsm/vsm_settings.h"

namespace shadowlab {

inline constexpr int kMaxMaps = 8;
inline constexpr int kDefaultResolution = 2048;
inline constexpr int kMaxResolution = 16384;

enum class Fit { Stable, Tight, Depth, Scene, Lispsm };
enum class Faces { Both, Front, Back };
enum class DepthFormat { D32, D24, D16, R32f };
enum class Layering { PerCascade, Instanced, GeometryShader };
enum class Raster { Hardware, Compute };
// Up to Triangle, the CPU does it all. Each level from Object on culls objects too.
enum class CullLevel { None, Object, Triangle, Cluster, Receiver };

struct Bias {
  bool plane = false;   // compare each texel with the receiver's plane: the automatic bias
  double constant = 0;  // metres
  double slope = 0;     // times texel * tan(theta)
  double normal = 0;    // texels
  double rasterUnits = 0;
  double rasterSlope = 0;

  bool offsetsPolygons() const { return rasterUnits != 0 || rasterSlope != 0; }
  bool isPlaneOnly() const { return plane && constant == 0 && slope == 0 && normal == 0; }
};

// A scene's `shadows` block. shadow_settings.cpp describes each key.
struct ShadowSettings {
  std::string technique = "pssm";
  std::vector<int> resolution;  // readShadowSettings fills in the technique's default

  int cascades = 4;
  bool automaticCascades = false;
  double lambda = 0.85;
  std::vector<double> splits;
  std::vector<double> radii;
  std::optional<double> distance;
  double fade = 0;
  std::optional<double> extrude;
  Fit fit = Fit::Stable;
  std::optional<double> extent;
  bool snap = true;
  double blend = 0.15;

  std::vector<Bias> bias = {{.plane = true}};
  Filter filter = Filter::Pcf;
  int filterSize = 3;
  Comparison comparison = Comparison::Gather;
  bool skipUniform = true;
  SoftSettings soft;
  PrefilterSettings prefilter;
  UserFilter userFilter;
  ContactSettings contact;

  Faces faces = Faces::Both;
  DepthFormat depthFormat = DepthFormat::D32;
  Layering layering = Layering::PerCascade;
  Raster raster = Raster::Hardware;
  CullLevel cull = CullLevel::Receiver;
  bool automaticCull = true;
  std::optional<CullLevel> softwareCull;  // takes the place of `cull` on a software driver
  bool crop = true;
  double minCasterTexels = 0;
  std::vector<double> lodTexels = {0};
  std::vector<double> casterDistance;

  CacheSettings cache;
  VsmSettings vsm;
  FrameSettings frame;
};

field::Value bindShadowSettings(ShadowSettings& settings, std::vector<std::string> techniqueNames);

// Refuses keys that cannot go together, pointing into `block`, and settles those that depend on others.
void reconcileSettings(ShadowSettings& settings, const JsonNode& block);

// Whether a fit follows the depths that the prepass holds.
inline bool measuresDepths(Fit fit) { return fit == Fit::Depth || fit == Fit::Lispsm; }

// Of the first `maps` maps.
int largestResolution(const ShadowSettings& settings, int maps);

std::string nameOf(Fit fit);
std::string nameOf(Faces faces);
std::string nameOf(DepthFormat format);

// A setting given for each map: the last value stands for those after it.
template <class T>
const T& forMap(const std::vector<T>& values, size_t map) {
  return values[std::min(map, values.size() - 1)];
}

}  // namespace shadowlab
