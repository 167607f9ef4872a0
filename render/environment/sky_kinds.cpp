#include "render/environment/sky_kinds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "render/core/hash.hpp"
#include "render/core/json_reader.hpp"

namespace verdure {
namespace {

SkyKind readKind(const JsonReader& json) {
    json.allowOnly({"name", "cover", "chance", "share", "raised_m", "thickness_m", "period_m", "size_m",
                    "softness", "mottling", "heaps", "cells", "patches", "cirrus", "altocumulus"});
    const auto positive = [&](const char* key) {
        return static_cast<float>(json.at(key).number({0.01, 1e5}));
    };
    const auto share = [&](const char* key, double usual = 0) {
        return static_cast<float>(json.numberOr(key, {0, 1}, usual));
    };
    return {.name = json.at("name").text(),
            .covers = json.at("cover").pair({0, 1}),
            .chance = positive("chance"),
            .share = share("share", 1),
            .raisedMetres = static_cast<float>(json.numberOr("raised_m", {0, 1e4}, 0)),
            .thicknessMetres = positive("thickness_m"),
            .periodMetres = positive("period_m"),
            .sizeMetres = positive("size_m"),
            .softness = positive("softness"),
            .mottling = share("mottling", 0.3),
            .weights = glm::normalize(vec4(share("heaps"), share("cells"), 0, share("patches"))),
            .cirrus = share("cirrus"),
            .altocumulus = share("altocumulus")};
}

std::vector<SkyKind> readKinds() {
    const JsonReader root = embeddedJson("config/sky/clouds.json");
    std::vector<SkyKind> kinds;
    for (const JsonReader& json : root.at("kinds").items(1, 64)) kinds.push_back(readKind(json));
    return kinds;
}

}  // namespace

// Each kind waits a random time that is shorter the greater its chance, and the first to come wins.
const SkyKind& skyKindFor(double cover, uint32_t seed) {
    static const std::vector<SkyKind> kKinds = readKinds();
    return *std::ranges::min_element(kKinds, {}, [&](const SkyKind& kind) {
        if (cover < kind.covers.x || cover > kind.covers.y) return std::numeric_limits<float>::max();
        return -std::log(1 - unitFloat(hashOf(seed, hashBytes(kind.name)))) / kind.chance;
    });
}

}  // namespace verdure
