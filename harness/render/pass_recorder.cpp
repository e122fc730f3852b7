#include "render/pass_recorder.h"

#include <algorithm>

#include "base/error.h"
#include "render/stopwatch.h"

namespace shadowlab {

void PassRecorder::flush() {
  if (later_.empty()) return runAdded();
  const Stopwatch stopwatch;
  device_.prepare(passes_);
  totals_.runMs += stopwatch.elapsedMs();
  gpu::Passes known = std::exchange(passes_, {});
  size_t taken = 0;
  const auto takeUpTo = [&](size_t end) {
    for (; taken < end; ++taken) add(std::move(known[taken]));
    runAdded();
  };
  for (const auto& [place, record] : std::exchange(later_, {})) {
    takeUpTo(place);
    record();
  }
  takeUpTo(known.size());
}

void PassRecorder::runAdded() {
  if (passes_.empty()) return;
  const Stopwatch stopwatch;
  const gpu::RunReport report = device_.run(passes_);
  totals_.runMs += stopwatch.elapsedMs();
  for (size_t i = 0; i < passes_.size(); ++i) {
    addTime(std::visit([](const auto& pass) { return pass.name; }, passes_[i]), report.passMs[i]);
  }
  totals_.gpuMs += report.gpuMs;
  totals_.timesValid &= report.timesValid;
  totals_.submitMs += report.submitMs;
  totals_.apiCalls += static_cast<double>(report.apiCalls);
  totals_.drawCalls += static_cast<double>(report.drawCalls);
  passes_.clear();
}

void PassRecorder::runOnCpu(const std::string& name, const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  const double ms = stopwatch.elapsedMs();
  addTime(name, ms);
  totals_.gpuMs += ms;
  totals_.runMs += ms;
}

void PassRecorder::leaveToShading(InlineShadows shadows) {
  if (inlineShadows_) throw InputError("`resolve: inline` serves one casting light; use `mask` for more");
  inlineShadows_ = std::move(shadows);
}

void PassRecorder::addTime(const std::string& name, double ms) {
  auto& times = totals_.passMs;
  const auto known = std::ranges::find(times, name, &std::pair<std::string, double>::first);
  (known == times.end() ? times.emplace_back(name, 0) : *known).second += ms;
}

}  // namespace shadowlab
