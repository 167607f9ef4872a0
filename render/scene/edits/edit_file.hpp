// The edits that are saved beside a scene file. See docs/edits.md.
#pragma once

#include <nlohmann/json.hpp>

#include "render/scene/edits/edit_reader.hpp"

namespace verdure {

constexpr std::string_view kEditFileSuffix = ".edits.json";

struct EditFile {
    uint32_t nextId = 1;                             ///< An id is never used again, even after an undo.
    nlohmann::json edits = nlohmann::json::array();  ///< Each has its "id".
    /// The scene's origin when they were saved, on which their coordinates may depend.
    std::optional<dvec2> origin;

    /// A file that does not exist has no edits. Throws InputError, naming the file.
    static EditFile read(const std::filesystem::path& path);
    std::string text() const;
};

/// Empty for a scene that has no file.
std::filesystem::path editFileOf(const SceneFile& file);
inline std::filesystem::path editFileOf(const Scene& scene) {
    return editFileOf(scene.file);
}

/// Throws InputError, naming the file and the key, for an edit that the scene cannot take.
std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene, const EditFile& file);
/// With those in its own file.
inline std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene) {
    return withSavedEdits(scene, EditFile::read(editFileOf(*scene)));
}

}  // namespace verdure
