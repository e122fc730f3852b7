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

// One cluster of one instance, in a strip that it touches.
struct Candidate {
  SampleBox box;
  uint32_t instance = 0;
  uint32_t slot = 0;  // of its bits
  uint32_t triangles = 0;
  const TrianglePack* packs = nullptr;
};

struct Strip {
  const CulledView* view = nullptr;
  int index = 0;
  std::vector<Candidate> candidates;
};

// Which triangles of a list may show.
class Survivors {
 public:
  Survivors(GpuScene& scene, const DrawList& list, std::span<const CulledView> views) {
    std::vector<size_t> firstStrip;
    for (const CulledView& view : views) {
      firstStrip.push_back(strips_.size());
      for (int i = 0; i * DepthStrip::kWidth < view.scissor.width; ++i) strips_.push_back({&view, i});
    }
    projections_.reserve(list.instances.size());
    for (const DrawBatch& batch : list.batches) {
      const PackedLevel& packed = scene.packed(*batch.level);
      for (const DrawInstance& instance : std::span(list.instances).subspan(batch.firstInstance, batch.instanceCount)) {
        projections_.emplace_back(instance, packed.extent, views[instance.view], scene.device().info().subPixelBits)
            .cull = batch.state.cull;
        addClusters(*batch.level, packed, &strips_[firstStrip[instance.view]]);
      }
    }
    bits_.resize(firstSlot_.back());
    std::ranges::sort(strips_, std::greater(), [](const Strip& strip) { return strip.candidates.size(); });
    std::atomic<size_t> next = 0;  // the fullest first, whichever task asks
    parallelFor(strips_.size(), [&](size_t) { drawStrip(strips_[next++]); });
  }

  // Cluster by cluster.
  std::span<const ClusterBits> of(uint32_t instance) const {
    return {bits_.data() + firstSlot_[instance], bits_.data() + firstSlot_[instance + 1]};
  }

 private:
  void addClusters(const MeshLevel& level, const PackedLevel& packed, Strip* strips) {
    const auto instance = static_cast<uint32_t>(projections_.size() - 1);
    const Rect& scissor = strips->view->scissor;
    uint32_t slot = firstSlot_.back();
    const TrianglePack* packs = packed.packs.data();
    for (const Cluster& cluster : level.clusters) {
      if (const std::optional<SampleBox> box = projections_.back().boxOf(cluster, scissor)) {
        for (int i = (box->first.x - scissor.x) / DepthStrip::kWidth;
             i <= (box->last.x - scissor.x) / DepthStrip::kWidth; ++i) {
          strips[i].candidates.push_back({*box, instance, slot, cluster.indexCount / 3, packs});
        }
      }
      ++slot;
      packs += packsFor(cluster.indexCount);
    }
    firstSlot_.push_back(slot);
  }

  void drawStrip(Strip& strip) {
    if (strip.candidates.empty()) return;
    std::ranges::sort(strip.candidates, {}, [](const Candidate& each) { return each.box.nearest; });
    DepthStrip depths(*strip.view, strip.index);
    for (const Candidate& candidate : strip.candidates) {
      if (depths.hides(candidate.box)) continue;
      const ClusterBits shown = depths.draw(candidate.packs, candidate.triangles, projections_[candidate.instance]);
      for (size_t i = 0; i < shown.size(); ++i) {
        if (shown[i] != 0) std::atomic_ref(bits_[candidate.slot][i]).fetch_or(shown[i], std::memory_order_relaxed);
      }
    }
  }

  std::vector<Strip> strips_;
  std::vector<MeshProjection> projections_;
  std::vector<uint32_t> firstSlot_ = {0};
  std::vector<ClusterBits> bits_;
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
