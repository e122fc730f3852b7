#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gpu/device.h"

namespace shadowlab {

struct PassTotals {
  std::vector<std::pair<std::string, double>> passMs;  // in order; passes that share a name are added up
  double gpuMs = 0;
  double submitMs = 0;
  double runMs = 0;  // wall time of the passes, waits included
  double apiCalls = 0;
  double drawCalls = 0;
  bool timesValid = true;
};

// What `resolve: inline` leaves to the forward shader.
struct InlineShadows {
  gpu::PipelineDesc pipeline;  // its fragment shader, constants and includes
  gpu::Bindings bindings;      // from 6 to 11
  gpu::Passes maskPasses;      // run, untimed, only if the mask is asked for
};

// Collects the passes of a frame and adds up their times.
class PassRecorder {
 public:
  explicit PassRecorder(gpu::Device& device) : device_(device) {}

  void add(gpu::Pass pass) { passes_.push_back(std::move(pass)); }
  // Puts off `record` until what has been added has run. Unlike a flush, this lets the device first see the passes
  // that follow, and prepare them together.
  void addLater(std::function<void()> record) { later_.emplace_back(passes_.size(), std::move(record)); }
  // Runs what has been added and waits for it, so that its output can be read back.
  void flush();
  // Does work on the CPU that stands in for a pass, and times it as one.
  void runOnCpu(const std::string& name, const std::function<void()>& work);

  void leaveToShading(InlineShadows shadows);

  const PassTotals& totals() const { return totals_; }
  const std::optional<InlineShadows>& inlineShadows() const { return inlineShadows_; }

 private:
  void runAdded();
  void addTime(const std::string& name, double ms);

  gpu::Device& device_;
  gpu::Passes passes_;
  std::vector<std::pair<size_t, std::function<void()>>> later_;  // each after that many of `passes_`
  PassTotals totals_;
  std::optional<InlineShadows> inlineShadows_;
};

}  // namespace shadowlab
