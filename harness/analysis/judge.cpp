#include "analysis/judge.h"

#include <algorithm>
#include <map>

#include "analysis/advice.h"
#include "analysis/detectors/detectors.h"
#include "analysis/detectors/shimmer.h"
#include "analysis/detectors/tick.h"
#include "analysis/evidence/regions.h"
#include "analysis/measures.h"
#include "base/error.h"
#include "base/png.h"

namespace shadowlab {
namespace {

constexpr size_t kMostFindingsOfKind = 8;

// A frame that owns what its FramePair refers to.
struct HeldFrame {
  int index = 0;
  Mask mask;
  std::shared_ptr<const Truth> truth;
  FramePair pair{mask, *truth, truth->flags};
};

// Set where the `exclude` image has anything but black or transparency.
Mask readExclusion(const std::filesystem::path& file, ivec2 size) {
  const ColorImage image = readColorPng(file);
  if (image.size() != size) {
    throw InputError("{}: check.exclude is {}x{}, but the scene's size is {}x{}", file.string(), image.width,
                     image.height, size.x, size.y);
  }
  const bool overlay = std::ranges::any_of(image.pixels, [](Rgba8 pixel) { return pixel.a < 255; });
  Mask excluded(size);
  std::ranges::transform(image.pixels, excluded.pixels.begin(),
                         [&](Rgba8 pixel) { return overlay ? pixel.a > 0 : pixel.r + pixel.g + pixel.b > 0; });
  return excluded;
}

double excessOf(const Finding& finding) { return finding.value / std::max(finding.limit, 1e-30); }

void append(Suspects& all, Suspects more) { std::ranges::move(more, std::back_inserter(all)); }

// The value of the kind's most visible suspect.
double leadingValue(const Suspects& suspects, FindingKind kind) {
  const auto prominence = [&](const Suspect& suspect) {
    return suspect.kind == kind ? std::pair(suspect.value > suspect.limit ? 2 : 1, suspect.pixels.size())
                                : std::pair(0, size_t{0});
  };
  const auto leading = std::ranges::max_element(suspects, {}, prominence);
  return leading != suspects.end() && leading->kind == kind ? leading->value : 0;
}

// In the order of their kinds, the worst of each first, and no more than a reader can use.
std::vector<Finding> shortlist(std::vector<Finding> findings) {
  std::ranges::stable_sort(findings, {},
                           [](const Finding& finding) { return std::pair(finding.kind, -finding.pixels); });
  std::array<size_t, kFindingKindNames.size()> counts{};
  std::vector<Finding> kept;
  for (Finding& finding : findings) {
    if (++counts[static_cast<size_t>(finding.kind)] <= kMostFindingsOfKind) kept.push_back(std::move(finding));
  }
  return kept;
}

}  // namespace

struct Judge::History {
  struct Total {
    double sum = 0;
    double most = 0;
    int frames = 0;
  };

  explicit History(const Scene& scene) : geometry(scene.geometry), check(scene.check), shimmer(scene.frames) {
    if (check.exclude) excluded = readExclusion(*check.exclude, scene.size);
  }

  // Takes the pixels that the `check` block leaves out off the frame's flags, and counts those that were scored.
  size_t leaveOut(FramePair& frame) const {
    if (!check.distance && excluded.empty()) return 0;
    const dvec3 originFromCamera = frame.truth.grid.origin - frame.truth.camera.position;
    const PixelList left = findPixels(frame.size(), [&](ivec2 at) {
      return frame.exposed(at) &&
             ((!excluded.empty() && excluded.at(at.x, at.y)) ||
              glm::length(originFromCamera + dvec3(frame.truth.positionAt(at))) > check.distance.value_or(kInfinity));
    });
    const size_t scored = std::ranges::count_if(left, [&](ivec2 at) { return frame.scored(at); });
    for (const ivec2 at : left) frame.flags.at(at.x, at.y) &= ~(kExposedPixel | kScoredPixel);
    return scored;
  }

  Suspects examineStill(const FramePair& frame, const std::vector<Edge>& edges, size_t trulyLit) const {
    const EdgeTolerance tolerance(frame, edges);
    Residue residue;
    std::vector<ContactGap> gaps;
    inParallel({[&] { residue = findResidue(frame, tolerance, geometry->instances.size()); },
                [&] { gaps = findContactGaps(frame, tolerance); }});
    Suspects suspects = detectPeterPanning(frame, gaps, residue.tooLight);
    append(suspects, detectMissingShadows(frame, residue.vanished, residue.tooLight));
    append(suspects, detectLightLeaks(frame, residue.tooLight));
    append(suspects, detectExtraShadows(frame, residue.tooDark));
    // Dense acne joins on to every edge.
    if (residue.tooDark.size() * 20 < trulyLit) append(suspects, detectSwollenShadows(frame, edges));
    append(suspects, detectAcne(frame, residue.tooDark, trulyLit));
    append(suspects, detectSeams(frame, edges, suspects));
    return suspects;
  }

  Suspects examineMotion(const HeldFrame& frame, const std::vector<Edge>& edges) {
    if (!previous || previous->index + 1 != frame.index) return {};
    const Motion motion(previous->pair, frame.pair);
    Suspects suspects = tick.detect(motion, edges);
    const bool jumped =
        std::ranges::any_of(suspects, [](const Suspect& suspect) { return suspect.cause == Cause::Jump; });
    append(suspects, shimmer.detect(motion, jumped));
    return suspects;
  }

