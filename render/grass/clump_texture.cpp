#include "render/grass/clump_texture.hpp"

#include <fmt/core.h>

#include <mutex>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/grass/clump_plants.hpp"
#include "render/species/paint/picture_file.hpp"
#include "render/species/paint/spread_colour.hpp"

namespace verdure {
namespace {

struct ClumpKind {
    const char* name;
    void (*paint)(ClumpPainter&);
};

constexpr std::array<ClumpKind, 15> kKinds{{
    {"fine-grass", paintFineGrass},
    {"broad-grass", paintBroadGrass},
    {"seeding-grass", paintSeedingGrass},
    {"poppy", paintPoppies},
    {"daisy", paintDaisies},
    {"buttercup", paintButtercups},
    {"lupine", paintLupines},
    {"cornflower", paintCornflowers},
    {"clover", paintClover},
    {"sorrel", paintSorrel},
    {"bilberry", paintBilberry},
    {"tussock", paintTussock},
    {"dead-stems", paintDeadStems},
    {"dock", paintDock},
    {"sprouts", paintSprouts},
}};
/// Each kind is painted in several ways, so that a clump's cards can differ.
constexpr std::array kVariantSuffixes{"", "-2", "-3"};

/// `index` is among clumpTextureNames(). Each is painted once.
ClumpTexture generatedTexture(size_t index) {
    static std::array<std::pair<std::once_flag, ClumpTexture>, kKinds.size() * kVariantSuffixes.size()>
        painted;
    std::call_once(painted.at(index).first, [index] {
        ClumpPainter painter{.random = Random(hashOf(0xc1a9, index))};
        kKinds[index / kVariantSuffixes.size()].paint(painter);
        painted[index].second = painter.finish();
    });
    return painted[index].second;
}

void fillHiddenTexels(Image& albedo) {
    Grid<vec4> weighted(albedo.size());
    std::ranges::transform(albedo.values(), weighted.values().begin(), [](u8vec4 texel) {
        return static_cast<float>(texel.a) * vec4(linearFromSrgb(texel), 1);
    });
    spreadColour(weighted);
    for (size_t index = 0; index < albedo.values().size(); ++index) {
        const vec4 sum = weighted.values()[index];
        u8vec4& texel = albedo.values()[index];
        if (texel.a == 0) texel = encodeColour(vec3(sum) / std::max(sum.a, 1.0F), 0);
    }
}

ClumpTexture importedTexture(const std::filesystem::path& path) {
    Image albedo = resampled(decodePicture(readFile(path, kMaxTextureBytes), path.string()),
                             ivec2(kClumpTexels), PictureUse::Colour);
    fillHiddenTexels(albedo);
    return {std::move(albedo), Grid<uint8_t>(ivec2(kClumpTexels))};
}

}  // namespace

std::vector<std::string> clumpTextureNames() {
    std::vector<std::string> names;
    for (const ClumpKind& kind : kKinds) {
        for (const char* suffix : kVariantSuffixes) names.push_back(std::string(kind.name) + suffix);
    }
    return names;
}

ClumpTexture loadClumpTexture(const std::string& source, const std::filesystem::path& folder) {
    const std::vector<std::string> names = clumpTextureNames();
    if (const auto found = std::ranges::find(names, source); found != names.end()) {
        return generatedTexture(static_cast<size_t>(found - names.begin()));
    }
    if (std::filesystem::path(source).has_extension()) return importedTexture(folder / source);
    throw InputError(fmt::format("no texture is named '{}'; {}", excerpt(source), suggestion(source, names)));
}

}  // namespace verdure
