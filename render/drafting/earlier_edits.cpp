#include "render/drafting/earlier_edits.hpp"

#include <set>

#include "render/core/error.hpp"
#include "render/core/upload_paths.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// The files that say where things are.
std::set<fs::path> dataFilesOf(const SceneFile& file) {
    std::set<fs::path> files;
    std::error_code ignored;
    const auto add = [&](const fs::path& name) {
        const fs::path path = fs::weakly_canonical(file.folder / name, ignored);
        // Each upload of the same files lies in a new folder.
        const std::optional<fs::path> upload = uploadFolderOf(path);
        files.insert(upload ? path.lexically_relative(*upload) : path);
    };
    const auto addLayer = [&](const auto& layer) {
        if (layer) add(layer->file);
    };
    addLayer(std::get_if<RasterElevation>(&file.elevation));
    addLayer(std::get_if<RasterCover>(&file.forest.cover));
    addLayer(file.landCover);
    addLayer(file.imagery);
    addLayer(file.grassMap);
    addLayer(file.inventory.trees);
    addLayer(file.inventory.stands);
    addLayer(file.inventory.canopyHeight);
    if (file.clumpFile) add(*file.clumpFile);
    return files;
}

/// Any two plots with no CRS have the same coordinates, so only their files tell them apart.
bool shareData(const SceneFile& first, const SceneFile& second) {
    const std::set<fs::path> ofFirst = dataFilesOf(first);
    const std::set<fs::path> ofSecond = dataFilesOf(second);
    return ofFirst == ofSecond ||
           std::ranges::any_of(ofFirst, [&](const fs::path& file) { return ofSecond.contains(file); });
}

}  // namespace

EarlierEdits::EarlierEdits(const SceneFile& file) {
    try {
        edits_ = readEditFileHead(editFileOf(file));
    } catch (const InputError& error) {
        readingError_ = error.what();
    }
    if (!edits_.hasEdits) return;
    try {
        before_ = openScene("", readSceneFile(file.path));
    } catch (const InputError&) {
        return;  // Its data may have moved, which is one reason to write it anew.
    }
    if (!edits_.origin) edits_.origin = before_->origin;
}

bool EarlierEdits::areOfThePlaceOf(const Scene& scene) const {
    if (!before_) return hasOwnCrs(scene);
    if (hasOwnCrs(*before_) || hasOwnCrs(scene)) return before_->crs.name() == scene.crs.name();
    return shareData(before_->file, scene.file);
}

std::optional<dvec2> EarlierEdits::originFor(const Scene& scene) const {
    return edits_.hasEdits && areOfThePlaceOf(scene) ? edits_.origin : std::nullopt;
}

std::string EarlierEdits::objectionTo(const std::shared_ptr<const Scene>& scene) const {
    if (!edits_.hasEdits) return readingError_;
    if (!areOfThePlaceOf(*scene))
        return before_ ? "they were made on other data" : "nothing says which data they were made on";
    if (edits_.namesCrs && before_ && !hasOwnCrs(*scene) &&
        before_->file.locationLonLat != scene->file.locationLonLat)
        return "they are fixed on the Earth, and the scene's location has moved";
    if (!hasOwnCrs(*scene) && edits_.origin && edits_.origin != scene->origin)
        return "their origin is too far from the data";
    try {
        withSavedEdits(scene);
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

}  // namespace verdure
