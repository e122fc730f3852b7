#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/json.h"
#include "render/renderer.h"
#include "techniques/shadow_settings.h"

namespace shadowlab {

std::vector<std::string> techniqueNames();

// The scene's `shadows` block. Needs no device. Throws InputError, also for settings that cannot go together.
ShadowSettings readShadowSettings(const Scene& scene);

// Throws UnsupportedError if the device lacks something that the settings need.
std::unique_ptr<Renderer> createRenderer(std::shared_ptr<GpuScene> gpuScene, const Scene& scene,
                                         const ShadowSettings& asked);

// The `shadows` block with every default filled in, and what was automatic as `renderer` last chose it.
Json resolvedSettings(const ShadowSettings& settings, const Renderer& renderer);

// The JSON Schema of the `shadows` block.
Json shadowsSchema();

// Device memory for the shadows alone, estimated without a device.
size_t estimateShadowBytes(const Scene& scene, const ShadowSettings& settings);

}  // namespace shadowlab
