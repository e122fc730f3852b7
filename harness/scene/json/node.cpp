#include "scene/json/node.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "scene/file_names.h"
#include "scene/json/names.h"
#include "scene/json/overrides.h"
#include "scene/json/syntax.h"
#include "scene/limits.h"

namespace shadowlab {

// Lines and columns are found by reading `text` again when a message needs them, so good files pay nothing for them.
struct JsonDocument {  // NOLINT(bugprone-exception-escape): Json's destructor allocates a work list
  std::filesystem::path file;
  std::string text;
  Json root = Json::object();
  std::vector<AppliedOverride> overrides;

  // The last override that wrote what lies at `path`.
  const Override* overrideOf(const std::vector<std::string>& path) const {
    for (auto each = overrides.rbegin(); each != overrides.rend(); ++each) {
      const auto [mine, theirs] = std::mismatch(path.begin(), path.end(), each->path.begin(), each->path.end());
      const bool madeOnTheWay = mine == path.end() && path.size() > each->stepsKept;
      if (theirs == each->path.end() || madeOnTheWay) return &each->setting;
    }
    return nullptr;
  }
};

struct JsonNode::Place {
  std::shared_ptr<const JsonDocument> document;
  const Json* value = nullptr;
  std::shared_ptr<const Place> parent;
  const std::string* key = nullptr;  // null in a list
  size_t index = 0;

