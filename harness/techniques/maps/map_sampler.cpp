#include "techniques/maps/map_sampler.h"

#include <fmt/core.h>

#include "techniques/maps/caster_passes.h"

namespace shadowlab {
namespace {

enum MapConstant : uint32_t {
  kMapSelection = 16,
  kStoredAsBits,
  kDebugView,
  kDepthBits = 26,
  kFades,
  kMapCount,
  kAffine,
  kPlaneBiasOnly
};

// The Layout block of shaders/maps/layout.glsl.
struct LayoutConstants {
  struct Map {
    mat4 mapFromLocal{1};
    ivec2 area{0};
    ivec2 padding{0};
    BiasConstants bias;
  };

  mat4 selectorFromLocal{1};
  std::array<vec4, kMaxMaps> bands{};
  std::array<Map, kMaxMaps> maps{};
  vec2 fade{0};
  vec2 padding{0};
};

LayoutConstants layoutConstants(const ShadowSettings& settings, const MapLayout& layout, const FrameView& view) {
  constexpr double kNever = 1e17;
  const dvec3& origin = view.origin;
  const double start = layout.selection == MapSelection::Depth ? view.originDepth() : 0;
  LayoutConstants constants{.selectorFromLocal = localised(layout.selectorFromWorld, origin),
                            .fade = glm::min(dvec2(layout.fadeFrom, layout.fadeTo) - start, kNever)};
  constants.bands.fill(vec4(kNever, 2 * kNever, 0, 0));
  for (size_t i = 0; i < layout.views.size(); ++i) {
    const DepthView& map = layout.views[i];
    const ivec4 area = cornersOfArea(map.area);
    constants.maps[i] = {.mapFromLocal = localised(map.mapFromWorld, origin),
                         .area = {area.x | area.y << 16, area.z | area.w << 16},
                         .bias = biasConstants(settings, i, map.penumbraTexels)};
    if (i + 1 < layout.views.size()) constants.bands[i] = vec4(map.blendFrom - start, map.reach - start, 0, 0);
  }
  return constants;
}

bool hasPlaneBiasOnly(const ShadowSettings& settings) {
  return std::ranges::all_of(settings.bias, &Bias::isPlaneOnly) && std::ranges::max(settings.lodTexels) == 0;
}

// Near is light and far is dark, over the depths that the map holds. Empty is black, and what was not drawn is blue.
ColorImage pictureOfDepths(const Image<float>& depths) {
  vec2 range(1, 0);
  for (const float depth : depths.pixels) {
    if (depth > 0 && depth < 1) range = {std::min(range.x, depth), std::max(range.y, depth)};
  }
  ColorImage picture(depths.size());
  std::ranges::transform(depths.pixels, picture.pixels.begin(), [&](float depth) {
    if (depth < 0) return Rgba8{20, 30, 70};
    const float away = std::clamp((depth - range.x) / std::max(range.y - range.x, 1e-9F), 0.0F, 1.0F);
    const auto grey = static_cast<uint8_t>(depth < 1 ? 255 - 200 * away : 0);
    return Rgba8{grey, grey, grey};
  });
  return picture;
}

}  // namespace

MapSampler::MapSampler(gpu::Device& device, ShadowSettings settings)
    : device_(device),
      settings_(std::move(settings)),
      resolver_(device, settings_),
      receiverTiles_(device, "receiver tiles", {.sampled = true, .storage = true}),
      unusedStorage_(device.createTexture(
          {.name = "unused",
           .format = settings_.raster == Raster::Compute ? gpu::Format::R32Float : gpu::Format::R32Uint,
           .layers = 1,
           .usage = {.sampled = true}})) {
  if (isPrefiltered(settings_.filter)) moments_.emplace(device, settings_);
}

MapSource MapSampler::sourceOf(const FrameView& view, const MapLayout& layout, const MapArray& maps) {
  const bool asBits = settings_.raster == Raster::Compute;
  return {.folder = "maps",
          .constants = {{kMapSelection, static_cast<int>(layout.selection)},
                        {kStoredAsBits, asBits},
                        {kDepthBits, -std::ilogb(depthStepOf(settings_.depthFormat))},
                        {kFades, layout.fadeTo < kInfinity},
                        {kMapCount, static_cast<int>(layout.views.size())},
                        {kAffine, std::ranges::all_of(layout.views, &DepthView::isAffine)},
                        {kPlaneBiasOnly, hasPlaneBiasOnly(settings_)}},
          .bindings = {gpu::uniform(layoutConstants(settings_, layout, view)),
                       gpu::sampled(asBits ? unusedStorage_ : maps.sampled()),
                       gpu::sampled(asBits ? maps.sampled() : unusedStorage_)}};
}

MapSource MapSampler::filterSourceOf(const FrameView& view, const MapLayout& layout, const MapArray& maps) {
  MapSource source = sourceOf(view, layout, maps);
  if (moments_) std::ranges::copy(moments_->bindings(), std::back_inserter(source.bindings));
  if (settings_.comparison == Comparison::Hardware) {
    source.bindings.push_back(gpu::sampled(maps.sampled(), {.linear = true, .compare = gpu::Compare::LessEqual}));
  }
  return source;
}

void MapSampler::prefilter(const FrameView& view, const MapLayout& layout, const MapArray& maps,
                           const std::vector<uint32_t>& changed, PassRecorder& passes) {
  if (moments_) moments_->record(layout, changed, sourceOf(view, layout, maps), passes);
}

gpu::Buffer MapSampler::markReceivers(const FrameView& view, const LightView& light, const MapLayout& layout,
                                      const MapArray& maps, PassRecorder& passes) {
  const gpu::Buffer& tiles = receiverTiles_.reserve(kReceiverTileBytes);
  passes.add(gpu::FillPass{.name = "shadow.receivers", .buffer = tiles});
  passes.add(resolver_.surfacePass("shadow.receivers", "maps/mark_receivers", view, light, sourceOf(view, layout, maps),
                                   gpu::readWrite(tiles)));
  passes.add(summariseTileRows(device_, tiles, layout.views.size()));
  marksReceivers_ = true;
  return tiles;
}

void MapSampler::resolve(const FrameView& view, const LightView& light, const MapLayout& layout, const MapArray& maps,
                         PassRecorder& passes) {
  resolver_.record(view, light, filterSourceOf(view, layout, maps), passes);
}

ColorImage MapSampler::drawMap(const FrameView& view, const LightView& light, MapSource source, int map,
                               const DepthView& drawn) {
  const int resolution = drawn.resolution;
  const int reach = marksReceivers_ ? samplingReach(settings_) + drawn.penumbraTexels : 0;
  const gpu::Texture depths = device_.createTexture(
      {.name = "map copy", .format = gpu::Format::R32Float, .size = ivec2(resolution), .usage = {.storage = true}});
  source.bindings.push_back(gpu::uniform(ivec4(map, resolution, reach, 0)));
  source.bindings.push_back(gpu::readOnly(receiverTiles_.reserve(kReceiverTileBytes)));
  gpu::ComputePass pass =
      resolver_.pixelPass("debug", "maps/read_map.comp", view, light, source, gpu::readWrite(depths));
  pass.threads = {resolution, resolution, 1};
  device_.run({pass});
  return pictureOfDepths(readBack<float>(device_, depths));
}

std::vector<NamedImage> MapSampler::readView(const std::string& name, const FrameView& view, const LightView& light,
                                             const MapLayout& layout, const MapArray& maps) {
  std::vector<NamedImage> images;
  if (name == "maps") {
    for (int i = 0; i < std::ssize(layout.views); ++i) {
      images.push_back(
          {fmt::format("map{}", i), drawMap(view, light, sourceOf(view, layout, maps), i, layout.views[i])});
    }
  } else {
    MapSource source = sourceOf(view, layout, maps);
    const std::vector<std::string> names = viewNames();
    source.constants[kDebugView] = static_cast<int>(std::ranges::find(names, name) - names.begin());
    images.push_back({name, resolver_.drawDebugView("maps/debug_view.comp", view, light, source)});
  }
  return images;
}

}  // namespace shadowlab
