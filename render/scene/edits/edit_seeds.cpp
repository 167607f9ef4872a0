#include "render/scene/edits/edit_seeds.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "render/core/hash.hpp"
#include "render/core/text.hpp"

namespace verdure {
namespace {

/// It is the same for 30 and 30.0, and for "Oak" and "oak".
uint64_t hashOfValue(const nlohmann::json& value, uint64_t hash) {
    if (value.is_number()) return hashValues(hash, value.get<double>());
    if (value.is_string()) return hashBytes(lowerCase(value.get_ref<const std::string&>()), hash);
    if (!value.is_structured()) return hash;
    for (const nlohmann::json& item : value) hash = hashOfValue(item, hash);
    return hash;
}

/// Of what the edit does and where. A preview may take its `crs` from the request, so that is left out.
uint32_t hashOfContent(const JsonReader& edit) {
    static const std::vector<std::string> kLeftOut{"id", "uid", "crs", "plants"};
    uint64_t hash = hashBytes(lowerCase(edit.textOr("plants", "trees")));
    for (const auto& member : edit.json().items()) {
        if (!isAmong(member.key(), kLeftOut)) hash = hashOfValue(member.value(), hash);
    }
    return static_cast<uint32_t>(hash);
}

}  // namespace

uint32_t EditSeeds::choose(const JsonReader& edit, bool isSaved) {
    const auto kept = [this](int64_t seed) { return *taken_.insert(static_cast<uint32_t>(seed)).first; };
    if (const auto seed = edit.find("seed")) return kept(seed->integer({0, UINT32_MAX}));
    // A saved edit with no seed is seeded by its id, as in version 0.1, and so is a copy of one.
    if (const auto id = edit.find("id"); id && id->json().is_number()) {
        const auto number =
            static_cast<uint32_t>(std::clamp<double>(id->json().get<double>(), 0, UINT32_MAX));
        if (isSaved || !taken_.contains(number)) return kept(number);
    }
    uint32_t seed = hashOfContent(edit);
    while (taken_.contains(seed)) ++seed;
    return kept(seed);
}

}  // namespace verdure
