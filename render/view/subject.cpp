#include "render/view/subject.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/portrait.hpp"
#include "render/view/resolve.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

bool isPlant(const std::string& input) {
    if (isAmong(input, builtInSceneNames())) return false;
    if (isAmong(lowerCase(input), builtInSpeciesNames()) || isModelFile(input)) return true;
    std::error_code ignored;
    if (fs::path(input).has_extension() || fs::exists(input, ignored))
        return kindOfJsonFile(input) == JsonFileKind::Species;
    std::vector<std::string> known = builtInSceneNames();
    for (const std::string& name : builtInSpeciesNames()) known.push_back(name);
    throw InputError(
        fmt::format("'{}' is no file, built-in scene or species; {}", input, suggestion(input, known)));
}

}  // namespace

Subject subjectOf(const std::shared_ptr<const Scene>& scene) {
    return {scene->id, scene, [scene](const Request& request) { return resolveView(*scene, request); }};
}

Subject subjectNamed(const std::string& input) {
    if (!isPlant(input)) return subjectOf(withSavedEdits(openSceneNamed(input)));
    const auto portrait = std::make_shared<const Portrait>(input);
    return {fs::path(input).stem(), {portrait, &portrait->scene()}, [portrait](const Request& request) {
                return portrait->view(request);
            }};
}

std::vector<std::string> savedViewsOf(const std::string& input) {
    if (isPlant(input)) return {};
    const std::optional<SceneFile> builtIn = builtInSceneFile(input);
    return keysOf(builtIn ? builtIn->views : readSceneFile(input).views);
}

}  // namespace verdure