  std::vector<std::string> path() const {
    if (!parent) return {};
    std::vector<std::string> steps = parent->path();
    steps.push_back(key != nullptr ? *key : std::to_string(index));
    return steps;
  }
};

namespace {

JsonNode overridden(const std::shared_ptr<JsonDocument>& document, const std::vector<Override>& overrides) {
  if (!overrides.empty() && !document->root.is_object()) JsonNode(document).expected("an object");
  for (const Override& setting : overrides) document->overrides.push_back(applyOverride(document->root, setting));
  return JsonNode(document);
}

JsonNode documentOf(std::string text, const std::filesystem::path& file, const std::vector<Override>& overrides,
                    JsonDialect dialect) {
  auto document = std::make_shared<JsonDocument>();
  document->file = file;
  document->text = std::move(text);
  document->root = parseJsonText(document->text, file.string(), dialect);
  return overridden(document, overrides);
}

}  // namespace

JsonNode::JsonNode() : JsonNode(std::make_shared<JsonDocument>()) {}

JsonNode::JsonNode(std::shared_ptr<const JsonDocument> document) {
  const Json* root = &document->root;
  place_ = std::make_shared<Place>(Place{std::move(document), root});
}

JsonNode JsonNode::child(const Json& value, const std::string* key, size_t index) const {
  JsonNode node = *this;
  node.place_ = std::make_shared<Place>(Place{place_->document, &value, place_, key, index});
  return node;
}

const Json& JsonNode::json() const { return *place_->value; }
bool JsonNode::isObject() const { return json().is_object(); }
bool JsonNode::isList() const { return json().is_array(); }
bool JsonNode::isText() const { return json().is_string(); }
bool JsonNode::isNumber() const { return json().is_number(); }

std::optional<JsonNode> JsonNode::member(std::string_view key) const {
  if (!isObject()) return std::nullopt;
  for (const auto& [name, value] : json().get_ref<const Json::object_t&>()) {
    if (sameName(name, key)) return child(value, &name, 0);
  }
  return std::nullopt;
}

JsonNode JsonNode::required(std::string_view key) const {
  if (!isObject()) expected("an object");
  std::optional<JsonNode> found = member(key);
  if (!found) fail(fmt::format("the key '{}' is missing", key));
  return std::move(*found);
}

std::vector<std::pair<std::string, JsonNode>> JsonNode::members() const {
  if (!isObject()) expected("an object");
  std::vector<std::pair<std::string, JsonNode>> all;
  all.reserve(json().size());
  for (const auto& [name, value] : json().get_ref<const Json::object_t&>()) {
    all.emplace_back(name, child(value, &name, 0));
  }
  return all;
}

size_t JsonNode::length() const {
  if (!isList()) expected("a list");
  return json().size();
}

JsonNode JsonNode::element(size_t index) const {
  if (index >= length()) expected(fmt::format("a list of at least {}", index + 1));
  return child(json()[index], nullptr, index);
}

std::vector<JsonNode> JsonNode::elements() const {
  std::vector<JsonNode> all;
  all.reserve(length());
  for (size_t i = 0; i < length(); ++i) all.push_back(element(i));
  return all;
}

bool JsonNode::boolean() const {
  if (!json().is_boolean()) expected("true or false");
  return json().get<bool>();
}

int64_t JsonNode::integer(int64_t min, int64_t max) const {
  const double value = isNumber() ? json().get<double>() : NAN;
  constexpr double kExact = 0x1p53;
  if (!(value == std::floor(value) && std::abs(value) <= kExact && value >= min && value <= max)) {
    expected(min == max ? std::to_string(min) : fmt::format("a whole number from {} to {}", min, max));
  }
  return static_cast<int64_t>(value);
}

double JsonNode::number(double min, double max) const {
  const double value = isNumber() ? json().get<double>() : NAN;
  if (!(value >= min && value <= max)) {
    expected(std::isinf(max) ? fmt::format("a number of at least {:g}", min)
                             : fmt::format("a number from {:g} to {:g}", min, max));
  }
  return value;
}

const std::string& JsonNode::text() const {
  if (!isText()) expected("text in quotes");
  return json().get_ref<const std::string&>();
}

size_t JsonNode::choice(std::string_view what, std::span<const std::string> names) const {
  if (!isText()) expected(fmt::format("one of {}", fmt::join(names, ", ")));
  const std::optional<size_t> index = findName(text(), names);
  if (!index) fail(unknownName(what, text(), names));
  return *index;
}

std::filesystem::path JsonNode::file() const {
  if (text().empty()) expected("the name of a file");
  try {
    return existingFile(folder(), text());
  } catch (const InputError& error) {
    fail(error.what());
  }
}

std::filesystem::path JsonNode::folder() const {
  const Override* setting = place_->document->overrideOf(place_->path());
  return setting != nullptr ? setting->folder : place_->document->file.parent_path();
}

void JsonNode::fail(std::string_view message) const {
  const JsonDocument& document = *place_->document;
  const std::vector<std::string> path = place_->path();
  std::string where = document.file.string();
  std::string origin;
  if (const Override* setting = document.overrideOf(path)) {
    origin = fmt::format(" (set by {}={})", setting->key, excerpt(setting->value));
  } else if (!document.text.empty()) {
    where += ":" + locateInJson(document.text, path);
  }
  if (!path.empty()) where += fmt::format(": {:.200}", fmt::format("{}", fmt::join(path, ".")));
  throw InputError("{}{}{}{}", where, where.empty() ? "" : ": ", message, origin);
}

void JsonNode::expected(std::string_view what) const {
  const bool quoted = isText() && Json::accept(text());
  fail(fmt::format("expected {}, found {}{}", what,
                   excerpt(json().dump(-1, ' ', false, Json::error_handler_t::replace)),
                   quoted ? "; remove the quotes" : ""));
}

JsonNode readJsonFile(const std::filesystem::path& file, const std::vector<Override>& overrides) {
  return documentOf(readFile(file, kMaxJsonBytes), file, overrides, JsonDialect::Settings);
}

JsonNode parseJson(std::string_view text, const std::filesystem::path& file, const std::vector<Override>& overrides) {
  return documentOf(std::string(text), file, overrides, JsonDialect::Settings);
}

JsonNode jsonOfProgram(Json root, const std::filesystem::path& file, const std::vector<Override>& overrides) {
  return overridden(std::make_shared<JsonDocument>(JsonDocument{.file = file, .root = std::move(root)}), overrides);
}

JsonNode parseDataJson(std::string text, const std::filesystem::path& file) {
  return documentOf(std::move(text), file, {}, JsonDialect::Data);
}

void refuseKey(const JsonNode& block, std::string_view key, std::string_view why) {
  block.member(key).value_or(block).fail(why);
}

}  // namespace shadowlab
