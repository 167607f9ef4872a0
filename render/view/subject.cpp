#include "render/view/subject.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"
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

Subject subjectOf(const std::shared_ptr<const Scene>& scene) {
    return {scene->id, scene, resolveView};
}

Subject subjectOf(const std::shared_ptr<const Portrait>& portrait, const std::string& stem) {
    const auto view = [portrait](const Scene&, const Request& request, const RequestLimits& limits) {
        return portrait->view(request, limits);
    };
    return {stem, {portrait, &portrait->scene()}, view, /*grows=*/false};
}

Subject subjectNamed(const std::string& input) {
    if (isPlant(input)) return subjectOf(std::make_shared<const Portrait>(input), fs::path(input).stem());
    return subjectOf(withSavedEdits(openSceneNamed(input)));
}

std::vector<std::string> savedViewsOf(const std::string& input) {
    if (isPlant(input)) return {};
    return keysOf(sceneFileNamed(input).views);
}

}  // namespace verdure
