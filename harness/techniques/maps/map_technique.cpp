#include "techniques/maps/map_technique.h"

#include "techniques/maps/caster_selection.h"
#include "techniques/maps/receiver_depths.h"

namespace shadowlab {

MapTechnique::MapTechnique(GpuScene& scene, const ShadowSettings& settings)
    : scene_(scene), settings_(settings), casters_(scene, settings), sampler_(scene.device(), settings) {}

void MapTechnique::record(const FrameView& view, const LightView& light, PassRecorder& passes) {
  layout_ = fit(view, light, passes);
  const auto layers = static_cast<int>(layout_.views.size());
  if (maps_.layers() < layers) {
    maps_ = {};  // freed first
    maps_ = createMapArray(scene_.device(), settings_, layers);
  }
  sampler_.prefilter(view, layout_, maps_, draw(view, light, passes), passes);
  sampler_.resolve(view, light, layout_, maps_, passes);
}

std::vector<uint32_t> MapTechnique::draw(const FrameView& view, const LightView& light, PassRecorder& passes) {
  CasterJob job;
  for (uint32_t i = 0; i < layout_.views.size(); ++i) {
    DepthView& map = layout_.views[i];
    const Rect covered = selectCasters(scene_, *view.state, settings_, map, i, CasterSet::All, job.items);
    if (settings_.crop) map.area = overlapOfAreas(map.area, covered, map.resolution);
    job.maps.push_back(i);
  }
  if (settings_.cull == CullLevel::Receiver) {
    job.receiverTiles = sampler_.markReceivers(view, light, layout_, maps_, passes);
  }
  std::vector<uint32_t> drawn = job.maps;
  // Multisampled, an inline resolve meets surfaces that the prepass did not.
  if (settings_.cull == CullLevel::Triangle && settings_.frame.resolve == Resolve::ToMask) {
    passes.addLater([this, &view, &passes, job = std::move(job)]() mutable {
      const Image<uvec2> surfaces = readBack<uvec2>(scene_.device(), view.normals);
      passes.runOnCpu("shadow.receivers_cpu",
                      [&] { job.receiverDepths = findReceiverDepths(surfaces, view, layout_, settings_); });
      casters_.record(view, layout_, maps_, job, passes);
    });
  } else {
    casters_.record(view, layout_, maps_, job, passes);
  }
  return drawn;
}

void MapTechnique::report(Counters& counters, std::vector<std::string>& /*warnings*/) {
  counters["shadow_triangles"] += casters_.countTriangles();
  counters["shadow_bytes"] += static_cast<double>(maps_.bytes() + sampler_.bytes());
}

ShadowFacts MapTechnique::facts() const {
  ShadowFacts facts = commonFacts(settings_);
  facts.radialReach = layout_.selection != MapSelection::Depth;
  for (size_t i = 0; i < layout_.views.size(); ++i) {
    const DepthView& view = layout_.views[i];
    MapFacts& map = facts.maps.emplace_back(biasFacts(settings_, i));
    map.reach = view.reach;
    map.texelMetres = view.texelMetres;
    map.depthStepMetres = view.depthMetres * depthStepOf(settings_.depthFormat);
    map.resolution = view.resolution;
  }
  return facts;
}

std::vector<NamedImage> MapTechnique::readView(const std::string& name, const FrameView& view, const LightView& light) {
  return sampler_.readView(name, view, light, layout_, maps_);
}

}  // namespace shadowlab
