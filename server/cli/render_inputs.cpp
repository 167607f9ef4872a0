#include "server/cli/render_inputs.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include <nlohmann/json.hpp>
#include <sstream>
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/text.hpp"
#include "render/geo/raster/raster_file.hpp"
#include "render/scene/edits/edit_file.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"
#include "render/view/subject.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

fs::path folderOf(const std::string& input) {
    return fs::absolute(input).lexically_normal().parent_path();
}

bool isJson(const fs::path& path) {
    return path.extension() == ".json" && !path.filename().string().starts_with('.');
}

/// Whether it is plainly a legend, some edits or GeoJSON, and so is not a scene with a mistake in it.
bool isKnownPart(const std::string& input) {
    const JsonReader root = JsonReader::parse(readFile(input, kMaxSceneFileBytes), input);
    const nlohmann::json& json = root.json();
    if (!json.is_object() || json.contains("op") || json.contains("edits") || json.contains("type"))
        return true;
    const auto isOfScene = [](const std::string& key) {
        return key != "version" && isAmong(key, sceneFileKeys());
    };
    return json.contains("classes") && std::ranges::none_of(root.keys(), isOfScene);
}

/// A broken file counts as a scene, so that drawing it says what is wrong.
JsonFileKind kindOf(const std::string& input) {
    if (input.ends_with(kEditFileSuffix)) return JsonFileKind::Other;
    std::error_code error;
    if (fs::file_size(input, error) > kMaxSceneFileBytes && !error) return JsonFileKind::Other;
    try {
        const JsonFileKind kind = kindOfJsonFile(input);
        return kind == JsonFileKind::Other && !isKnownPart(input) ? JsonFileKind::Scene : kind;
    } catch (const InputError&) {
        return JsonFileKind::Scene;
    }
}

/// The folders that hold a scene, and of which every JSON file is an input.
std::set<fs::path> wholeFoldersOfScenes(const std::map<std::string, JsonFileKind>& kinds) {
    std::set<fs::path> given;
    std::set<fs::path> folders;
    for (const auto& [input, kind] : kinds) {
        given.insert(folderOf(input) / fs::path(input).filename());
        if (kind == JsonFileKind::Scene) folders.insert(folderOf(input));
    }
    std::erase_if(folders, [&](const fs::path& folder) {
        std::error_code ignored;
        return std::ranges::any_of(fs::directory_iterator(folder, ignored), [&](const fs::path& file) {
            return isJson(file) && !given.contains(file);
        });
    });
    return folders;
}

/// A broken input cannot say what it reads, so each of its quoted texts that names a file is taken for one.
void noteFilesNamedIn(const fs::path& input) {
    noteInputFile(input);
    std::error_code ignored;
    if (!isJson(input) || fs::file_size(input, ignored) > kMaxSceneFileBytes) return;
    std::istringstream texts(readFile(input, kMaxSceneFileBytes));
    for (std::string text; std::getline(texts, text, '"');) {
        const fs::path named = input.parent_path() / text;
        if (text.empty() || !fs::exists(named, ignored)) continue;
        noteInputFile(named);
        try {
            const RasterFile withSources(named, kElevationRange);
        } catch (const InputError&) {
            continue;  // It is no raster.
        }
    }
}

}  // namespace

RenderOptions withoutSceneParts(RenderOptions options) {
    std::map<std::string, JsonFileKind> kinds;
    for (const std::string& input : options.inputs) {
        if (options.inputs.size() > 1 && isJson(input)) kinds[input] = kindOf(input);
    }
    const std::set<fs::path> matched = wholeFoldersOfScenes(kinds);
    // A species that was picked by name, or that lies among other species, is there for its portrait.
    const auto isPart = [&](const std::string& input) {
        const auto kind = kinds.find(input);
        if (kind == kinds.end() || kind->second == JsonFileKind::Scene) return false;
        return kind->second == JsonFileKind::Other || matched.contains(folderOf(input));
    };
    if (std::ranges::all_of(options.inputs, isPart)) return options;
    for (const std::string& input : options.inputs) {
        if (!isPart(input)) continue;
        noteInputFile(input);
        fmt::print(stderr, "Passed over {}, which is no scene\n", input);
    }
    std::erase_if(options.inputs, isPart);
    return options;
}

void expectNoneIsRead(const RenderOptions& options, std::vector<fs::path> outputs) {
    outputs.emplace_back(options.contactSheet);
    std::erase(outputs, fs::path());
    std::error_code ignored;
    const auto exists = [&](const fs::path& output) { return fs::exists(output, ignored); };
    if (options.inputs.size() < 2) return;
    // Learning what the inputs read means opening each twice. A new file can harm only a scene, by landing in
    // its folder of tiles.
    const bool replaces = std::ranges::any_of(outputs, exists);
    for (const std::string& file : options.edits.files) noteInputFile(file);
    for (const std::string& input : options.inputs) {
        if (isPlaceName(input) || (!replaces && !isJson(input))) continue;
        try {
            options.edits.appliedTo(subjectNamed(input).scene, "");
        } catch (const InputError&) {
            noteFilesNamedIn(input);  // The fault is reported in its turn.
        }
    }
    for (const fs::path& output : outputs) expectNoInput(output);
}

}  // namespace verdure::cli
