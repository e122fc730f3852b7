#include "techniques/vsm/vsm_settings.h"

#include "scene/limits.h"
#include "techniques/shadow_settings.h"

namespace shadowlab {

field::Field vsmField(VsmSettings& s) {
  using namespace field;
  const Fields members = {
      {"levels", integer(s.levels, 1, kMaxLevels), "Levels of the clipmap. Each is twice as wide as the one before."},
      {"page", integer(s.page, 32, 512), "Texels along a page's side: a power of two."},
      {"pool_mb", number(s.poolMb, 0.25, 4096), "Memory for pages, static and dynamic together, in MiB."},
      {"refresh", choice(s.refresh, {"error", "round-robin"}),
       "Which pages are redrawn under a moving sun: those whose shadows lag most on screen, or each in turn."},
      {"refresh_share", optional(s.refreshShare, [](double& share) { return number(share, 0, 1); }),
       "Share of the work of redrawing every page in view that a moving sun gets in a frame. Default: in step with its "
       "speed, 0.04 at 0.25 degrees a second and 60 fps."},
      {"mark_scale", integer(s.markScale, 1, 8), "Side in pixels of the blocks that request pages."},
      {"temporal", boolean(s.temporal), "Smooth the mask over frames."},
      {"occlusion", boolean(s.occlusion), "Skip dynamic casters that lie behind a page's static ones."},
      {"cache", boolean(s.cache), "Keep pages from one frame to the next."},
      {"anchor", boolean(s.anchor), "Turn the texel lattice about a point near the camera, not the world's origin."},
      {"page_border", boolean(s.pageBorder), "Let the filter read across the borders of pages."},
      {"layered", optional(s.layered, boolean),
       "Give each page a layer of an array, in place of a cell of an atlas. Default: wherever the device can."},
      {"dynamic_distance", optional(s.dynamicDistance, [](double& metres) { return number(metres, 0, kMaxMagnitude); }),
       "Metres from the camera beyond which dynamic casters are skipped. Default: unlimited."},
      {"lamp_resolution", optional(s.lampResolution, [](int& side) { return integer(side, 16, kMaxResolution); }),
       "Texels along a side of a lamp's maps, which have no pages. Default: `resolution`, up to 2048."}};
  return {"vsm", object(members), "For `vsm`."};
}

}  // namespace shadowlab
