#include "render/scene/edits/edit_file.hpp"

#include <fmt/format.h>

#include "render/core/files.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {
namespace {

constexpr int kVersion = 1;
constexpr size_t kMaxBytes = 256 << 20;

std::vector<NumberedEdit> editsIn(const JsonReader& root) {
    root.allowOnly({"version", "next_id", "edits"});
    root.version(kVersion);
    const auto highest = static_cast<double>(root.at("next_id").integer({1, kMaxEditNumber}) - 1);
    std::vector<NumberedEdit> edits;
    for (const JsonReader& edit : root.at("edits").items(0, kMaxEditNumber)) {
        const double lowest = edits.empty() ? 1 : edits.back().number + 1;
        edits.push_back({static_cast<uint32_t>(edit.at("id").integer({lowest, highest})), edit});
    }
    return edits;
}

}  // namespace

EditFile EditFile::read(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found) return {};
    const JsonReader root = JsonReader::parse(readFile(path, kMaxBytes), path.string());
    editsIn(root);
    return {root.json().at("next_id"), root.json().at("edits")};
}

/// An edit a line, for version control.
std::string EditFile::text() const {
    std::vector<std::string> lines;
    for (const nlohmann::json& edit : edits) lines.push_back("\n    " + edit.dump());
    return fmt::format("{{\n  \"version\": {},\n  \"next_id\": {},\n  \"edits\": [{}\n  ]\n}}\n", kVersion,
                       nextId, fmt::join(lines, ","));
}

std::filesystem::path editFileOf(const Scene& scene) {
    if (scene.file.path.empty()) return {};
    return std::filesystem::path(scene.file.path).replace_extension(kEditFileSuffix);
}

std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene, const EditFile& file) {
    return withEdits(
        scene,
        NumberedEdits{editsIn(JsonReader::parse(file.text(), editFileOf(*scene).string())), file.nextId});
}

}  // namespace verdure
