#include "render/frame_settings.h"

#include <algorithm>

#include "scene/scene.h"

namespace shadowlab {
namespace {

size_t countSceneTriangles(const Scene& scene) {
  size_t triangles = 0;
  for (const Instance& instance : scene.geometry->instances) {
    triangles += scene.geometry->meshes[instance.mesh].triangleCount();
  }
  return triangles;
}

}  // namespace

field::Fields frameFields(FrameSettings& s) {
  using namespace field;
  return {
      {"submission", choice(s.submission, {"multi-draw", "per-object"}),
       "Instanced multi-draws, or an API call for each object, in every pass."},
      {"position_indices", boolean(s.positionIndices),
       "In depth passes, share the vertices that differ only in normal or uv."},
      {"camera_cull", choice(s.cameraCull, {"auto", "object", "triangle"}),
       "Skip objects outside the view or, on the CPU, also triangles that draw no pixel. `auto` is `triangle` for a "
       "large scene on a software driver."},
      {"resolve", choice(s.resolve, {"mask", "inline"}),
       "Sample the maps into a screen-space mask, or in the forward shader, whose pass then holds that time."},
      {"pixel_stage", choice(s.pixelStage, {"auto", "compute", "fragment"}),
       "The kind of shader that writes the mask. `auto` is `compute` on a GPU and `fragment` on a software driver."},
      {"shading", choice(s.shading, {"auto", "forward", "deferred"}),
       "Draw the scene again to shade it, or keep materials in the prepass. `auto` is `forward` unless triangles "
       "outnumber half the pixels, with no MSAA and up to 8 lights."},
      {"light_culling", choice(s.lightCulling, {"auto", "clustered", "none"}),
       "Shade with the lights of a pixel's cluster, or with all. `auto` is `clustered` for more than 8 lights."}};
}

bool hasFewTriangles(const Scene& scene) {
  constexpr size_t kFewTriangles = 50'000;
  return countSceneTriangles(scene) < kFewTriangles;
}

void reconcileFrame(FrameSettings& settings, const Scene& scene) {
  constexpr size_t kFewLights = 8;
  const std::vector<Light> lights = scene.lightsAt(scene.start);
  const bool isInline = settings.resolve == Resolve::Inline;
  if (isInline && std::ranges::count_if(lights, &Light::casts) > 1) {
    refuseKey(scene.shadows, "resolve", "`inline` serves one casting light; use `mask` for more");
  }
  const bool needsForward = isInline || scene.msaa > 1;
  if (needsForward && settings.shading == Shading::Deferred) {
    refuseKey(scene.shadows, "shading", "`deferred` cannot go with MSAA or `resolve: inline`");
  }

  const bool fewLights = lights.size() <= kFewLights;
  if (settings.lightCulling == LightCulling::Auto) {
    settings.lightCulling = fewLights ? LightCulling::None : LightCulling::Clustered;
  }
  if (settings.shading == Shading::Auto) {
    const bool dense = 2 * countSceneTriangles(scene) > static_cast<size_t>(scene.size.x) * scene.size.y;
    settings.shading = dense && fewLights && !needsForward ? Shading::Deferred : Shading::Forward;
  }
  if (settings.cameraCull == CameraCull::Auto &&
      (hasFewTriangles(scene) || settings.submission == Submission::PerObject)) {
    settings.cameraCull = CameraCull::Object;
  }
}

void settleFrameOn(const gpu::DeviceInfo& device, FrameSettings& settings) {
  if (settings.pixelStage == PixelStage::Auto) {
    settings.pixelStage = device.software ? PixelStage::Fragment : PixelStage::Compute;
  }
  if (settings.cameraCull == CameraCull::Auto) {
    settings.cameraCull = device.software ? CameraCull::Triangle : CameraCull::Object;
  }
}

}  // namespace shadowlab
