#include "server/tiles/tileset.hpp"

#include <fmt/core.h>

#include <set>

#include "render/core/build.hpp"
#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/output/frame_format.hpp"
#include "render/request/overlay.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure::tiles {
namespace {

constexpr const char* kRecipeKey = "verdure";
constexpr int kRecipeVersion = 1;

/// All that a tile's bytes depend on, but its address and the device.
OrderedJson recipeOf(const Tileset& tileset) {
    OrderedJson recipe{{"version", kRecipeVersion},
                       {"program", VERDURE_VERSION},
                       {"build", fmt::format("{:016x}", buildHash())},
                       {"revision", fmt::format("{:016x}", editedRevision(tileset.scene))},
                       {"format", tileset.extension},
                       {"scale", tileset.scale}};
    recipe.update(requestJson(overlay(tileset.scene.file.defaults, tileset.request)));
    return recipe;
}

std::string valueText(const nlohmann::json& recipe, const std::string& key) {
    if (!recipe.contains(key)) return "not given";
    return excerpt(recipe[key].is_string() ? recipe[key].get<std::string>() : recipe[key].dump());
}

void checkSameRecipe(const nlohmann::json& ours, const Metadata& held, const std::string& storeName) {
    const auto found = held.find(kRecipeKey);
    if (found == held.end())
        throw InputError(storeName + ": it holds another program's data; choose another output");
    const JsonReader theirs =
        JsonReader::parse(found->second, fmt::format("{}: metadata '{}'", storeName, kRecipeKey));
    theirs.version(kRecipeVersion);

    std::string differences;
    std::set<std::string> keys;
    for (const nlohmann::json& change : nlohmann::json::diff(theirs.json(), ours)) {
        const std::string path = change["path"];
        const std::string key = path.substr(1, path.find('/', 1) - 1);
        if (!keys.insert(key).second) continue;
        differences += fmt::format("{} is {} there and {} now; ", excerpt(key), valueText(theirs.json(), key),
                                   valueText(ours, key));
    }
    if (differences.empty()) return;
    const char* reason = keys.contains("revision") ? ", since the scene has changed" : "";
    if (keys.contains("build")) reason = ", since another build of Verdure drew them";
    throw InputError(
        fmt::format("{}: its tiles would not match the new ones{}: {}delete it, or choose another output",
                    storeName, reason, differences));
}

Argument entryOf(const Metadata& held, const std::string& name, const std::string& storeName) {
    const auto found = held.find(name);
    return {fmt::format("{}: metadata '{}'", storeName, name), found == held.end() ? "" : found->second};
}

}  // namespace

Metadata metadataAfterAdding(const Tileset& tileset, const TileStore& store, const std::string& storeName) {
    const OrderedJson recipe = recipeOf(tileset);
    Box2 bounds = tileset.area.bounds();
    Interval zooms = tileset.zooms;
    Metadata held;
    if (!store.isNew()) {
        held = store.metadata();
        checkSameRecipe(nlohmann::json(recipe), held, storeName);
        const std::vector<double> edges =
            entryOf(held, "bounds", storeName).numbers(4, 4, "west,south,east,north");
        bounds.add({edges[0], edges[1]});
        bounds.add({edges[2], edges[3]});
        zooms.first =
            std::min<int>(zooms.first, entryOf(held, "minzoom", storeName).integer({0, kMaxTileZoom}));
        zooms.last =
            std::max<int>(zooms.last, entryOf(held, "maxzoom", storeName).integer({0, kMaxTileZoom}));
    }
    const dvec2 centre = tileset.area.centre();
    const int centreZoom = std::clamp(tileset.area.fittingZoom(), tileset.zooms.first, tileset.zooms.last);
    Metadata metadata{
        {"bounds", fmt::format("{},{},{},{}", bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y)},
        {"minzoom", std::to_string(zooms.first)},
        {"maxzoom", std::to_string(zooms.last)}};
    metadata.merge(held);  // A user may have renamed it, or added to it.
    metadata.insert({{"name", tileset.scene.id},
                     {"format", tileset.extension},
                     {"type", "overlay"},
                     {"center", fmt::format("{},{},{}", centre.x, centre.y, centreZoom)},
                     {"attribution", attributionHtml(tileset.scene)},
                     {kRecipeKey, jsonLine(recipe)}});
    return metadata;
}

std::string tileExtension(const Argument& format) {
    const std::optional<FrameFormat> named = frameFormatNamed(format.text);
    if (!named || named > FrameFormat::Webp) format.failExpecting("png, jpg or webp");
    return named == FrameFormat::Jpeg ? "jpg" : lowerCase(format.text);
}

std::string attributionHtml(const Scene& scene) {
    return markupEscaped(scene.file.attribution);
}

std::string markupEscaped(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '&') {
            escaped += "&amp;";  // By name, for clients that take a URL out of XML with no parser.
        } else if (std::string_view("<>\"'").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;  // XML has no control codes.
        }
    }
    return escaped;
}

}  // namespace verdure::tiles
