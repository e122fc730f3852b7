#pragma once

#include <optional>

#include "scene/json/fields.h"

namespace shadowlab {

inline constexpr int kMaxLevels = 12;

enum class Refresh { Error, RoundRobin };

// The `vsm` block.
struct VsmSettings {
  int levels = 6;
  int page = 128;
  double poolMb = 192;
  Refresh refresh = Refresh::Error;
  std::optional<double> refreshShare;
  int markScale = 2;
  bool temporal = false;
  bool occlusion = true;
  bool cache = true;
  bool anchor = true;
  bool pageBorder = true;
  std::optional<bool> layered;
  std::optional<double> dynamicDistance;
  std::optional<int> lampResolution;
};

field::Field vsmField(VsmSettings& settings);

}  // namespace shadowlab
