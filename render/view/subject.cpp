#include "render/view/subject.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/portrait.hpp"
#include "render/view/resolve.hpp"

namespace verdure {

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

bool Subject::isPortrait() const {
    return stage == posePortrait;
}

Subject subjectOf(const std::shared_ptr<const Scene>& scene) {
    const auto stage = [](const std::shared_ptr<const Scene>& edited, const Request& request) {
        refusePortraitParameters(request);
        return sceneInYearOf(edited, request);
    };
    return {scene->id, scene, stage, resolveView};
}

Subject subjectOfPortrait(const std::shared_ptr<const Scene>& portrait, const std::string& stem) {
    return {stem, portrait, posePortrait, portraitView};
}

Subject subjectNamed(const std::string& input) {
    if (isPlant(input)) return subjectOfPortrait(openPortrait(loadSpecies(input)), fs::path(input).stem());
    return subjectOf(withSavedEdits(openSceneNamed(input)));
}

std::vector<std::string> savedViewsOf(const std::string& input) {
    if (isPlant(input)) return {};
    return keysOf(sceneFileNamed(input).views);
}

}  // namespace verdure