  // Applies the `check` block, and joins the suspects of one kind on one object.
  std::map<std::pair<FindingKind, std::string>, Suspect> convict(Suspects suspects, FrameVerdict& verdict) const {
    std::map<std::pair<FindingKind, std::string>, Suspect> convicted;
    std::ranges::stable_sort(suspects, std::greater{}, [](const Suspect& suspect) { return suspect.pixels.size(); });
    for (Suspect& suspect : suspects) {
      const std::string name(nameOf(suspect.kind));
      if (const auto limit = check.limits.find(name); limit != check.limits.end()) suspect.limit = limit->second;
      double& severity = verdict.severity[static_cast<size_t>(suspect.kind)];
      severity = std::max(severity, std::min(suspect.value / std::max(suspect.limit, 1e-30), 1e9));
      if (!(suspect.value > suspect.limit) || suspect.pixels.empty() || std::ranges::count(check.ignore, name))
        continue;

      const bool named = suspect.instance != kNoInstance;
      const std::string object = named ? geometry->objectNames[geometry->instances[suspect.instance].object] : "";
      const auto [entry, added] = convicted.try_emplace({suspect.kind, object}, suspect);
      if (added) continue;
      Suspect& joined = entry->second;
      joined.pixels.insert(joined.pixels.end(), suspect.pixels.begin(), suspect.pixels.end());
      if (unitOf(suspect.kind) == "m2") joined.value += suspect.value;
    }
    return convicted;
  }

  void remember(const FrameVerdict& verdict) {
    for (const auto& [name, value] : verdict.metrics) {
      Total& total = totals[name];
      total = {total.sum + value, std::max(total.most, value), total.frames + 1};
    }
    for (const Finding& finding : verdict.findings) {
      const bool ofWholeImage = finding.kind == FindingKind::Acne || finding.kind == FindingKind::Shimmer;
      Finding& known = worst.try_emplace({finding.kind, ofWholeImage ? "" : finding.object}, finding).first->second;
      if (excessOf(finding) > excessOf(known)) known = finding;
    }
  }

  std::shared_ptr<const Geometry> geometry;
  CheckSettings check;
  Mask excluded;
  std::unique_ptr<HeldFrame> previous;
  ShimmerDetector shimmer;
  TickDetector tick;
  std::map<std::string, Total> totals;
  std::map<std::pair<FindingKind, std::string>, Finding> worst;
};

Judge::Judge(const Scene& scene) : history_(std::make_unique<History>(scene)) {}

Judge::~Judge() = default;

FrameVerdict Judge::judge(int frame, const Mask& mask, std::shared_ptr<const Truth> truth, const ShadowFacts* facts) {
  std::unique_ptr<HeldFrame> held(new HeldFrame{frame, mask, std::move(truth)});
  const size_t leftOut = history_->leaveOut(held->pair);
  const FramePair& pair = held->pair;
  held->pair.listPixels();
  const PixelTally tally = tallyPixels(pair);
  const std::vector<Edge> edges = findEdges(pair);
  Suspects suspects;
  Suspects moving;
  inParallel({[&] { suspects = history_->examineStill(pair, edges, tally.trulyLit); },
              [&] { moving = history_->examineMotion(*held, edges); }});
  append(suspects, std::move(moving));

  const double scored = std::max<size_t>(tally.scored, 1);
  FrameVerdict verdict{.metrics = {{"wrong_share", tally.wrong / scored},
                                   {"mean_error", tally.errorLevels / (255 * scored)},
                                   {"edge_error_px", edgeErrorPixels(edges)},
                                   {"acne_share", leadingValue(suspects, FindingKind::Acne)},
                                   {"peter_panning_m", leadingValue(suspects, FindingKind::PeterPanning)},
                                   {"shimmer_share", leadingValue(suspects, FindingKind::Shimmer)},
                                   {"tick_px", leadingValue(suspects, FindingKind::Tick)},
                                   {"lag_m", history_->tick.lagMetres()},
                                   {"scored_pixels", tally.scored},
                                   {"unjudged_pixels", leftOut}},
                       .marks = Image<uint8_t>(mask.size())};
  measureByDistance(pair, edges, facts, verdict.metrics);

  for (auto& [key, suspect] : history_->convict(std::move(suspects), verdict)) {
    if (suspect.kind == FindingKind::MissingShadow || suspect.kind == FindingKind::ExtraShadow)
      growToOutline(pair, suspect);
    for (const ivec2 at : suspect.pixels) verdict.marks.at(at.x, at.y) |= 1U << static_cast<int>(suspect.kind);
    Advice advice = adviseOn(suspect, pair, facts);
    verdict.findings.push_back({suspect.kind, frame, key.second, boundingBox(suspect.pixels),
                                static_cast<int>(suspect.pixels.size()), suspect.value, suspect.limit,
                                std::string(unitOf(suspect.kind)), summarise(suspect, key.second),
                                std::move(advice.hint), std::move(advice.fix)});
  }
  verdict.findings = shortlist(std::move(verdict.findings));
  history_->remember(verdict);
  history_->previous = std::move(held);
  return verdict;
}

Metrics Judge::metrics() const {
  // Faults count by their worst frame, and errors by their mean.
  constexpr std::array<std::string_view, 5> kByWorst = {"acne_share", "peter_panning_m", "shimmer_share", "tick_px",
                                                        "lag_m"};
  Metrics metrics;
  for (const auto& [name, total] : history_->totals) {
    metrics[name] = std::ranges::count(kByWorst, name) ? total.most : total.sum / total.frames;
  }
  return metrics;
}

std::vector<Finding> Judge::findings() const {
  std::vector<Finding> findings;
  for (const auto& [key, finding] : history_->worst) findings.push_back(finding);
  return shortlist(std::move(findings));
}

}  // namespace shadowlab
