#include "render/grass/grass_layer.hpp"

#include <nlohmann/json.hpp>

#include "render/core/cache.hpp"
#include "render/core/embedded.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "render/species/paint/canvas.hpp"

namespace verdure {
namespace {

vec3 readColour(const JsonReader& array) {
    const std::vector<JsonReader> items = array.items(3, 3);
    return {items[0].number({0, 1}), items[1].number({0, 1}), items[2].number({0, 1})};
}

GrassLayer readLayer(const JsonReader& object) {
    object.allowOnly({"name", "habitat", "textures", "height_m", "spread_m", "spacing_m", "colour", "opacity",
                      "alpha_threshold", "drift_share", "drift_m", "blades"});
    GrassLayer layer;
    for (const JsonReader& item : object.at("textures").items(1, kClumpCards))
        layer.textures.push_back(item.text());
    layer.name = object.textOr("name", layer.textures.front());
    if (const auto habitat = object.find("habitat")) {
        layer.habitat = static_cast<Habitat>(habitat->choice({"grass", "flowers", "shade"}));
    }
    const auto read = [&](const char* key, Limits limits, float& value) {
        value = static_cast<float>(object.numberOr(key, limits, value));
    };
    read("height_m", {0.02, 3}, layer.heightMetres);
    read("spread_m", {0.02, 3}, layer.spreadMetres);
    read("spacing_m", {0.12, 20}, layer.spacingMetres);
    read("opacity", {0, 1}, layer.opacity);
    read("alpha_threshold", {0.01, 0.99}, layer.alphaThreshold);
    read("drift_share", {0.01, 1}, layer.driftShare);
    read("drift_m", {1, 1000}, layer.driftMetres);
    if (const auto colour = object.find("colour")) layer.colour = readColour(*colour);
    if (const auto blades = object.find("blades")) layer.blades = blades->boolean();
    return layer;
}

std::vector<GrassLayer> readLayers(const JsonReader& array) {
    std::vector<GrassLayer> layers;
    for (const JsonReader& item : array.items(0, kMaxGrassLayers)) layers.push_back(readLayer(item));
    return layers;
}

float unitOf(uint8_t value) {
    return static_cast<float>(value) / 255;
}

/// Sums over the texels that pass the alpha threshold.
struct Shown {
    double texels = 0;
    double foliage = 0;
    dvec3 ownColour{0};

    void add(const ClumpTexture& texture, float alphaThreshold) {
        for (size_t index = 0; index < texture.albedo.values().size(); ++index) {
            const u8vec4 texel = texture.albedo.values()[index];
            if (unitOf(texel.a) < alphaThreshold) continue;
            const float share = unitOf(texture.foliage.values()[index]);
            texels += 1;
            foliage += share;
            ownColour += (1 - share) * linearFromSrgb(texel);
        }
    }
};

/// Multiplies foliage by one gain and the rest by another, after which none of it is the meadow's.
void tint(ClumpTexture& texture, vec3 foliageGain, vec3 ownGain) {
    for (size_t index = 0; index < texture.albedo.values().size(); ++index) {
        u8vec4& texel = texture.albedo.values()[index];
        const vec3 gain = glm::mix(ownGain, foliageGain, unitOf(texture.foliage.values()[index]));
        texel = encodeColour(gain * linearFromSrgb(texel), unitOf(texel.a));
        texture.foliage.values()[index] = 0;
    }
}

ClumpTexture colouredTexture(const std::string& source, const GrassLayer& layer,
                             const std::filesystem::path& folder) {
    ClumpTexture texture = loadClumpTexture(source, folder);
    if (!layer.colour) return texture;
    vec3 ownGain(1);
    if (!isAmong(source, clumpTextureNames())) {
        Shown shown;
        shown.add(texture, layer.alphaThreshold);
        ownGain = *layer.colour * vec3(shown.texels / glm::max(shown.ownColour, 1e-6));
    }
    tint(texture, *layer.colour / kClumpFoliageGrey, ownGain);
    return texture;
}

uint64_t contentHashOf(const GrassLook& look) {
    uint64_t hash = 0;
    for (const ClumpTexture& texture : look.textures) {
        hash = hashBytes(
            {reinterpret_cast<const char*>(texture.albedo.values().data()), texture.albedo.bytes()}, hash);
        hash = hashBytes(
            {reinterpret_cast<const char*>(texture.foliage.values().data()), texture.foliage.bytes()}, hash);
    }
    return hash;
}

GrassLook makeLook(const GrassLayer& layer, const std::filesystem::path& folder) {
    GrassLook look{};
    for (const std::string& source : layer.textures)
        look.textures.push_back(colouredTexture(source, layer, folder));
    Shown shown;
    for (size_t card = 0; card < kClumpCards; ++card) {
        shown.add(look.textures[card % look.textures.size()], layer.alphaThreshold);
    }
    look.coverage = static_cast<float>(shown.texels / (kClumpCards * square(kClumpTexels)));
    look.turfShare = static_cast<float>(shown.foliage / std::max(shown.texels, 1.0));
    look.ownColour = shown.ownColour / std::max(shown.texels, 1.0);
    look.contentHash = contentHashOf(look);
    return look;
}

}  // namespace

std::vector<GrassLayer> readGrassLayers(const JsonReader& array) {
    if (!array.json().is_string()) return readLayers(array);
    const std::vector<std::string> names = embeddedStems("config/grass");
    return builtInGrassLayers(names[array.choice(names)]);
}

// A file that is an object changes some layers of another. They keep their names, which tables of clumps
// hold.
std::vector<GrassLayer> builtInGrassLayers(const std::string& name) {
    const JsonReader file = embeddedJson("config/grass/" + name + ".json");
    if (file.json().is_array()) return readLayers(file);
    nlohmann::json layers = embeddedJson("config/grass/" + file.at("extends").text() + ".json").json();
    for (nlohmann::json& layer : layers)
        layer.update(
            file.at("layers").json().value(layer.at("name").get<std::string>(), nlohmann::json::object()));
    return readLayers(JsonReader::parse(layers.dump(), name));
}

std::shared_ptr<const GrassLook> loadGrassLook(const GrassLayer& layer, const std::filesystem::path& folder) {
    static Cache<uint64_t, GrassLook> cache("grass_looks");
    const auto isBuiltIn = [](const std::string& source) { return isAmong(source, clumpTextureNames()); };
    if (!std::ranges::all_of(layer.textures, isBuiltIn))
        return std::make_shared<GrassLook>(makeLook(layer, folder));
    uint64_t key = hashValues(0, layer.colour.value_or(vec3(-1)), layer.alphaThreshold);
    for (const std::string& name : layer.textures) key = hashBytes(name, key);
    return cache.get(key, [&] { return makeLook(layer, folder); });
}

}  // namespace verdure
