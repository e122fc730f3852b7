#include "run/bench/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "run/bench/merge.h"
#include "run/result.h"

namespace shadowlab {
namespace {

// Each sample in units of the fixed work that ran around it, which takes out the machine's speed at that moment.
std::vector<double> calibratedSamples(const Json& cell, const char* measure) {
  const auto samples = cell.at(measure).at("samples").get<std::vector<double>>();
  std::vector<double> calibrated;
  for (size_t i = 0; i < samples.size(); ++i) {
    const double calibration = cell.at("calibration_ms").at(i);
    if (samples[i] > 0 && calibration > 0) calibrated.push_back(samples[i] / calibration);
  }
  return calibrated;
}

// A machine need not change evenly: with a software driver's threads on fewer cores, small passes get quicker and large
// ones slower. A frame has both, so the interval reaches as far as the ratio that small passes alone would give.
Estimate widenedForUnevenDrift(Estimate ratio, const Json& cell, const Json& earlier) {
  const double now = cell.at("calibration_light_share");
  const double then = earlier.at("calibration_light_share");
  if (now <= 0 || then <= 0) return ratio;
  const double bySmallPasses = ratio.value * then / now;
  return {ratio.value, std::min(ratio.low, bySmallPasses), std::max(ratio.high, bySmallPasses)};
}

// Of those with its id, the one that shares the most labels: the same device, if the baseline has it.
const Json* counterpartOf(const Json& cell, const Json& earlierCells) {
  const Json* best = nullptr;
  int mostShared = -1;
  for (const Json& earlier : earlierCells) {
    if (earlier.at("id") != cell.at("id")) continue;
    int shared = 0;
    for (const auto& label : cell.at("labels").items()) {
      shared += earlier.at("labels").value(label.key(), Json()) == label.value();
    }
    if (shared > mostShared) best = &earlier;
    mostShared = std::max(shared, mostShared);
  }
  return best;
}

std::string whyIncomparable(const Json& cell, const Json* earlier) {
  if (earlier == nullptr) return "not in the baseline";
  if (cell.at("status") != "measured") return "not measured";
  if (earlier->at("status") != "measured") return "not measured in the baseline";
  const std::string device = earlier->at("device").at("name");
  // Calibration evens out a device's own drift, and cannot stand for how two kinds of device differ.
  const bool bothSoftware = earlier->at("device").at("software") == true && cell.at("device").at("software") == true;
  const auto kindOf = [&](const std::string& name) { return bothSoftware ? name.substr(0, name.find(" (")) : name; };
  return kindOf(device) == kindOf(cell.at("device").at("name")) ? "" : "the baseline ran on " + device;
}

// A key that an earlier release did not record is no difference.
bool differ(const Json& now, const Json& earlier) {
  if (!now.is_object() || !earlier.is_object()) return now != earlier;
  for (const auto& member : earlier.items()) {
    if (!now.contains(member.key()) || differ(now[member.key()], member.value())) return true;
  }
  return false;
}

std::string changedSettings(const Json& cell, const Json& earlier) {
  std::vector<std::string> keys;
  for (const char* key : {"size", "msaa", "frame_count"}) {
    if (cell.at(key) != earlier.at(key)) keys.emplace_back(key);
  }
  for (const auto& setting : cell.at("settings").items()) {
    if (differ(setting.value(), earlier.at("settings").value(setting.key(), setting.value())))
      keys.push_back(setting.key());
  }
  return keys.empty() ? "" : fmt::format("the baseline differs in {}", fmt::join(keys, ", "));
}

Json compareCell(const Json& cell, const Json* earlier, double tolerance) {
  Json comparison = {{"verdict", "unclear"}, {"note", whyIncomparable(cell, earlier)}};
  if (comparison["note"] != "") return comparison;
  comparison["note"] = changedSettings(cell, *earlier);
  std::vector<std::string> verdicts;
  for (const char* measure : {"shadow_ms", "gpu_ms"}) {
    auto ratio = estimateRatio(calibratedSamples(*earlier, measure), calibratedSamples(cell, measure));
    if (!ratio) continue;
    ratio = widenedForUnevenDrift(*ratio, cell, *earlier);
    verdicts.push_back(verdictOnRatio(*ratio, tolerance));
    comparison[measure] = {{"verdict", verdicts.back()},
                           {"ratio", ratio->value},
                           {"ci", {ratio->low, ratio->high}},
                           {"before", earlier->at(measure).at("mean")}};
  }
  if (verdicts.empty()) comparison["note"] = "fewer than three samples";
  for (const char* verdict : {"same", "unclear", "faster", "slower"}) {
    if (std::ranges::count(verdicts, verdict) > 0) comparison["verdict"] = verdict;
  }
  return comparison;
}

}  // namespace

// A change must be both large and sure.
std::string verdictOnRatio(const Estimate& ratio, double tolerance) {
  const double large = 1 + tolerance;
  if (ratio.value > large && ratio.low > 1) return "slower";
  if (ratio.value < 1 / large && ratio.high < 1) return "faster";
  return ratio.high <= large && ratio.low >= 1 / large ? "same" : "unclear";
}

void compareWithBaseline(Json& result, const SavedRuns& earlierRuns, double tolerance) {
  const std::string baselineName = earlierRuns.runs.front().folder.generic_string();
  if (earlierRuns.command != "bench") throw InputError("--baseline {}: is not a run of `bench`", baselineName);
  if (!earlierRuns.unfinished.empty()) throw InputError("--baseline: {}", earlierRuns.unfinished.front());
  const Json baseline = mergeBenchRuns(earlierRuns);
  Json counts = {{"faster", 0}, {"same", 0}, {"slower", 0}, {"unclear", 0}};
  bool anyInCommon = false;
  for (Json& cell : result.at("cells")) {
    const Json* earlier = counterpartOf(cell, baseline.at("cells"));
    anyInCommon = anyInCommon || earlier != nullptr;
    const Json comparison = compareCell(cell, earlier, tolerance);
    Json& count = counts[comparison.at("verdict").get<std::string>()];
    count = count.get<int>() + 1;
    cell["baseline"] = comparison;
  }
  if (!anyInCommon) throw InputError("--baseline {}: has none of these cells; run both with one command", baselineName);
  if (counts["unclear"] == result["cells"].size()) addWarning(result, "no cell could be told from the baseline's");
  if (counts["slower"] > 0) result["status"] = "fail";
  result["baseline"] = {{"run", baselineName}, {"tolerance", tolerance}, {"counts", counts}};
}

}  // namespace shadowlab
