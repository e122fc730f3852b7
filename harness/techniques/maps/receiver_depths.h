#pragma once

#include <vector>

#include "render/frame_view.h"
#include "techniques/fitting/map_layout.h"
#include "techniques/shadow_settings.h"

namespace shadowlab {

// For each map, the CulledView::limits that its visible receivers set. `surfaces` is the prepass's target.
std::vector<Image<float>> findReceiverDepths(const Image<uvec2>& surfaces, const FrameView& view,
                                             const MapLayout& layout, const ShadowSettings& settings);

}  // namespace shadowlab
