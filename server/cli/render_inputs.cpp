#include "server/cli/render_inputs.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "render/core/error.hpp"
#include "render/core/input_files.hpp"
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

/// A broken file counts as a scene, so that drawing it says what is wrong.
JsonFileKind kindOf(const std::string& input) {
    if (input.ends_with(kEditFileSuffix)) return JsonFileKind::Other;
    std::error_code error;
    if (fs::file_size(input, error) > kMaxSceneFileBytes && !error) return JsonFileKind::Other;
    try {
        return kindOfJsonFile(input);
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
    // Learning what the inputs read means opening each twice, which a first run can do without.
    if (options.inputs.size() < 2 || std::ranges::none_of(outputs, exists)) return;
    noteInputFile(options.edits.file);
    for (const std::string& input : options.inputs) {
        try {
            options.edits.appliedTo(subjectNamed(input).scene, "");
        } catch (const InputError&) {
            noteInputFile(input);  // The fault is reported in its turn.
        }
    }
    for (const fs::path& output : outputs) expectNoInput(output);
}

}  // namespace verdure::cli
