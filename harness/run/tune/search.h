#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "run/tune/trial_rig.h"
#include "run/tune/tune.h"

namespace shadowlab {

// Changes one setting at a time and keeps what helps, until nothing does. Being within the budget comes first, then
// having no findings, then the error.
class Search {
 public:
  struct Step {
    Trial trial;
    double overBudget = 0;  // the share by which it is; 0 within
    bool timed = false;
    bool kept = false;
  };

  // `onTrial` is told of each setting before it is tried.
  Search(TrialRig& rig, TuneLimits limits, std::function<void(const Changes&)> onTrial);

  // Throws InputError if `start` draws no shadow map in any of the `frames`.
  const Trial& run(const Changes& start, const std::vector<int>& frames);
  // For when a second timing disagrees with the search's.
  void scaleTimeBudget(double factor) { timeShare_ *= factor; }

  // The changes with the fix of a finding; nothing if it has none, or it changes what must stay.
  std::optional<Changes> withFix(Changes changes, const Finding& finding) const;

  const std::deque<Step>& steps() const { return steps_; }

 private:
  const Trial& best() const { return best_->trial; }
  bool mayChange(const std::string& key) const;
  double memoryExcess(double bytes) const;
  void time(Step& step);

  // Null if it cannot be run. It becomes the best if it is better.
  const Step* consider(const Changes& changes);
  const Step* consider(const std::string& key, const std::string& value);

  void fitBudget();
  void searchBias();
  void searchManualBias();
  void searchResolution();
  void searchSplits();
  void searchFilter();
  void followHints();

  TrialRig& rig_;
  TuneLimits limits_;
  std::function<void(const Changes&)> onTrial_;
  double timeShare_ = 0.95;  // of the budget, which leaves room for the spread of timings
  std::vector<TrialView> views_;
  std::deque<Step> steps_;
  std::map<Changes, const Step*> known_;  // on `views_`
  std::set<std::string> outclassedFilters_;
  const Step* best_ = nullptr;
};

bool hasManualBias(const ShadowSettings& settings);

}  // namespace shadowlab
