// Priming with the help of twin devices.

#include "gpu/primer.h"

#include <future>
#include <thread>

#include "gpu/pass_facts.h"
#include "gpu/rehearsal.h"
#include "support.h"

namespace shadowlab::gpu {
namespace {

using ::testing::UnorderedElementsAreArray;
using Names = std::vector<std::string>;

// Hands each pass's name to `onRun`, and does nothing else.
class ListeningBackend final : public Backend {
 public:
  explicit ListeningBackend(std::function<void(const std::string&)> onRun) : onRun_(std::move(onRun)) {}

  const DeviceInfo& info() const override { return info_; }
  Buffer createBuffer(const BufferDesc& desc) override { return std::make_shared<Object<BufferDesc>>(desc); }
  Texture createTexture(const TextureDesc& desc) override { return std::make_shared<Object<TextureDesc>>(desc); }
  Pipeline createPipeline(const PipelineDesc& desc, Program program) override {
    return std::make_shared<ProgramPipeline>(desc, std::move(program));
  }
  void write(const Buffer&, size_t, std::span<const std::byte>) override {}
  void write(const Texture&, int, int, std::span<const std::byte>) override {}
  void read(const Buffer&, size_t, std::span<std::byte>) override {}
  void read(const Texture&, int, std::span<std::byte>) override {}
  RunCost run(std::span<const Pass* const> passes, const std::vector<Hazards>&) override {
    onRun_(nameOf(*passes.front()));
    return {.passes = {{}}};
  }

 private:
  DeviceInfo info_;
  std::function<void(const std::string&)> onRun_;
};

// The first primer goes on until a twin has been given one, and the twin then does `inTwin`.
Names primedBesideATwin(const Names& names, const std::function<void()>& inTwin) {
  std::promise<void> twinStarted;
  std::once_flag once;
  Names primed;
  ListeningBackend backend([&, started = twinStarted.get_future().share()](const std::string& name) {
    EXPECT_EQ(started.wait_for(std::chrono::minutes(1)), std::future_status::ready);
    primed.push_back(name);
  });
  Passes passes;
  for (const std::string& name : names) {
    passes.emplace_back(ComputePass{.name = name, .pipeline = backend.createPipeline({}, {})});
  }
  std::vector<const Pass*> steps;
  for (const Pass& pass : passes) steps.push_back(&pass);
  Primer primer(backend, [&] {
    return std::make_unique<ListeningBackend>([&](const std::string&) {
      std::call_once(once, [&] { twinStarted.set_value(); });
      inTwin();
    });
  });
  primer.prime(steps);
  primer.prime(steps);
  return primed;
}

TEST(Priming, RunsEachPrimerOnceOnTheDeviceItselfWhateverItsTwinsDo) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP();
  const Names names = {"a", "b", "c", "d", "e"};
  EXPECT_THAT(primedBesideATwin(names, [] {}), UnorderedElementsAreArray(names));
  EXPECT_THAT(primedBesideATwin(names, [] { throw DeviceError("lost"); }), UnorderedElementsAreArray(names));
}

TEST(Priming, ATwinLeavesTheDevicesOwnResourcesAlone) {
  if (testDevice().info().backend != "vulkan") GTEST_SKIP();
  const Buffer from = bufferOf(Words{1, 2}, {.sampled = true});
  const Buffer to = bufferOf(Words{3, 4});
  rehearse(*openBackend(testing::testDeviceRequest()), movePass(from, to));
  EXPECT_THAT(contentsOf(to), ElementsAre(3, 4));
}

}  // namespace
}  // namespace shadowlab::gpu
