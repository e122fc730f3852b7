#include "techniques/techniques.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "techniques/filters/contact_shadows.h"
#include "techniques/technique_entry.h"

namespace shadowlab {
namespace {

constexpr std::array kTechniques = {
    &kPssm, &kShadowMap, &kCachedCascade, &kVsm, &kRayTraced, &kNoShadows,
};

const TechniqueEntry& entryOf(const ShadowSettings& settings) {
  return **std::ranges::find(kTechniques, settings.technique, &TechniqueEntry::name);
}

CullLevel bestCull(const Scene& scene, const ShadowSettings& settings) {
  if (hasFewTriangles(scene) || settings.frame.submission == Submission::PerObject) return CullLevel::Object;
  // Multisampled, the forward shader meets surfaces that the prepass did not.
  return settings.frame.resolve == Resolve::Inline && scene.msaa > 1 ? CullLevel::Cluster : CullLevel::Receiver;
}

ShadowSettings settledOn(const gpu::DeviceInfo& device, ShadowSettings settings) {
  settleFrameOn(device, settings.frame);
  if (settings.softwareCull && device.software) settings.cull = *settings.softwareCull;
  return settings;
}

}  // namespace

std::vector<std::string> techniqueNames() {
  std::vector<std::string> names;
  names.reserve(kTechniques.size());
  for (const TechniqueEntry* entry : kTechniques) names.emplace_back(entry->name);
  return names;
}

ShadowSettings readShadowSettings(const Scene& scene) {
  ShadowSettings settings;
  bindShadowSettings(settings, techniqueNames()).read(scene.shadows);
  reconcileSettings(settings, scene.shadows);
  reconcileFrame(settings.frame, scene);
  if (settings.automaticCull) settings.cull = bestCull(scene, settings);
  // What moves is culled as engines do it, so that what its times say of caching also holds on a GPU.
  if (settings.automaticCull && settings.cull >= CullLevel::Cluster && settings.raster == Raster::Hardware &&
      scene.isStill()) {
    settings.softwareCull = CullLevel::Triangle;
  }
  if (const auto reconcile = entryOf(settings).reconcile) reconcile(settings, scene.shadows);
  if (settings.resolution.empty()) settings.resolution = {kDefaultResolution};
  return settings;
}

std::unique_ptr<Renderer> createRenderer(std::shared_ptr<GpuScene> gpuScene, const Scene& scene,
                                         const ShadowSettings& asked) {
  const ShadowSettings settings = settledOn(gpuScene->device().info(), asked);
  if (std::ranges::max(settings.lodTexels) > 0) gpuScene->buildLevelsOfDetail();
  if (settings.cull == CullLevel::Triangle || settings.frame.cameraCull == CameraCull::Triangle) gpuScene->packLevels();
  TechniqueFactory factory = [&geometry = *gpuScene, settings](const Light& light) {
    std::unique_ptr<Technique> technique = entryOf(settings).create(geometry, settings, light);
    if (!settings.contact.enabled) return technique;
    return addContactShadows(std::move(technique), geometry.device(), settings.contact);
  };
  return std::make_unique<Renderer>(std::move(gpuScene), scene, settings.frame, std::move(factory));
}

Json resolvedSettings(const ShadowSettings& settings, const Renderer& renderer) {
  ShadowSettings resolved = settledOn(renderer.deviceInfo(), settings);
  resolved.automaticCascades = false;
  resolved.automaticCull = false;
  Json json;
  bindShadowSettings(resolved, techniqueNames()).write(json);
  renderer.resolveSettings(json);
  return json;
}

Json shadowsSchema() {
  ShadowSettings defaults;
  defaults.resolution = {kDefaultResolution};
  Json schema;
  bindShadowSettings(defaults, techniqueNames()).schema(schema);
  return schema;
}

size_t estimateShadowBytes(const Scene& scene, const ShadowSettings& settings) {
  const auto estimate = entryOf(settings).estimateBytes;
  size_t bytes = 0;
  for (const Light& light : scene.lightsAt(scene.start)) {
    if (light.casts && estimate) bytes += estimate(settings, light);
  }
  return bytes;
}

}  // namespace shadowlab
