#include "render/scene/land/legend.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "render/core/embedded.hpp"
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/scene/scene.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr int kLegendVersion = 1;
constexpr size_t kMaxLegendBytes = 4 << 20;
constexpr size_t kMaxClasses = 10'000;
constexpr Limits kShare{0, 1};

float shareOr(const JsonReader& object, const std::string& key, float fallback) {
    return static_cast<float>(object.numberOr(key, kShare, fallback));
}

std::vector<JsonReader> oneOrMany(const JsonReader& value, size_t most) {
    return value.json().is_array() ? value.items(1, most) : std::vector{value};
}

/// One of the names, or an object of shares by name.
template <size_t Count>
std::array<float, Count> readShares(const JsonReader& value, const std::vector<std::string>& names) {
    std::array<float, Count> shares{};
    if (!value.json().is_object()) {
        shares[value.choice(names)] = 1;
        return shares;
    }
    value.allowOnly(names);
    for (size_t kind = 0; kind < Count; ++kind) shares[kind] = shareOr(value, names[kind], 0);
    const float sum = std::accumulate(shares.begin(), shares.end(), 0.0F);
    if (sum > 1.001F) value.fail(fmt::format("its shares add up to {:.3g}, and the most is 1", sum));
    return shares;
}

std::string readSpecies(const JsonReader& value, const fs::path& folder) {
    const std::string name = value.text();
    try {
        loadSpecies(name, folder);
    } catch (const InputError& error) {
        value.fail(error.what());
    }
    return isAmong(lowerCase(name), builtInSpeciesNames()) ? lowerCase(name)
                                                           : fs::absolute(folder / name).string();
}

void readTrees(const JsonReader& object, const fs::path& folder, LandClass& land) {
    constexpr float kUsualCover = 0.7F;
    const std::optional<JsonReader> kind = object.find("kind");
    const std::optional<JsonReader> species = object.find("species");
    if (kind && species) object.fail("give either kind or species");
    if (kind)
        land.kind = static_cast<TreeKind>(
            kind->choice({"any", "broadleaf", "conifer", "mixed", "evergreen-broadleaf"}));
    if (species) {
        for (const JsonReader& item : oneOrMany(*species, kMaxSceneSpecies))
            land.species.push_back(readSpecies(item, folder));
    }
    land.trees = shareOr(object, "trees", kind || species ? kUsualCover : 0);
}

LandClass readClass(const JsonReader& object, const fs::path& folder) {
    object.allowOnly({"code", "name", "description", "colour", "color", "water", "sea", "ground", "grass",
                      "flowers", "shrubs", "trees", "kind", "species", "use"});
    LandClass land;
    if (const auto water = object.find("water")) land.water = water->boolean();
    if (const auto sea = object.find("sea")) land.sea = sea->boolean();
    if (land.sea && !land.water) object.fail("a sea is water, so give \"water\": true as well");
    if (const auto ground = object.find("ground"))
        land.ground =
            readShares<kGroundKinds>(*ground, {"turf", "soil", "litter", "rock", "scree", "sand", "snow"});
    if (const auto use = object.find("use"))
        land.uses = {readShares<kLandUses>(*use, {"crops", "town", "wetland", "mangrove"})};
    const float notTurf = std::accumulate(land.ground.begin() + 1, land.ground.end(), 0.0F);
    land.grass = shareOr(object, "grass", saturate(1 - notTurf));
    land.flowers = shareOr(object, "flowers", land.grass);
    land.shrubs = shareOr(object, "shrubs", 0);
    readTrees(object, folder, land);
    if (land.water && land.trees + land.shrubs > 0) object.fail("no trees or shrubs grow in water");
    return land;
}

void readCodes(const JsonReader& codes, int index, Legend& legend) {
    for (const JsonReader& item : oneOrMany(codes, kMaxClasses)) {
        const auto code = static_cast<int>(item.integer({kClassRange.low, kClassRange.high}));
        if (!legend.indexByCode.emplace(code, index).second)
            item.fail(fmt::format("code {} is given twice", code));
    }
}

Legend parseLegend(std::string_view text, const std::string& source, const fs::path& folder) {
    const JsonReader root = JsonReader::parse(text, source);
    root.allowOnly({"version", "name", "description", "nodata", "classes"});
    root.version(kLegendVersion);
    Legend legend{.source = source, .textHash = hashBytes(text)};
    for (const JsonReader& item : root.at("classes").items(1, kMaxClasses)) {
        legend.classes.push_back(readClass(item, folder));
        readCodes(item.at("code"), static_cast<int>(legend.classes.size()) - 1, legend);
    }
    if (const auto nodata = root.find("nodata")) readCodes(*nodata, Legend::kNoData, legend);
    return legend;
}

}  // namespace

int Legend::indexOf(float value) const {
    if (std::isnan(value)) return kNoData;
    const auto found = indexByCode.find(static_cast<int>(value));
    return found != indexByCode.end() && value == std::floor(value) ? found->second : kUnlisted;
}

std::vector<std::string> builtInLegendNames() {
    return embeddedStems("config/legends");
}

Legend loadLegend(const std::string& source, const fs::path& folder) {
    if (const auto text = findEmbedded(fmt::format("config/legends/{}.json", lowerCase(source)))) {
        Legend legend = parseLegend(*text, lowerCase(source), {});
        legend.builtIn = true;
        return legend;
    }
    const fs::path path = folder / source;
    std::error_code ignored;
    if (!path.has_extension() && !fs::exists(path, ignored)) {
        throw InputError(fmt::format("'{}' is no file or built-in legend; {}", source,
                                     suggestion(source, builtInLegendNames())));
    }
    return parseLegend(readFile(path, kMaxLegendBytes), path.string(), path.parent_path());
}

}  // namespace verdure
