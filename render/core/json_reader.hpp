#pragma once

#include <glm/ext/vector_double2.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace verdure {

constexpr int kMaxJsonDepth = 32;

struct Limits {
    double low;
    double high;
};

/// A value in one of our JSON files. Every fault is an InputError that names the file and the key.
class JsonReader {
public:
    /// `source` is what messages call the text: a file's path, as a rule.
    static JsonReader parse(std::string_view text, std::string source);

    /// Refuses a value that is no object, or that has any other key.
    void allowOnly(const std::vector<std::string>& known) const;
    /// Refuses a `version` that is missing or newer than `newest`, and returns it.
    int version(int newest) const;

    std::optional<JsonReader> find(const std::string& key) const;
    JsonReader at(const std::string& key) const;
    std::vector<std::string> keys() const;
    std::vector<JsonReader> items(size_t fewest, size_t most) const;

    double number(Limits limits) const;
    /// An array of two numbers.
    glm::dvec2 pair(Limits first, Limits second) const;
    glm::dvec2 pair(Limits both) const { return pair(both, both); }
    glm::dvec2 lonLat() const { return pair({-180, 180}, {-90, 90}); }
    int64_t integer(Limits limits) const;
    bool boolean() const;
    std::string text() const;
    /// The index of this text among `choices`.
    size_t choice(const std::vector<std::string>& choices) const;

    double numberOr(const std::string& key, Limits limits, double fallback) const;
    std::string textOr(const std::string& key, const std::string& fallback) const;

    const nlohmann::json& json() const { return *value_; }
    [[noreturn]] void fail(std::string_view problem) const;

private:
    JsonReader(std::shared_ptr<const nlohmann::json> value, std::string source, std::string path);
    JsonReader child(const nlohmann::json& value, std::string path) const;
    std::string pathTo(const std::string& key) const;
    void expect(bool holds, std::string_view wanted) const;

    std::shared_ptr<const nlohmann::json> value_;  ///< Shares ownership of the whole document.
    std::string source_;
    std::string path_;
};

/// One of the files of config/, such as "config/sky/clouds.json".
JsonReader embeddedJson(const std::string& path);

}  // namespace verdure
