// Peter-panning: a shadow that starts some way from its caster's foot. It lies along a true edge of the surface, so
// it is found by the distance to the blocker and not from the residue.

#include <bit>
#include <cmath>
#include <map>

#include "analysis/detectors/detectors.h"
#include "analysis/evidence/contacts.h"
#include "analysis/evidence/regions.h"

namespace shadowlab {
namespace {

constexpr float kWidestHairline = 1.9F;  // pixels
constexpr float kShortestHairline = 16;
constexpr float kFewestGapPixels = 36;

// The gaps along one foot.
using GapRun = std::vector<const ContactGap*>;

std::vector<GapRun> groupGaps(const FramePair& frame, const std::vector<ContactGap>& gaps) {
  PixelList places;
  std::map<std::pair<int, int>, const ContactGap*> gapAt;
  for (const ContactGap& gap : gaps) {
    places.push_back(gap.at);
    gapAt[{gap.at.x, gap.at.y}] = &gap;
  }
  std::vector<GapRun> runs;
  for (const PixelList& region : connectedRegions(places, frame.size(), 3)) {
    if (region.size() < 3) continue;
    GapRun& run = runs.emplace_back();
    for (const ivec2 at : region) run.push_back(gapAt[{at.x, at.y}]);
  }
  return runs;
}

// Where a shadow range ends, shadows that point at the camera also start late. But then all is lit farther on, however
// distant its blocker, and the line keeps to one depth whatever the foot does.
bool endsWithRange(const FramePair& frame, const GapRun& run, const PixelList& shadowSample) {
  const auto depthOf = [&](const ContactGap* gap) { return frame.pixel(gap->at).depth; };
  const float depth = quantileOf(run, 0.9F, depthOf);
  const float reach = quantileOf(run, 0.9F, &ContactGap::blockerDistance);
  const PixelList farther = filtered(shadowSample, [&](ivec2 at) {
    return frame.pixel(at).depth > depth && frame.pixel(at).blockerDistance > 1.5F * reach;
  });
  const float lit = shareOf(farther, [&](ivec2 at) { return frame.shown(at) >= kFullyLit; });
  if (farther.size() >= 8) return lit > 0.7F;

  const float depthSpread = depth - quantileOf(run, 0.1F, depthOf);
  const float reachSpread = reach - quantileOf(run, 0.1F, &ContactGap::blockerDistance);
  return reachSpread > 0.4F * reach && depthSpread < 0.25F * reachSpread;
}

// Indoors there is no shadow to come loose from its caster: the light has come through the wall.
bool isIndoors(const FramePair& frame, ivec2 at) {
  const Receiver receiver = frame.receiverAt(at);
  const auto [u, v] = perpendicularsOf(receiver.normal);
  RayPacket rays;
  for (int i = 0; i < kPacketSize; ++i) {
    const vec2 lean = 0.95F * discPoint(i, kPacketSize);
    const vec3 direction = lean.x * u + lean.y * v + std::sqrt(1 - glm::dot(lean, lean)) * receiver.normal;
    rays.set(i, frame.truth.rayAlong({direction, std::numeric_limits<float>::max()}, receiver.point, receiver.normal,
                                     0.02F * receiver.pixelMetres));
  }
  return std::popcount(frame.truth.rays->blocked(rays)) >= kPacketSize - 1;
}

// How squarely the light meets most of what is seen.
float usualCosine(const FramePair& frame) {
  const int stride = std::max(1, frame.size().y / 32);
  std::vector<float> cosines;
  for (int y = 0; y < frame.size().y; y += stride) {
    for (int x = 0; x < frame.size().x; x += stride) {
      if (frame.exposed({x, y})) cosines.push_back(frame.receiverAt({x, y}).cosine());
    }
  }
  return cosines.empty() ? 0 : quantile(std::move(cosines), 0.5F);
}

// Below `dimCosine` a surface is nearly as dark in the light as in shadow, so a gap on it must be wider to be seen.
Suspect suspectOf(const FramePair& frame, const GapRun& run, float dimCosine) {
  PixelList lit;
  for (const ContactGap* gap : run) lit.insert(lit.end(), gap->lit.begin(), gap->lit.end());
  std::ranges::sort(lit, {}, [](ivec2 at) { return std::pair(at.y, at.x); });
  lit.erase(std::unique(lit.begin(), lit.end()), lit.end());

  // A short run must be wider to be as visible as a long one.
  const float shortfall = std::max(1.0F, 10 * frame.screenScale() / run.size());
  const float cosine = quantileOf(run, 0.5F, [&](const ContactGap* gap) { return frame.receiverAt(gap->at).cosine(); });
  const float contrast = cosine < dimCosine ? std::pow(cosine / dimCosine, 2.0F) : 1;
  const float overLimit =
      contrast *
      std::min(quantileOf(run, 0.5F, &ContactGap::pixels) / (kWidestHairline * frame.screenScale() * shortfall),
               lit.size() / (kFewestGapPixels * frame.screenScale() * frame.screenScale()));
  const uint32_t caster = commonest(frame, lit, &TruthPixel::blocker);
  if (overLimit > 1 && isIndoors(frame, run[run.size() / 2]->at)) {
    return suspectByArea(frame, FindingKind::LightLeak, Cause::ThinWall, caster, std::move(lit));
  }
  const Cause cause = quantileOf(run, 0.5F, &ContactGap::brightness) < 0.8F ? Cause::WideFilter : Cause::Bias;
  const float metres = quantileOf(run, 0.5F, &ContactGap::metres);
  return {FindingKind::PeterPanning, cause, caster, std::move(lit), metres, metres / overLimit};
}

// The bias that opens a gap also lights all else that is as near to its blocker, and may grow with distance.
void claimLight(const FramePair& frame, const GapRun& run, bool everywhere, PixelList& tooLight) {
  const float reach = 1.5F * quantileOf(run, 0.9F, &ContactGap::blockerDistance);
  const float distance = frame.viewDistance(run.front()->at);
  const uint32_t caster = frame.pixel(run.front()->at).blocker;
  std::erase_if(tooLight, [&](ivec2 at) {
    return (everywhere || frame.pixel(at).blocker == caster) &&
           frame.pixel(at).blockerDistance < reach * std::max(1.0F, frame.viewDistance(at) / distance);
  });
}

}  // namespace

Suspects detectPeterPanning(const FramePair& frame, const std::vector<ContactGap>& gaps, PixelList& tooLight) {
  const std::vector<GapRun> runs = groupGaps(frame, gaps);
  if (runs.empty()) return {};
  const PixelList shadowSample = thinOut(frame.umbra, 8000);
  const float dimCosine = 0.3F * usualCosine(frame);

  Suspects suspects;
  for (const GapRun& run : runs) {
    if (endsWithRange(frame, run, shadowSample)) continue;
    Suspect suspect = suspectOf(frame, run, dimCosine);
    const bool visible = suspect.value > suspect.limit;
    claimLight(frame, run, visible, tooLight);
    // A long hairline is still measured, but a few specks in foliage are no gap.
    if (visible || run.size() >= kShortestHairline * frame.screenScale()) suspects.push_back(std::move(suspect));
  }
  return suspects;
}

}  // namespace shadowlab
