#include "gpu/primer.h"

#include <algorithm>
#include <bit>
#include <future>
#include <thread>

#include "base/huge_pages.h"
#include "gpu/pass_facts.h"
#include "gpu/rehearsal.h"

namespace shadowlab::gpu {
namespace {

constexpr std::chrono::duration<double, std::milli> kLongestCacheHit(15);

size_t otherCores() { return std::max(std::thread::hardware_concurrency(), 1U) - 1; }

size_t shaderWordsOf(const Pass& pass) {
  size_t words = 0;
  for (const ProgramPipeline* pipeline : pipelinesOf(pass)) {
    for (const Shader& shader : pipeline->program.shaders) words += shader.spirv.size();
  }
  return words;
}

}  // namespace

// A failure on another thread is met again, and thrown, by this one.
void Primer::prime(std::span<const Pass* const> passes) {
  std::vector<Pass> primers;
  for (const Pass* pass : passes) {
    if (std::optional<Pass> primer = primerFor(*pass)) primers.push_back(std::move(*primer));
  }
  // Other threads build the larger pipelines while the driver finishes compiling the smaller.
  std::ranges::stable_sort(primers, {}, shaderWordsOf);
  std::vector<ProgramPipeline*> unbuilt;
  for (const Pass& primer : primers) std::ranges::copy(pipelinesOf(primer), std::back_inserter(unbuilt));
  std::atomic<size_t> next = 1;
  std::vector<std::future<void>> builders;
  while (builders.size() < otherCores() && builders.size() + 1 < unbuilt.size()) {
    builders.push_back(std::async(std::launch::async, [&] {
      const HugePageHeap heap;
      for (size_t mine = next++; mine < unbuilt.size(); mine = next++) backend_.buildAhead(*unbuilt[mine]);
    }));
  }
  if (openTwin_ && otherCores() > 0 && primers.size() > 1) return runWithTwins(primers);
  for (const Pass& primer : primers) run(primer);
}

void Primer::run(const Pass& primer) {
  const std::array steps{&primer};
  compiledAfresh_ |= backend_.run(steps, deriveHazards(steps)).passes[0].gpuMs > kLongestCacheHit.count();
}

// Once a primer proves slow, this device and its twins share out the rest, largest first. It then finds theirs in the
// cache.
void Primer::runWithTwins(std::span<Pass> primers) {
  constexpr size_t kMostTwins = 3;
  std::atomic<ptrdiff_t> left = 0;
  const auto share = [&](const std::function<void(Pass&)>& work) {
    for (ptrdiff_t mine = --left; mine >= 0; mine = --left) work(primers[mine]);
  };
  std::vector<std::future<void>> twins;
  while (twins.empty() && !primers.empty()) {
    for (ProgramPipeline* pipeline : pipelinesOf(primers.front())) backend_.buildAhead(*pipeline);
    std::future<void> running = std::async(std::launch::async, &Primer::run, this, std::cref(primers.front()));
    primers = primers.subspan(1);
    left = std::ssize(primers);
    const bool slow = running.wait_for(kLongestCacheHit) == std::future_status::timeout;
    while (slow && twins.size() < std::min({otherCores(), kMostTwins}) && twins.size() + 1 < primers.size()) {
      twins.push_back(std::async(std::launch::async, [&] {
        const std::unique_ptr<Backend> twin = openTwin_();
        share([&](const Pass& primer) { rehearse(*twin, primer); });
      }));
    }
    running.get();
  }
  std::vector<bool> done(primers.size());
  share([&](const Pass& primer) {
    run(primer);
    done[&primer - primers.data()] = true;
  });
  twins.clear();  // closing a twin finishes its writes
  for (size_t i = 0; i < primers.size(); ++i) {
    if (!done[i]) run(primers[i]);
  }
}

bool Primer::isNew(const Pipeline& pipeline, const Bindings& bindings) {
  std::vector<int> state;
  for (const auto& [index, kind] : layoutOf(pipeline).bindings) {
    const Binding& binding = bindings[index];
    if (!binding.texture) continue;
    const TextureDesc& texture = binding.texture->desc;
    const SamplerDesc& sampler = binding.sampler;
    // Mesa's software drivers also specialise on whether each side is a power of two.
    const auto powerOfTwo = [](int side) { return std::has_single_bit(static_cast<unsigned>(side)); };
    state.insert(state.end(), {static_cast<int>(texture.format), texture.mips, powerOfTwo(texture.size.x),
                               powerOfTwo(texture.size.y), sampler.linear, static_cast<int>(sampler.addressU),
                               static_cast<int>(sampler.addressV), static_cast<int>(sampler.compare)});
  }
  return seen_.emplace(&compiledOf(*pipeline), std::move(state)).second;
}

// One triangle for each new state, under an empty scissor.
std::optional<Pass> Primer::primerFor(const RenderPass& pass) {
  RenderPass primer{.name = pass.name, .viewport = pass.viewport, .scissor = Rect{}};
  for (const Draw& draw : pass.draws) {
    const auto first = std::ranges::find_if(draw.calls, [](const DrawRecord& call) { return call.indexCount > 0; });
    const bool calls = first != draw.calls.end();
    if ((!calls && draw.recordCount == 0) || !isNew(draw.pipeline, draw.bindings)) continue;
    DrawRecord call = calls ? *first : DrawRecord{};
    call.indexCount = 3;
    call.instanceCount = 1;
    primer.draws.push_back({draw.pipeline, draw.bindings, draw.streams, draw.indices, {call}});
  }
  if (primer.draws.empty()) return std::nullopt;
  for (const Attachment& target : pass.targets) primer.targets.push_back({target.texture, target.layer});
  return primer;
}

std::optional<Pass> Primer::primerFor(const Pass& pass) {
  if (const auto* render = std::get_if<RenderPass>(&pass)) return primerFor(*render);
  const auto* compute = std::get_if<ComputePass>(&pass);
  if (!compute || !isNew(compute->pipeline, compute->bindings)) return std::nullopt;
  if (!zeroGroups_) zeroGroups_ = backend_.createBuffer({"zero groups", sizeof(uvec3), {.indirect = true}});
  return ComputePass{
      .name = compute->name, .pipeline = compute->pipeline, .bindings = compute->bindings, .groupCounts = zeroGroups_};
}

}  // namespace shadowlab::gpu
