#include "render/core/json_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

using Json = nlohmann::json;

/// Refuses what the parser would take: any depth, and a key whose second value hides its first.
struct ParseGuard {
    std::string source;
    std::vector<std::set<std::string>> keysByDepth{kMaxJsonDepth + 2};

    bool operator()(int depth, Json::parse_event_t event, const Json& value) {
        if (depth > kMaxJsonDepth) {
            throw InputError(
                fmt::format("{}: JSON is nested more than {} levels deep", source, kMaxJsonDepth));
        }
        if (event == Json::parse_event_t::object_start) keysByDepth[depth + 1].clear();
        if (event != Json::parse_event_t::key) return true;
        const auto& key = value.get_ref<const std::string&>();
        if (keysByDepth[depth].insert(key).second) return true;
        throw InputError(fmt::format("{}: key '{}' is given twice", source, excerpt(key)));
    }
};

}  // namespace

JsonReader::JsonReader(std::shared_ptr<const Json> value, std::string source, std::string path)
    : value_(std::move(value)), source_(std::move(source)), path_(std::move(path)) {}

JsonReader JsonReader::parse(std::string_view text, std::string source) {
    try {
        auto document = std::make_shared<const Json>(
            Json::parse(text, ParseGuard{source}, /*allow_exceptions=*/true, /*ignore_comments=*/true));
        return {std::move(document), std::move(source), ""};
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();  // It starts "[json.exception.parse_error.101] ".
        throw InputError(
            fmt::format("{}: not valid JSON: {}", source, message.substr(message.find(']') + 2)));
    }
}

void JsonReader::fail(std::string_view problem) const {
    throw InputError(path_.empty() ? fmt::format("{}: {}", source_, problem)
                                   : fmt::format("{}: key '{}': {}", source_, path_, problem));
}

void JsonReader::expect(bool holds, std::string_view wanted) const {
    if (holds) return;
    const std::string found =
        value_->is_structured() ? fmt::format("an {}", value_->type_name()) : value_->dump();
    fail(fmt::format("expected {}, found {}", wanted, excerpt(found)));
}

JsonReader JsonReader::child(const Json& value, std::string path) const {
    return {std::shared_ptr<const Json>(value_, &value), source_, std::move(path)};
}

std::string JsonReader::pathTo(const std::string& key) const {
    return path_.empty() ? key : path_ + "." + key;
}

std::vector<std::string> JsonReader::keys() const {
    expect(value_->is_object(), "an object");
    std::vector<std::string> names;
    for (const auto& member : value_->items()) names.push_back(member.key());
    return names;
}

void JsonReader::allowOnly(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
        if (!isAmong(key, known)) {
            at(key).fail("unknown key; " + suggestion(key, known));
        }
    }
}

int JsonReader::version(int newest) const {
    const JsonReader key = at("version");
    const auto found = static_cast<int>(key.integer({1, 1e6}));
    if (found > newest) key.fail(fmt::format("this Verdure reads up to version {}, not {}", newest, found));
    return found;
}

std::optional<JsonReader> JsonReader::find(const std::string& key) const {
    expect(value_->is_object(), "an object");
    const auto found = value_->find(key);
    if (found == value_->end()) return std::nullopt;
    return child(*found, pathTo(key));
}

JsonReader JsonReader::at(const std::string& key) const {
    if (std::optional<JsonReader> found = find(key)) return *std::move(found);
    child(*value_, pathTo(key)).fail("it is missing");
}

std::vector<JsonReader> JsonReader::items(size_t fewest, size_t most) const {
    expect(value_->is_array(), "an array");
    if (value_->size() < fewest || value_->size() > most) {
        const std::string wanted =
            fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most);
        fail(fmt::format("expected {} items, found {}", wanted, value_->size()));
    }
    std::vector<JsonReader> readers;
    for (const Json& item : *value_)
        readers.push_back(child(item, fmt::format("{}[{}]", path_, readers.size())));
    return readers;
}

double JsonReader::number(Limits limits) const {
    const double value = value_->is_number() ? value_->get<double>() : std::nan("");
    expect(value >= limits.low && value <= limits.high,
           fmt::format("a number from {} to {}", limits.low, limits.high));
    return value;
}

glm::dvec2 JsonReader::pair(Limits first, Limits second) const {
    const std::vector<JsonReader> both = items(2, 2);
    return {both[0].number(first), both[1].number(second)};
}

int64_t JsonReader::integer(Limits limits) const {
    const double value = number(limits);
    expect(value == std::floor(value), "a whole number");
    return static_cast<int64_t>(value);
}

bool JsonReader::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

std::string JsonReader::text() const {
    expect(value_->is_string(), "text");
    return value_->get<std::string>();
}

size_t JsonReader::choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), lowerCase(text()));
    if (found == choices.end())
        fail(fmt::format("unknown value '{}'; {}", excerpt(text()), suggestion(text(), choices)));
    return static_cast<size_t>(found - choices.begin());
}

double JsonReader::numberOr(const std::string& key, Limits limits, double fallback) const {
    const std::optional<JsonReader> found = find(key);
    return found ? found->number(limits) : fallback;
}

std::string JsonReader::textOr(const std::string& key, const std::string& fallback) const {
    const std::optional<JsonReader> found = find(key);
    return found ? found->text() : fallback;
}

JsonReader embeddedJson(const std::string& path) {
    return JsonReader::parse(findEmbedded(path).value(), path);
}

}  // namespace verdure
