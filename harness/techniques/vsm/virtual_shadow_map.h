#pragma once

// `vsm`: virtual shadow maps. A clipmap of which only the pages that pixels sample exist, each kept from frame to frame
// together with the sun that it was drawn with.

#include "techniques/filters/mask_resolver.h"
#include "techniques/vsm/page_casters.h"
#include "techniques/vsm/temporal_filter.h"

namespace shadowlab {

class VirtualShadowMap final : public Technique {
 public:
  VirtualShadowMap(GpuScene& scene, const ShadowSettings& settings);

  void record(const FrameView& view, const LightView& light, PassRecorder& passes) override;
  void report(Counters& counters, std::vector<std::string>& warnings) override;
  bool ranOutOfRoom() const override { return ranOutOfRoom_; }
  void reset() override;
  ShadowFacts facts() const override;
  void resolveSettings(Json& settings) const override;
  std::vector<std::string> viewNames() const override { return {"level", "page", "age", "texels", "ratio"}; }
  std::vector<NamedImage> readView(const std::string& name, const FrameView& view, const LightView& light) override;

  const PageTable& pageTable() const { return table_; }

 private:
  void selectCasters(const FrameView& view, const CasterChanges& changes);
  void drawPages(const FrameView& view, PassRecorder& passes);
  MapSource sourceOf(const FrameView& view, const Light& sun) const;
  void sampleLag(const FrameView& view, const LightView& light, MapSource source, PassRecorder& passes) const;

  GpuScene& scene_;
  ShadowSettings settings_;
  PageShape shape_;
  Clipmap clipmap_;
  CasterWatch watch_;
  PagePool pool_;
  PageTable table_;
  PageList unsaved_;
  PageCasters staticCasters_;
  std::optional<PageCasters> dynamicCasters_;
  MaskResolver resolver_;
  TemporalFilter temporal_;
  dvec3 casterOrigin_{0};
  bool ranOutOfRoom_ = false;
  double casterTexelMetres_ = 0;  // of level 0 when the casters were selected; 0 if they have not been
};

}  // namespace shadowlab
