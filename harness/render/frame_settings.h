#pragma once

#include "gpu/device.h"
#include "scene/json/fields.h"

namespace shadowlab {

struct Scene;

enum class Submission { MultiDraw, PerObject };
enum class Resolve { ToMask, Inline };
enum class PixelStage { Auto, Compute, Fragment };
enum class Shading { Auto, Forward, Deferred };
enum class CameraCull { Auto, Object, Triangle };
enum class LightCulling { Auto, Clustered, None };

// The settings of the `shadows` block that shape the frame around the technique.
struct FrameSettings {
  Submission submission = Submission::MultiDraw;
  bool positionIndices = true;
  CameraCull cameraCull = CameraCull::Auto;
  Resolve resolve = Resolve::ToMask;
  PixelStage pixelStage = PixelStage::Auto;
  Shading shading = Shading::Auto;
  LightCulling lightCulling = LightCulling::Auto;
};

field::Fields frameFields(FrameSettings& settings);

// Refuses what the scene cannot be drawn with, and settles each `auto` that does not depend on the device.
void reconcileFrame(FrameSettings& settings, const Scene& scene);

// Settles the rest.
void settleFrameOn(const gpu::DeviceInfo& device, FrameSettings& settings);

// Whether a scene has too few triangles to earn back any culling finer than by objects.
bool hasFewTriangles(const Scene& scene);

}  // namespace shadowlab
