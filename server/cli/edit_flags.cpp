#include "server/cli/edit_flags.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/edits/harvest_plan.hpp"

namespace verdure::cli {
namespace {

constexpr size_t kMaxBytes = 64 << 20;
constexpr size_t kMaxEdits = RequestLimits{}.edits;

/// GeoJSON may end with .json too, and has a `type`, which edits never have.
bool holdsJsonEdits(const std::string& file) {
    return lowerCase(std::filesystem::path(file).extension().string()) == ".json" &&
           !JsonReader::parse(readFile(file, kMaxBytes), file).json().contains("type");
}

/// A saved file, or the answer of GET /edits, holds its list under a key.
std::vector<JsonReader> editsInFile(const std::string& file, const Scene& scene) {
    const JsonReader root = JsonReader::parse(readFile(file, kMaxBytes), file);
    if (!root.json().contains("edits")) return listedEdits(root, kMaxEdits);
    checkOriginOfEdits(scene, root);
    return listedEdits(root.at("edits"), kMaxEdits);
}

nlohmann::json editOfOp(const std::string& op) {
    return op.starts_with('{') ? JsonReader::parse(op, "--op").json() : nlohmann::json{{"op", lowerCase(op)}};
}

}  // namespace

std::shared_ptr<const Scene> EditFlags::appliedTo(const std::shared_ptr<const Scene>& scene,
                                                  const std::string& crs) const {
    const size_t plans = files.size() - std::ranges::count_if(files, holdsJsonEdits);
    if (plans == 0 && !ops.empty())
        throw InputError(
            "--op says what to do with the polygons or lines of --edits FILE, and there are none");
    if (ops.size() > 1 && ops.size() != plans)
        throw InputError(
            fmt::format("--op is given {} times for {} files of features; give it once, or once for each",
                        ops.size(), plans));
    std::shared_ptr<const Scene> edited = scene;
    for (size_t plan = 0; const std::string& file : files) {
        if (holdsJsonEdits(file)) {
            edited = withUnsavedEdits(edited, editsInFile(file, *scene), crs);
        } else {
            const nlohmann::json usual =
                ops.empty() ? nlohmann::json::object() : editOfOp(ops[plan++ % ops.size()]);
            edited = withUnsavedEdits(edited, readHarvestPlan(file, usual, *scene, kMaxEdits), "");
        }
    }
    return edited;
}

}  // namespace verdure::cli
