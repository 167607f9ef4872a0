#include "render/scene/edits/edit_file.hpp"

#include <fmt/format.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {
namespace {

constexpr int kVersion = 1;
constexpr size_t kMaxBytes = 256 << 20;

std::vector<NumberedEdit> editsIn(const JsonReader& root) {
    root.allowOnly({"version", "origin", "next_id", "edits"});
    root.version(kVersion);
    const auto highest = static_cast<double>(root.at("next_id").integer({1, kMaxEditNumber}) - 1);
    std::vector<NumberedEdit> edits;
    for (const JsonReader& edit : root.at("edits").items(0, kMaxEditNumber)) {
        const double lowest = edits.empty() ? 1 : edits.back().number + 1;
        edits.push_back({static_cast<uint32_t>(edit.at("id").integer({lowest, highest})), edit});
    }
    return edits;
}

std::optional<dvec2> originIn(const JsonReader& root) {
    const std::optional<JsonReader> origin = root.find("origin");
    if (!origin) return std::nullopt;
    const std::vector<JsonReader> numbers = origin->items(2, 2);
    return dvec2(numbers[0].number({-1e12, 1e12}), numbers[1].number({-1e12, 1e12}));
}

/// With no CRS, the edits' coordinates count from the origin, so any other would put them on other trees.
void checkOrigin(const Scene& scene, const EditFile& file) {
    if (hasOwnCrs(scene) || file.edits.empty() || !file.origin || file.origin == scene.origin) return;
    throw InputError(
        fmt::format("{}: key 'origin': these edits were made with the data's {},{} as the scene's origin, "
                    "which it no longer "
                    "is; restore the data or the scene's 'origin', or move this file away",
                    editFileOf(scene).string(), file.origin->x, file.origin->y));
}

}  // namespace

EditFile EditFile::read(const std::filesystem::path& path) {
    noteInputFile(path);
    std::error_code ignored;
    if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return {};
    const JsonReader root = JsonReader::parse(readFile(path, kMaxBytes), path.string());
    editsIn(root);
    return {root.json().at("next_id"), root.json().at("edits"), originIn(root)};
}

/// An edit a line, for version control.
std::string EditFile::text() const {
    std::vector<std::string> lines;
    for (const nlohmann::json& edit : edits) lines.push_back("\n    " + edit.dump());
    const std::string place = origin ? fmt::format("  \"origin\": [{}, {}],\n", origin->x, origin->y) : "";
    return fmt::format("{{\n  \"version\": {},\n{}  \"next_id\": {},\n  \"edits\": [{}\n  ]\n}}\n", kVersion,
                       place, nextId, fmt::join(lines, ","));
}

std::filesystem::path editFileOf(const SceneFile& file) {
    if (file.path.empty()) return {};
    return std::filesystem::path(file.path).replace_extension(kEditFileSuffix);
}

std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene, const EditFile& file) {
    checkOrigin(*scene, file);
    return withEdits(
        scene,
        NumberedEdits{editsIn(JsonReader::parse(file.text(), editFileOf(*scene).string())), file.nextId});
}

}  // namespace verdure
