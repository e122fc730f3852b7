#pragma once

#include <optional>
#include <set>
#include <vector>

#include "gpu/backend.h"

namespace shadowlab::gpu {

// Opens the same device again. Empty if that could not speed compiling up.
using OpenTwin = std::function<std::unique_ptr<Backend>()>;

// Drivers finish compiling a pipeline when it is first used, for the textures and samplers bound at that moment. A
// primer is a pass with the same state and no effect, run untimed beforehand, that takes this cost.
class Primer {
 public:
  explicit Primer(Backend& backend, OpenTwin openTwin = {}) : backend_(backend), openTwin_(std::move(openTwin)) {}

  void prime(std::span<const Pass* const> passes);
  // Nothing if the device has met all of the pass's state before.
  std::optional<Pass> primerFor(const Pass& pass);

  // If so, the driver's disk cache is being written, which closing the device waits for.
  bool compiledAfresh() const { return compiledAfresh_; }

 private:
  void run(const Pass& primer);
  void runWithTwins(std::span<Pass> primers);
  bool isNew(const Pipeline& pipeline, const Bindings& bindings);
  std::optional<Pass> primerFor(const RenderPass& pass);

  Backend& backend_;
  OpenTwin openTwin_;
  bool compiledAfresh_ = false;
  Buffer zeroGroups_;  // drivers drop a direct dispatch of no groups before they compile anything
  std::set<std::pair<const void*, std::vector<int>>> seen_;
};

}  // namespace shadowlab::gpu
