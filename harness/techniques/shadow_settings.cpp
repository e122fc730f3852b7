#include "techniques/shadow_settings.h"

#include <fmt/core.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "scene/limits.h"

namespace shadowlab {
namespace {

// In the order of the enumerators.
const std::vector<std::string> kFitNames = {"stable", "tight", "depth", "scene", "lispsm"};
const std::vector<std::string> kFacesNames = {"both", "front", "back"};
const std::vector<std::string> kDepthFormatNames = {"d32", "d24", "d16", "r32f"};

field::Value bindLength(double& metres) { return field::number(metres, kMinLength, kMaxMagnitude); }
field::Value bindDistance(double& metres) { return field::number(metres, 0, kMaxMagnitude); }

field::Value bindBias(Bias& bias) {
  using namespace field;
  const Value raster = object({{"units", number(bias.rasterUnits, -1e7, 1e7), "Steps of the depth format."},
                               {"slope", number(bias.rasterSlope, -100, 100), "Times the depth slope of a texel."}});
  const Value members = object(
      {{"constant", number(bias.constant, -kMaxMagnitude, kMaxMagnitude), "Metres towards the light."},
       {"slope", number(bias.slope, -100, 100), "Times texel * tan(angle of incidence), towards the light."},
       {"normal", number(bias.normal, -100, 100), "Texels along the receiver's normal."},
       {"raster", raster, "The rasteriser's polygon offset."},
       {"plane", boolean(bias.plane), "Compare each texel with the receiver's own plane. `auto` is this alone."}});
  Value value = wordOr("auto", bias.plane, members);
  value.read = [&bias, read = value.read](const JsonNode& node) {
    bias = {};
    read(node);
  };
  value.write = members.write;
  return value;
}

field::Fields fittingFields(ShadowSettings& s) {
  using namespace field;
  return {
      {"resolution", oneOrList(s.resolution, kMaxMaps, [](int& side) { return integer(side, 16, kMaxResolution); }),
       "Texels along a map's side, or a list with one for each cascade. Default 2048; for `vsm`, 4096 a level."},
      {"cascades", wordOr("auto", s.automaticCascades, integer(s.cascades, 1, kMaxMaps)),
       "Number of cascades. `auto` drops those of four that lie beyond the farthest thing in view."},
      {"lambda", number(s.lambda, 0, 1), "Spacing of the splits: 0 uniform, 1 logarithmic."},
      {"splits", list(s.splits, 0, kMaxMaps, bindLength),
       "Metres at which cascades end, in place of `lambda`. One more runs on to `distance`, unless `cascades` equals "
       "their number."},
      {"radii", list(s.radii, 0, kMaxMaps, bindLength), "Radii of nested cascades centred on the camera, in metres."},
      {"distance", optional(s.distance, bindLength), "Metres at which a sun's shadows end. Default: all in view."},
      {"fade", number(s.fade, 0, 1), "Share of the distance over which shadows fade out."},
      {"extrude", optional(s.extrude, bindDistance),
       "Metres from a cascade towards the sun within which casters are kept. Default: unlimited."},
      {"fit", choice(s.fit, kFitNames),
       "What a map covers: a sphere around its slice of the view, a box around it, a box around the depths that are "
       "really seen, or the scene. `lispsm` is `depth` warped to give near receivers more texels."},
      {"extent", optional(s.extent, bindLength),
       "In place of `fit`: the side in metres of a map about the camera's target. Each finer cascade has half."},
      {"snap", boolean(s.snap), "Move maps of a fixed size (`stable`, `radii`, `extent`) by whole texels."},
      {"blend", number(s.blend, 0, 1), "Share of a cascade that is mixed with the next."}};
}

field::Fields biasFields(ShadowSettings& s) {
  return {{"bias", field::oneOrList(s.bias, kMaxMaps, bindBias),
           "`auto`, or an object whose missing members are 0, or a list with one for each cascade."}};
}

field::Fields drawingFields(ShadowSettings& s) {
  using namespace field;
  return {
      {"faces", choice(s.faces, kFacesNames), "Which faces, as the light sees them, are drawn into a map."},
      {"depth_format", choice(s.depthFormat, kDepthFormatNames), "How depth is stored; `r32f` is a colour target."},
      {"layering", choice(s.layering, {"per-cascade", "instanced", "geometry-shader"}),
       "A pass for each map, or one pass whose vertex or geometry shader picks the layer."},
      {"raster", choice(s.raster, {"hardware", "compute"}), "What turns casters into texels."},
      {"cull", wordOr("auto", s.automaticCull, choice(s.cull, {"none", "object", "triangle", "cluster", "receiver"})),
       "Skip objects outside a map; also hidden triangles, on the CPU; clusters of triangles, on the GPU; or also "
       "clusters that shade no pixel. `auto` is `object` for a small scene, `triangle` for a still on a software "
       "driver, and otherwise `receiver`."},
      {"crop", boolean(s.crop), "Clear and draw only the part of a map that has both casters and receivers."},
      {"min_caster_texels", number(s.minCasterTexels, 0, kMaxResolution),
       "Skip casters smaller than this many texels."},
      {"lod_texels", oneOrList(s.lodTexels, kMaxMaps, [](double& texels) { return number(texels, 0, 64); }),
       "Simplify casters by up to this many texels, or a list with one for each cascade."},
      {"caster_distance", list(s.casterDistance, 0, kMaxMaps, bindLength),
       "For each cascade, the metres from the camera beyond which casters are skipped. Default: unlimited."}};
}

void reconcileCascades(ShadowSettings& s, const JsonNode& block) {
  const auto rises = [](const std::vector<double>& values) {
    return std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
  };
  if (!rises(s.splits)) refuseKey(block, "splits", "each split must be farther than the one before");
  if (!rises(s.radii)) refuseKey(block, "radii", "each radius must be larger than the one before");
  if (!s.radii.empty() && !s.splits.empty()) refuseKey(block, "radii", "give `radii` or `splits`, not both");
  if (s.extent && !(s.radii.empty() && s.splits.empty())) {
    refuseKey(block, "extent", "`extent` cannot go with `radii` or `splits`");
  }
  if ((s.extent || !s.radii.empty()) && s.fit != Fit::Stable) {
    refuseKey(block, "fit", "`extent` and `radii` each take the place of `fit`");
  }
  if (s.fit != Fit::Stable) s.snap = false;

  const bool countGiven = block.member("cascades") && !s.automaticCascades;
  const auto radii = static_cast<int>(s.radii.size());
  const auto splits = static_cast<int>(s.splits.size());
  if (radii > 0) {
    if (countGiven && s.cascades != radii) refuseKey(block, "radii", fmt::format("expected {} radii", s.cascades));
    s.cascades = radii;
  } else if (splits > 0) {
    if (!countGiven) s.cascades = std::min(splits + 1, kMaxMaps);
    if (s.cascades != splits && s.cascades != splits + 1) {
      refuseKey(block, "splits", fmt::format("{0} cascades take {1} or {0} splits", s.cascades, s.cascades - 1));
    }
  }
}

void reconcileDrawing(ShadowSettings& s, const JsonNode& block) {
  if (s.frame.submission == Submission::PerObject) {
    if (s.raster == Raster::Compute) refuseKey(block, "submission", "`raster: compute` makes no draw calls");
    if (!s.automaticCull && s.cull >= CullLevel::Cluster) {
      refuseKey(block, "cull", "culling on the GPU needs `submission: multi-draw`; use `object` or `none`");
    }
  }
  const auto offsetOf = [](const Bias& bias) { return std::pair(bias.rasterUnits, bias.rasterSlope); };
  for (const Bias& bias : s.bias) {
    if (s.raster == Raster::Compute && bias.offsetsPolygons()) {
      refuseKey(block, "bias", "polygon offset needs `raster: hardware`");
    }
    if (s.layering != Layering::PerCascade && offsetOf(bias) != offsetOf(s.bias.front())) {
      refuseKey(block, "bias", "a polygon offset for each cascade needs `layering: per-cascade`");
    }
  }
  if (s.raster == Raster::Compute) {
    if (s.depthFormat != DepthFormat::D32) refuseKey(block, "depth_format", "`raster: compute` stores `d32` only");
    if (!s.automaticCull && s.cull == CullLevel::Triangle)
      refuseKey(block, "cull", "`triangle` needs `raster: hardware`");
    if (s.layering != Layering::PerCascade) refuseKey(block, "layering", "`layering` needs `raster: hardware`");
  }
}

}  // namespace

field::Value bindShadowSettings(ShadowSettings& settings, std::vector<std::string> techniqueNames) {
  field::Fields fields = {{"technique", field::word(settings.technique, std::move(techniqueNames)),
                           "The shadow algorithm. `vsm` is virtual shadow maps; `variance` is a filter."}};
  for (const field::Fields& group : {fittingFields(settings), biasFields(settings), filterFields(settings),
                                     drawingFields(settings), frameFields(settings.frame)}) {
    fields.insert(fields.end(), group.begin(), group.end());
  }
  fields.push_back(cacheField(settings.cache));
  fields.push_back(vsmField(settings.vsm));
  return field::object(std::move(fields));
}

void reconcileSettings(ShadowSettings& settings, const JsonNode& block) {
  reconcileCascades(settings, block);
  reconcileDrawing(settings, block);
  reconcileFilter(settings, block);
}

int largestResolution(const ShadowSettings& settings, int maps) {
  int largest = 0;
  for (int i = 0; i < maps; ++i) largest = std::max(largest, forMap(settings.resolution, i));
  return largest;
}

std::string nameOf(Fit fit) { return kFitNames[static_cast<size_t>(fit)]; }
std::string nameOf(Faces faces) { return kFacesNames[static_cast<size_t>(faces)]; }
std::string nameOf(DepthFormat format) { return kDepthFormatNames[static_cast<size_t>(format)]; }

}  // namespace shadowlab
