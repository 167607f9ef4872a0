#include "render/scene/edits/edit_file.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {
namespace {

constexpr int kVersion = 1;
constexpr size_t kMaxBytes = 256 << 20;

std::optional<dvec2> originIn(const JsonReader& root) {
    const std::optional<JsonReader> origin = root.find("origin");
    if (!origin) return std::nullopt;
    return origin->pair({-1e12, 1e12});
}

/// The text of a file in which each edit that has been read before is replaced by its id.
struct Abridged {
    std::string text;
    std::set<uint32_t> ids;
};

Abridged abridge(std::string_view text, const SavedEdits& earlier) {
    std::unordered_map<std::string_view, uint32_t> known;
    for (const auto& [id, line] : earlier.file->lines) {
        if (!editsNumbered(*earlier.scene, id).empty()) known.emplace(*line, id);
    }
    Abridged abridged;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        const size_t first = std::min(line.find_first_not_of(' '), line.size());
        const size_t end = std::max(line.rfind('}') + 1, first);
        const auto found = known.find(line.substr(first, end - first));
        const bool isKnown = found != known.end() && abridged.ids.insert(found->second).second;
        abridged.text += isKnown ? fmt::format("{}{}", found->second, line.substr(end)) : line;
    }
    return abridged;
}

/// Empty if one of the `abridged` ids is not an item of the list, so that its line was something else.
std::optional<SavedEdits> applyJson(const std::shared_ptr<const Scene>& unedited, const JsonReader& root,
                                    std::set<uint32_t> abridged, const SavedEdits& earlier) {
    root.allowOnly({"version", "origin", "next_id", "edits"});
    root.version(kVersion);
    EditFile file{static_cast<uint32_t>(root.at("next_id").integer({1, kMaxEditNumber}))};
    NumberedEdits edits{.areSaved = true};
    for (const JsonReader& edit : root.at("edits").items(0, kMaxEditNumber)) {
        const bool isKnown =
            edit.json().is_number_unsigned() && abridged.erase(edit.json().get<uint32_t>()) > 0;
        const Limits ids{edits.all.empty() ? 1.0 : edits.all.back().number + 1, file.nextId - 1.0};
        const auto id = static_cast<uint32_t>((isKnown ? edit : edit.at("id")).integer(ids));
        edits.all.push_back({id, edit});
        if (isKnown) edits.all.back().known = editsNumbered(*earlier.scene, id);
        file.lines[id] =
            isKnown ? earlier.file->lines.at(id) : std::make_shared<const std::string>(edit.json().dump());
    }
    if (!abridged.empty()) return std::nullopt;
    file.origin = originIn(root);
    if (!file.lines.empty()) checkOriginOfEdits(*unedited, root);
    return SavedEdits{withEdits(unedited, edits), std::make_shared<const EditFile>(std::move(file))};
}

}  // namespace

/// An edit a line, for version control.
std::string EditFile::text() const {
    const std::string place = origin ? fmt::format("  \"origin\": [{}, {}],\n", origin->x, origin->y) : "";
    std::string text =
        fmt::format("{{\n  \"version\": {},\n{}  \"next_id\": {},\n  \"edits\": [", kVersion, place, nextId);
    for (const auto& [id, line] : lines)
        text.append(id == lines.begin()->first ? "\n    " : ",\n    ").append(*line);
    text += "\n  ]\n}\n";
    return text;
}

void checkOriginOfEdits(const Scene& scene, const JsonReader& file) {
    const std::optional<dvec2> origin = originIn(file);
    if (hasOwnCrs(scene) || !origin || origin == scene.origin) return;
    file.at("origin").fail(
        fmt::format("these edits were made with the data's {},{} as the scene's origin, which it no longer "
                    "is; restore the data or the scene's 'origin', or move this file away",
                    origin->x, origin->y));
}

std::filesystem::path editFileOf(const SceneFile& file) {
    if (file.path.empty()) return {};
    return std::filesystem::path(file.path).replace_extension(kEditFileSuffix);
}

std::string readEditFile(const std::filesystem::path& path) {
    noteInputFile(path);
    std::error_code ignored;
    const bool isMissing =
        std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
    return isMissing ? EditFile().text() : readFile(path, kMaxBytes);
}

EditFileHead readEditFileHead(const std::filesystem::path& path) {
    const JsonReader root = JsonReader::parse(readEditFile(path), path.string());
    root.version(kVersion);
    const std::vector<JsonReader> edits = root.at("edits").items(0, kMaxEditNumber);
    const auto namesCrs = [](const JsonReader& edit) { return edit.json().contains("crs"); };
    return {!edits.empty(), std::ranges::any_of(edits, namesCrs), originIn(root)};
}

SavedEdits applyEditFile(const std::shared_ptr<const Scene>& unedited, std::string_view text,
                         const std::string& source, const SavedEdits& earlier) {
    if (text.size() > kMaxBytes)
        throw InputError(fmt::format("{}: it is over the limit of {} bytes", source, kMaxBytes));
    if (earlier.file) {
        Abridged abridged = abridge(text, earlier);
        const JsonReader root = JsonReader::parse(abridged.text, source);
        if (auto applied = applyJson(unedited, root, std::move(abridged.ids), earlier))
            return *std::move(applied);
    }
    return applyJson(unedited, JsonReader::parse(text, source), {}, {}).value();
}

std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene) {
    const std::filesystem::path path = editFileOf(*scene);
    return applyEditFile(scene, readEditFile(path), path).scene;
}

}  // namespace verdure
