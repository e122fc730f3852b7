#include "run/suite/case_verdict.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/compare.h"
#include "base/error.h"
#include "base/files.h"
#include "base/png.h"
#include "run/names.h"
#include "run/result.h"
#include "run/suite/mask_comparison.h"

namespace shadowlab {
namespace {

// In shares of a kind's limit. Less is what one driver differs from another.
constexpr double kLeastGrowth = 0.1;

// One of a case's images against its golden.
struct GoldenMatch {
  std::string image;  // "mask" or "color"
  std::string path;
  std::string png;  // of the new image, as its golden would be written
  bool identical = false;
  std::string cause;  // of its failure, if it has one
  std::vector<std::string> messages;
  std::vector<GoldenExcess> excesses;
  std::vector<PendingImage> evidence;
};

// Returns the golden if it has changed, and has the right size.
template <class Picture, class Compare>
Picture compareImage(const Picture& actual, Picture (*read)(const std::filesystem::path&), const Compare& compare,
                     const Goldens& goldens, GoldenMatch& match) {
  const std::filesystem::path file = goldens.fileOf(match.path);
  Picture golden;
  try {
    if (!std::filesystem::exists(file)) {
      throw InputError("the golden {} is missing; --update or `approve` writes it", file.generic_string());
    }
    golden = read(file);
    match.identical = golden == actual;
  } catch (const InputError& error) {
    match.cause = "missing_golden";
    match.messages = {error.what()};
  }
  // Decoding is four times as fast as encoding, and most images are their goldens.
  match.png = match.identical ? readFile(file) : encodePng(actual, goldens.comment());
  if (match.identical || !match.cause.empty()) return {};

  if (golden.size() != actual.size()) {
    match.messages = {fmt::format("{} is {}x{}, but its golden is {}x{}", match.image, actual.width, actual.height,
                                  golden.width, golden.height)};
  } else {
    match.excesses = compare(golden);
  }
  for (const GoldenExcess& excess : match.excesses) {
    match.messages.push_back(fmt::format("{} changed: {} is {:.4g} {}, limit {:.4g}, at {},{}", match.image,
                                         excess.measure, excess.value, excess.unit, excess.limit, excess.box.x,
                                         excess.box.y));
  }
  if (match.messages.empty()) return {};
  match.cause = "changed";
  match.evidence.push_back({"expected_" + match.image, [golden] { return encodePng(golden); }});
  if (golden.size() != actual.size()) return {};
  match.evidence.push_back(
      {"difference_" + match.image, [golden, &actual] { return encodePng(drawDifference(golden, actual)); }});
  return golden;
}

// The golden holds one frame, so both masks are judged as stills.
Json faultsThatGrew(const Recording& recording, const Mask& golden) {
  const Still& last = *recording.last;
  const auto severityOf = [&](const Mask& mask) {
    return Judge(recording.scene).judge(last.frame, mask, last.truth, nullptr).severity;
  };
  const auto before = severityOf(golden);
  const auto after = recording.frames.size() == 1 ? last.verdict.severity : severityOf(last.mask);
  std::vector<size_t> kinds;
  for (size_t kind = 0; kind < after.size(); ++kind) {
    if (after[kind] - before[kind] > kLeastGrowth * std::max(1.0, before[kind])) kinds.push_back(kind);
  }
  std::ranges::sort(kinds, std::greater(), [&](size_t kind) { return after[kind] - before[kind]; });
  Json grew = Json::array();
  for (const size_t kind : kinds) {
    grew.push_back({{"kind", kFindingKindNames[kind]}, {"golden", before[kind]}, {"actual", after[kind]}});
  }
  return grew;
}

void checkFindings(const SuiteCase& testCase, const Recording& recording, Json& result) {
  for (const Finding& finding : recording.findings) {
    if (testCase.allows(finding.kind)) continue;
    failCase(result, "fail", "unexpected_finding",
             fmt::format("unexpected {}: {} ({:.3g} {}, limit {:.3g})", nameOf(finding.kind), finding.summary,
                         finding.value, finding.unit, finding.limit));
  }
  const std::vector<FindingKind> found = kindsOf(recording.findings);
  for (const FindingKind kind : testCase.expect) {
    if (std::ranges::count(found, kind) > 0) continue;
    failCase(result, "fail", "absent_finding", fmt::format("expected {}, but it was not found", nameOf(kind)));
  }
}

void reportMismatch(const GoldenMatch& match, bool updateRefused, Json& result) {
  if (updateRefused && !match.cause.empty()) {
    failCase(result, "fail", match.cause,
             fmt::format("--update refused to write {}, as the findings are not those expected", match.path));
  } else {
    for (const std::string& message : match.messages) failCase(result, "fail", match.cause, message);
  }
  for (const GoldenExcess& excess : match.excesses) {
    result["excesses"].push_back({{"image", match.image},
                                  {"measure", excess.measure},
                                  {"value", excess.value},
                                  {"limit", excess.limit},
                                  {"unit", excess.unit},
                                  {"box", toJson(excess.box)}});
  }
}

}  // namespace

std::string imagePrefixOf(const std::string& caseName) { return "cases/" + pathOfName(caseName) + "/"; }

Json newCaseResult(const std::string& name) {
  Json result = {{"name", name},   {"status", "pass"}, {"optional", false},
                 {"seconds", 0.0}, {"reproduce", ""},  {"inspect", ""}};
  for (const char* list :
       {"expect", "tolerate", "failures", "excesses", "grew", "updated", "warnings", "frames", "findings"}) {
    result[list] = Json::array();
  }
  for (const char* map : {"goldens", "metrics", "images"}) result[map] = Json::object();
  return result;
}

void failCase(Json& result, std::string_view status, std::string_view cause, const std::string& message) {
  result["status"] = status;
  result["failures"].push_back({{"cause", cause}, {"message", message}});
}

void judgeCase(const SuiteCase& testCase, const Recording& recording, const Goldens& goldens, bool update,
               const OutputFolder& output, Json& result) {
  const Still& last = *recording.last;
  describeRecording(recording, result);
  result["times_inflated"] = recording.device && recording.device->software;
  checkFindings(testCase, recording, result);
  const bool mayUpdate = update && result["status"] == "pass";

  const GoldenOrigin origin =
      recording.device ? GoldenOrigin{recording.device->backend, recording.device->name} : GoldenOrigin{};
  std::vector<GoldenMatch> matches;
  for (const std::string& image : testCase.goldenImages()) {
    matches.push_back({.image = image, .path = goldens.find(testCase.name, image, origin)});
  }
  const bool hasColor = matches.size() > 1;
  const auto compareColor = [&](const ColorImage& golden) { return compareWithGolden(golden, last.color); };
  const auto compareMask = [&](const Mask& golden) {
    return hasColor ? compareMaskWithGolden(golden, last.mask, goldens.fileOf(matches[1].path), last.color)
                    : compareWithGolden(golden, last.mask);
  };
  const Mask changedGolden = compareImage(last.mask, readMaskPng, compareMask, goldens, matches[0]);
  if (hasColor) compareImage(last.color, readColorPng, compareColor, goldens, matches[1]);
  if (!changedGolden.empty() && recording.judged()) result["grew"] = faultsThatGrew(recording, changedGolden);
  const bool changed = std::ranges::any_of(matches, [](const GoldenMatch& match) { return !match.cause.empty(); });

  std::vector<PendingImage> images;
  for (GoldenMatch& match : matches) {
    if (!mayUpdate) {
      reportMismatch(match, update, result);
    } else if (changed && !match.identical) {
      match.path = goldens.write(testCase.name, match.image, origin, match.png);
      result["updated"].push_back(match.path);
    }
    result["goldens"][match.image] = match.path;
    images.push_back({match.image, [&match] { return std::move(match.png); }});
    images.insert(images.end(), match.evidence.begin(), match.evidence.end());
  }
  if (testCase.request.mask) images.push_back({"color", [&last] { return encodePng(last.color); }});
  if (recording.judged()) images.push_back(referenceImage(last));
  if (recording.judged() && (result["status"] != "pass" || !recording.findings.empty())) {
    images.push_back(artifactsImage(recording));
  }
  result["images"] = writeImages(output, images, imagePrefixOf(testCase.name));
}

}  // namespace shadowlab
