#include "gpu/shaders/compiler.h"

#include <algorithm>
#include <cstring>
#include <random>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "gpu/platform.h"
#include "gpu/shaders/archive.h"
#include "gpu/shaders/disk_cache.h"
#include "gpu/shaders/source_text.h"

namespace shadowlab::gpu {
namespace {

// Adds the embedded source `name` and all that it includes. A file is sought beside its includer first.
void gatherSources(const std::string& name, const Includes& includes, Includes& sources) {
  const auto replaced = includes.find(name);
  const auto source =
      replaced != includes.end() ? std::optional<std::string_view>(replaced->second) : embeddedFile(name);
  if (!source || !sources.emplace(name, *source).second) return;
  for (const std::string_view line : linesOf(*source)) {
    const std::string requested(textBetween(line, "#include \"", "\""));
    if (requested.empty()) continue;
    const std::string beside =
        (std::filesystem::path(name).parent_path() / requested).lexically_normal().generic_string();
    gatherSources(includes.contains(beside) || embeddedFile(beside) ? beside : requested, includes, sources);
  }
}

// A private folder for one run of a tool.
class ToolFolder {
 public:
  ToolFolder() {
    std::random_device random;
    std::error_code failure;
    path_ = std::filesystem::temp_directory_path(failure) / fmt::format("shadowlab-{:x}{:x}", random(), random());
    if (failure || !std::filesystem::create_directory(path_, failure)) {
      throw WriteError("cannot make a temporary folder to compile a filter in: {}", failure.message());
    }
  }
  ~ToolFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return (path_ / name).generic_string(); }
  std::string root() const { return path_.generic_string(); }
  bool run(const std::vector<std::string>& arguments) const { return runProgram(arguments, path_ / "log"); }
  std::string log() const { return replaceAll(readFile(path_ / "log"), *this / "", ""); }

 private:
  std::filesystem::path path_;
};

// The lines that name a place. glslc adds a count of errors and a note that it gave up.
std::string placedErrors(const std::string& log) {
  std::string errors;
  for (const std::string_view line : linesOf(log)) {
    if (line.find(": error: ") == std::string_view::npos || line.ends_with("compilation terminated")) continue;
    errors.append(errors.empty() ? "" : "\n").append(line);
  }
  return errors.empty() ? log : errors;
}

}  // namespace

bool includesAnyOf(const std::string& name, const Includes& includes) {
  if (includes.empty()) return false;
  Includes sources;
  gatherSources(name, includes, sources);
  return std::ranges::any_of(sources, [&](const auto& source) { return includes.contains(source.first); });
}

std::vector<uint32_t> compileShader(const std::string& name, const Includes& includes) {
  Includes sources;
  gatherSources(name, includes, sources);
  std::string key = name;
  for (const auto& [file, text] : sources) key += fmt::format("\n{} {}\n{}", file, text.size(), text);
  return spirvWords(cachedOnDisk(key, [&] {
    const ToolFolder folder;
    for (const auto& [file, text] : sources) writeFile(folder / file, text);
    if (!folder.run({"glslc", "-DBUILT_AT_RUN_TIME", "-I", folder.root(), "-o", folder / "out.spv", folder / name})) {
      throw InputError("{}", placedErrors(folder.log()));
    }
    return readFile(folder / "out.spv");
  }));
}

std::string translateShader(const Shader& shader, Language language) {
  const bool hlsl = language == Language::Hlsl;
  const auto built = embeddedFile(shader.name + (hlsl ? ".hlsl" : ".gl"));
  if (shader.embedded && built) return std::string(*built);

  using Arguments = std::vector<std::string>;
  Arguments arguments =
      hlsl ? Arguments{"spirv-cross", SHADOWLAB_HLSL_OPTIONS} : Arguments{"spirv-cross", SHADOWLAB_OPENGL_OPTIONS};
  if (hlsl && shader.stage == Stage::Vertex) arguments.emplace_back("--flip-vert-y");
  const std::string spirv(reinterpret_cast<const char*>(shader.spirv.data()), shader.spirv.size() * sizeof(uint32_t));
  std::string key = spirv;
  for (const std::string& argument : arguments) key += ' ' + argument;
  return cachedOnDisk(key, [&] {
    const ToolFolder folder;
    writeFile(folder / "in.spv", spirv);
    arguments.insert(arguments.end(), {folder / "in.spv", "--output", folder / "out"});
    const bool prepared = !hlsl || folder.run({"spirv-opt", "-O", folder / "in.spv", "-o", folder / "in.spv"});
    if (!prepared || !folder.run(arguments))
      throw UnsupportedError("{} cannot be translated: {}", shader.name, folder.log());
    return replaceAll(readFile(folder / "out"), "\r\n", "\n");
  });
}

std::vector<uint32_t> spirvWords(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

}  // namespace shadowlab::gpu
