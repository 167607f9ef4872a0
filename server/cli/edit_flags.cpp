#include "server/cli/edit_flags.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/polygon_file.hpp"
#include "render/scene/edits/edit_file.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxBytes = 64 << 20;
constexpr size_t kMaxEdits = RequestLimits{}.edits;

/// A saved file, or the answer of GET /edits, holds its list under a key.
std::string editsInFile(const std::string& file, const Scene& scene) {
    std::string text = readFile(file, kMaxBytes);
    const JsonReader root = JsonReader::parse(text, file);
    if (!root.json().contains("edits")) return text;
    checkOriginOfEdits(scene, root);
    return root.at("edits").json().dump();
}

std::string editsOfPolygons(const EditFlags& flags, const Scene& scene) {
    const nlohmann::json stroke = flags.op.starts_with('{') ? JsonReader::parse(flags.op, "--op").json()
                                                            : nlohmann::json{{"op", flags.op}};
    nlohmann::json edits = nlohmann::json::array();
    for (const std::string& geometry : polygonsAsGeoJson(flags.file, scene.crs, kMaxEdits)) {
        edits.push_back(stroke);
        if (stroke.contains("id") && stroke["id"].is_number_unsigned())
            edits.back()["id"] = stroke["id"].get<uint64_t>() + edits.size() - 1;
        edits.back()["geometry"] = JsonReader::parse(geometry, flags.file).json();
    }
    return edits.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::shared_ptr<const Scene> EditFlags::appliedTo(const std::shared_ptr<const Scene>& scene,
                                                  const std::string& crs) const {
    if (file.empty() && op.empty()) return scene;
    if (file.empty())
        throw InputError("--op says what to do with the polygons of --edits FILE, and there is none");
    if (op.empty() && lowerCase(std::filesystem::path(file).extension().string()) != ".json")
        throw InputError(fmt::format(
            "{}: edits are a .json file; for polygons, say what to do with --op, such as --op clear", file));
    if (op.empty()) return withEdits(scene, Argument{file, editsInFile(file, *scene)}, kMaxEdits, crs);
    return withEdits(scene, Argument{file, editsOfPolygons(*this, *scene)}, kMaxEdits);
}

}  // namespace verdure::cli
