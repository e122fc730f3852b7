#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"

namespace shadowlab {

struct JsonDocument;

// A value in a user's JSON file that knows where it was written, so that a message can point at it.
class JsonNode {
 public:
  // An empty object that was written nowhere.
  JsonNode();
  explicit JsonNode(std::shared_ptr<const JsonDocument> document);

  const Json& json() const;
  bool isObject() const;
  bool isList() const;
  bool isText() const;
  bool isNumber() const;

  // Keys match whatever their letter case, and with - for _.
  std::optional<JsonNode> member(std::string_view key) const;
  std::vector<JsonNode> elements() const;

  // All of these fail, saying what was expected, if the value is of another type or out of range.
  JsonNode required(std::string_view key) const;
  std::vector<std::pair<std::string, JsonNode>> members() const;
  size_t length() const;
  JsonNode element(size_t index) const;
  bool boolean() const;
  int64_t integer(int64_t min, int64_t max) const;
  double number(double min, double max) const;
  const std::string& text() const;
  // The index in `names` of this text. `what` says what they name.
  size_t choice(std::string_view what, std::span<const std::string> names) const;
  // The existing file that this text names.
  std::filesystem::path file() const;

  // The folder that a path written here is relative to.
  std::filesystem::path folder() const;

  // Throws InputError: "FILE:LINE:COLUMN: dotted.path: message".
  [[noreturn]] void fail(std::string_view message) const;
  // Fails with "expected WHAT, found VALUE".
  [[noreturn]] void expected(std::string_view what) const;

 private:
  struct Place;
  JsonNode child(const Json& value, const std::string* key, size_t index) const;

  std::shared_ptr<const Place> place_;
};

// Replaces the value at a dotted path such as `lights.0.elevation`. `value` is JSON or a bare word.
struct Override {
  std::string key;
  std::string value;
  std::filesystem::path folder;  // what a path in `value` is relative to; empty for the working folder

  bool operator==(const Override&) const = default;
};

// Splits "KEY=VALUE".
Override parseOverride(std::string_view text);

JsonNode readJsonFile(const std::filesystem::path& file, const std::vector<Override>& overrides = {});
// As if `text` had been read from `file`.
JsonNode parseJson(std::string_view text, const std::filesystem::path& file,
                   const std::vector<Override>& overrides = {});
// For settings that stand for `file` but are not written in it, so messages give no line.
JsonNode jsonOfProgram(Json root, const std::filesystem::path& file, const std::vector<Override>& overrides = {});
// For JSON that a program wrote, such as glTF, whose keys may differ by letter case alone.
JsonNode parseDataJson(std::string text, const std::filesystem::path& file);

// Fails at the member `key`, or at `block` if it has none.
[[noreturn]] void refuseKey(const JsonNode& block, std::string_view key, std::string_view why);

}  // namespace shadowlab
