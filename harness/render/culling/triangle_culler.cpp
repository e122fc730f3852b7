#include "render/culling/triangle_culler.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "base/parallel.h"
#include "render/culling/depth_strip.h"

namespace shadowlab {
namespace {

// Later instances are drawn whole, so that memory does not grow with their number.
constexpr size_t kMostKeptIndices = size_t{16} << 20;

// One cluster of one instance.
struct Candidate {
  std::optional<SampleBox> box;
  uint32_t instance = 0;
  uint32_t triangles = 0;
  const TrianglePack* packs = nullptr;
};

struct Strip {
  const CulledView* view = nullptr;
  int index = 0;
  std::vector<std::pair<float, uint32_t>> candidates;  // those that touch it, each after its nearest depth
};

// Which triangles of a list may show.
class Survivors {
 public:
  Survivors(GpuScene& scene, const DrawList& list, std::span<const CulledView> views) {
    place(scene, list, views);
    std::vector<Strip> strips = sortIntoStrips(list, views);
    std::ranges::sort(strips, std::greater(), [](const Strip& strip) { return strip.candidates.size(); });
    bits_.resize(candidates_.size());
    std::atomic<size_t> next = 0;  // the fullest first, whichever task asks
    parallelFor(strips.size(), [&](size_t) { drawStrip(strips[next++]); });
  }

  // Cluster by cluster.
  std::span<const ClusterBits> of(uint32_t instance) const {
    return {bits_.data() + firstCandidate_[instance], bits_.data() + firstCandidate_[instance + 1]};
  }

 private:
  void place(GpuScene& scene, const DrawList& list, std::span<const CulledView> views) {
    std::vector<std::pair<const DrawBatch*, const PackedLevel*>> sources;  // of each instance
    for (const DrawBatch& batch : list.batches) {
      sources.insert(sources.end(), batch.instanceCount, {&batch, &scene.packed(*batch.level)});
      for (uint32_t i = 0; i < batch.instanceCount; ++i) {
        firstCandidate_.push_back(firstCandidate_.back() + batch.level->clusters.size());
      }
    }
    projections_.resize(sources.size());
    candidates_.resize(firstCandidate_.back());
    const int subPixelBits = scene.device().info().subPixelBits;
    parallelFor(sources.size(), [&](size_t i) {
      const auto [batch, packed] = sources[i];
      const CulledView& view = views[list.instances[i].view];
      MeshProjection& projection = projections_[i] = {list.instances[i], packed->extent, view, subPixelBits};
      projection.cull = batch->state.cull;
      Candidate* candidate = candidates_.data() + firstCandidate_[i];
      const TrianglePack* packs = packed->packs.data();
      for (const Cluster& cluster : batch->level->clusters) {
        *candidate++ = {projection.boxOf(cluster, view.scissor), static_cast<uint32_t>(i), cluster.indexCount / 3,
                        packs};
        packs += packsFor(cluster.indexCount);
      }
    });
  }

  std::vector<Strip> sortIntoStrips(const DrawList& list, std::span<const CulledView> views) const {
    std::vector<Strip> strips;
    std::vector<size_t> firstStrip;
    for (const CulledView& view : views) {
      firstStrip.push_back(strips.size());
      for (int i = 0; i * DepthStrip::kWidth < view.scissor.width; ++i) strips.push_back({&view, i});
    }
    for (uint32_t i = 0; i < candidates_.size(); ++i) {
      const std::optional<SampleBox>& box = candidates_[i].box;
      if (!box) continue;
      const uint32_t view = list.instances[candidates_[i].instance].view;
      const ivec2 touched = (ivec2(box->first.x, box->last.x) - views[view].scissor.x) / DepthStrip::kWidth;
      for (int strip = touched.x; strip <= touched.y; ++strip) {
        strips[firstStrip[view] + strip].candidates.emplace_back(box->nearest, i);
      }
    }
    return strips;
  }

  void drawStrip(Strip& strip) {
    if (strip.candidates.empty()) return;
    std::ranges::sort(strip.candidates, {}, &std::pair<float, uint32_t>::first);
    DepthStrip depths(*strip.view, strip.index);
    for (const auto& [nearest, index] : strip.candidates) {
      const Candidate& candidate = candidates_[index];
      if (depths.hides(*candidate.box)) continue;
      const ClusterBits shown = depths.draw(candidate.packs, candidate.triangles, projections_[candidate.instance]);
      for (size_t i = 0; i < shown.size(); ++i) {
        if (shown[i] != 0) std::atomic_ref(bits_[index][i]).fetch_or(shown[i], std::memory_order_relaxed);
      }
    }
  }

  std::vector<MeshProjection> projections_;  // by instance
  std::vector<uint32_t> firstCandidate_ = {0};
  std::vector<Candidate> candidates_;
  std::vector<ClusterBits> bits_;  // by candidate
};

uint32_t countIndices(std::span<const ClusterBits> clusters) {
  uint32_t triangles = 0;
  for (const ClusterBits& bits : clusters) {
    for (const uint64_t word : bits) triangles += std::popcount(word);
  }
  return 3 * triangles;
}

void copyIndices(const MeshLevel& level, std::span<const ClusterBits> kept, const uint32_t* from, uint32_t* to) {
  for (size_t cluster = 0; cluster < kept.size(); ++cluster) {
    const uint32_t* first = from + (level.clusters[cluster].firstIndex - level.firstIndex);
    for (uint64_t bits : kept[cluster]) {
      for (; bits != 0; bits &= bits - 1) to = std::copy_n(first + 3 * std::countr_zero(bits), 3, to);
      first += 3 * 64;
    }
  }
}

}  // namespace

TriangleCuller::TriangleCuller(GpuScene& scene)
    : scene_(scene), keptIndices_(scene.device(), "kept triangles", {.index = true}) {}

void TriangleCuller::cull(DrawList& list, std::span<const CulledView> views, bool positionsOnly) {
  const Survivors survivors(scene_, list, views);
  size_t total = 0;
  for (const DrawBatch& whole : std::exchange(list.batches, {})) {
    for (uint32_t instance = whole.firstInstance; instance < whole.firstInstance + whole.instanceCount; ++instance) {
      const uint32_t count = countIndices(survivors.of(instance));
      if (count == 0) continue;
      DrawBatch& batch = list.batches.emplace_back(whole);
      batch.firstInstance = instance;
      batch.instanceCount = 1;
      if (total > kMostKeptIndices) continue;
      batch.state.culled = true;
      batch.firstIndex = static_cast<uint32_t>(total);
      batch.indexCount = count;
      total += count;
    }
  }

  indices_.resize(total);
  std::vector<const PackedLevel*> sources;
  sources.reserve(list.batches.size());
  for (const DrawBatch& batch : list.batches) sources.push_back(&scene_.packed(*batch.level));
  parallelFor(list.batches.size(), [&](size_t i) {
    const DrawBatch& batch = list.batches[i];
    if (!batch.state.culled) return;
    const auto& from = positionsOnly && !batch.state.cutOut ? sources[i]->positionIndices : sources[i]->indices;
    copyIndices(*batch.level, survivors.of(batch.firstInstance), from.data(), &indices_[batch.firstIndex]);
  });
  list.keptIndices = keptIndices_.write(indices_);
}

}  // namespace shadowlab
