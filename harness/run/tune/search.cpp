#include "run/tune/search.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "scene/json/names.h"
#include "techniques/techniques.h"

namespace shadowlab {
namespace {

constexpr int kMostSweeps = 3;
constexpr std::array kResolutions = {128, 256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, 8192};
// Error falls with every doubling, so without a budget only a finding is reason to go further.
constexpr int kLargestWithoutBudget = 4096;

// 0 without findings. Each kind counts 1, and 1 more for each doubling of its limit.
double faultScore(const Trial& trial) {
  std::map<FindingKind, double> excess;
  for (const Finding& finding : trial.findings) {
    excess[finding.kind] = std::max({excess[finding.kind], 1.0, finding.value / std::max(finding.limit, 1e-30)});
  }
  double score = 0;
  for (const auto& kind : excess) score += 1 + std::log2(kind.second);
  return score;
}

// The mean error alone would favour aliased edges, and the wrong share alone would forgive any blur.
double errorScore(const Trial& trial) { return trial.metrics.at("mean_error") + trial.metrics.at("wrong_share"); }

// A change must earn its place by a margin, but for less bias, which is safer under other suns. A filter changes the
// look of every edge, so it needs a wide one, and must not merely trade soft edges for more wrong pixels.
bool looksBetter(const Trial& trial, const Trial& best) {
  const double gain = faultScore(best) - faultScore(trial);
  if (gain > 0.1 || gain < 0) return gain > 0;
  if (trial.facts.filter != best.facts.filter || trial.facts.filterSize != best.facts.filterSize) {
    return errorScore(trial) < 0.7 * errorScore(best) &&
           trial.metrics.at("wrong_share") < best.metrics.at("wrong_share");
  }
  const bool lessBias = hasManualBias(best.settings) && trial.settings.bias[0].slope < best.settings.bias[0].slope;
  return errorScore(trial) < (lessBias ? 1.001 : 0.97) * errorScore(best);
}

std::vector<std::string> declaredFilters() {
  const Json leaves = shadowsSchema().at("properties").at("filter").flatten();
  std::vector<std::string> names;
  for (const auto& leaf : leaves.items()) {
    if (leaf.key().find("/enum/") != std::string::npos) names.push_back(leaf.value());
  }
  return names;
}

}  // namespace

bool hasManualBias(const ShadowSettings& settings) { return !std::ranges::all_of(settings.bias, &Bias::plane); }

Search::Search(TrialRig& rig, TuneLimits limits, std::function<void(const Changes&)> onTrial)
    : rig_(rig), limits_(std::move(limits)), onTrial_(std::move(onTrial)) {}

const Trial& Search::run(const Changes& start, const std::vector<int>& frames) {
  views_.clear();
  for (const int frame : frames) views_.push_back(rig_.view(frame));
  known_.clear();
  outclassedFilters_.clear();
  best_ = nullptr;
  if (consider(start) == nullptr || best().facts.maps.empty()) {
    throw InputError("light {} draws no shadow map with these settings, so there is nothing to tune", rig_.light());
  }
  const Step* before = nullptr;
  for (int sweep = 0; sweep < kMostSweeps && before != best_; ++sweep) {
    before = best_;
    fitBudget();
    searchBias();
    followHints();
    searchSplits();
    searchFilter();
    searchResolution();
  }
  return best();
}

bool Search::mayChange(const std::string& key) const {
  return key != "shadows.technique" && std::ranges::none_of(limits_.keep, [&](const std::string& kept) {
           return (foldName(key) + '.').starts_with(foldName("shadows." + kept + '.'));
         });
}

double Search::memoryExcess(double bytes) const {
  return limits_.budgetMb ? std::max(bytes / (*limits_.budgetMb * (1 << 20)) - 1, 0.0) : 0;
}

void Search::time(Step& step) {
  step.timed = true;
  step.trial.shadowMs = rig_.time(step.trial.changes, 2);
  step.overBudget = std::max(step.overBudget, step.trial.shadowMs / (timeShare_ * *limits_.budgetMs) - 1);
}

const Search::Step* Search::consider(const Changes& changes) {
  const auto [known, isNew] = known_.try_emplace(changes, nullptr);
  if (!isNew) return known->second;
  const bool fits = best_ != nullptr && best_->overBudget == 0;
  if (fits && limits_.budgetMb && memoryExcess(rig_.estimateBytes(changes).value_or(0) / 2) > 0) return nullptr;
  onTrial_(changes);
  std::optional<Trial> trial = rig_.run(changes, views_);
  if (!trial) return nullptr;

  Step& step = steps_.emplace_back(Step{std::move(*trial)});
  step.overBudget = memoryExcess(step.trial.shadowBytes);
  const bool better = best_ == nullptr || looksBetter(step.trial, best());
  // Timing takes many frames, so it is spent only where it decides.
  if (limits_.budgetMs && (!fits || (better && step.overBudget == 0))) time(step);
  if (best_ == nullptr || fits) {
    step.kept = best_ == nullptr || (better && step.overBudget == 0);
  } else {
    const double cost = (1 + step.overBudget) / (1 + best_->overBudget);
    step.kept = step.overBudget == 0 || cost < 0.9 || (better && cost < 1.1);
  }
  if (step.kept) best_ = &step;
  return known->second = &step;
}

const Search::Step* Search::consider(const std::string& key, const std::string& value) {
  return mayChange("shadows." + key) ? consider(withChange(best().changes, "shadows." + key, value)) : nullptr;
}

void Search::fitBudget() {
  const int start = std::ranges::max(best().settings.resolution);
  for (auto side = kResolutions.rbegin(); side != kResolutions.rend() && best_->overBudget > 0; ++side) {
    if (*side < start) consider("resolution", std::to_string(*side));
  }
}

void Search::searchBias() {
  if (!mayChange("shadows.bias")) return;
  if (limits_.manualBias || hasManualBias(best().settings)) searchManualBias();
  if (!limits_.manualBias && hasManualBias(best().settings)) consider("bias", "auto");
}

// More bias only detaches shadows further, so each mix of the terms is scaled to the least that ends the acne.
void Search::searchManualBias() {
  const MapFacts finest = best().facts.maps.front();
  const double floor = toTwoDigits(std::max(0.05 * finest.texelMetres, 2 * finest.depthStepMetres));
  const std::array<Bias, 5> mixes = {{{.slope = 1},
                                      {.normal = 1},
                                      {.slope = 0.5, .normal = 0.5},
                                      {.constant = 0.5 * finest.texelMetres, .normal = 1},
                                      {.constant = 4 * finest.texelMetres}}};
  for (const Bias& mix : mixes) {
    double low = 0.25;
    double high = 8;
    for (int step = 0; step < 5; ++step) {
      const double scale = std::sqrt(low * high);
      const Step* tried = consider("bias", biasText({{.constant = std::max(floor, toTwoDigits(scale * mix.constant)),
                                                      .slope = toTwoDigits(scale * mix.slope),
                                                      .normal = toTwoDigits(scale * mix.normal)}}));
      if (tried == nullptr) return;
      (tried->trial.has(FindingKind::Acne) ? low : high) = scale;
    }
  }
}

void Search::searchResolution() {
  const bool budgeted = limits_.budgetMs || limits_.budgetMb;
  const int start = std::ranges::max(best().settings.resolution);
  for (const int side : kResolutions) {
    const bool wanted =
        budgeted || side == kLargestWithoutBudget || (side == kResolutions.back() && !best().findings.empty());
    if (side <= start || !wanted || best_->overBudget > 0) continue;
    const Step* tried = consider("resolution", std::to_string(side));
    if (tried != nullptr && tried->overBudget > 0) return;
  }
}

void Search::searchSplits() {
  if (best().facts.maps.size() < 2) return;
  for (const char* lambda : {"0.5", "0.7", "0.8", "0.85", "0.9", "0.95", "1"}) consider("lambda", lambda);
  for (const char* blend : {"0.05", "0.15", "0.3", "0.5"}) consider("blend", blend);
}

void Search::searchFilter() {
  const std::vector<std::string> filters = declaredFilters();
  // A filter from the user's own file is what they came to tune.
  if (!mayChange("shadows.filter") || std::ranges::count(filters, best().facts.filter) == 0) return;
  for (const std::string& filter : filters) {
    if (outclassedFilters_.contains(filter)) continue;
    const Step* tried = consider("filter", filter);
    // One that is worse than a sound choice will not be 30% better later, and some are very slow on large maps.
    const bool isSound = best().findings.empty() && best_->overBudget == 0;
    if (tried != nullptr && isSound && errorScore(tried->trial) > errorScore(best())) outclassedFilters_.insert(filter);
  }
  for (const char* size : {"2", "3", "5"}) consider("filter_size", size);
}

std::optional<Changes> Search::withFix(Changes changes, const Finding& finding) const {
  if (finding.fix.empty()) return std::nullopt;
  for (const Override& setting : finding.fix) {
    if (!mayChange(setting.key) || (limits_.manualBias && setting.key == "shadows.bias")) return std::nullopt;
    if (setting.key == "shadows.resolution") return std::nullopt;  // searched within its own bounds
    changes = withChange(std::move(changes), setting.key, setting.value);
  }
  return changes;
}

void Search::followHints() {
  for (const Finding& finding : best_->trial.findings) {
    if (const std::optional<Changes> fixed = withFix(best().changes, finding)) consider(*fixed);
  }
}

}  // namespace shadowlab
