// The edits that are saved beside a scene file. See docs/edits.md.
#pragma once

#include "render/scene/edits/edit_reader.hpp"

namespace verdure {

constexpr std::string_view kEditFileSuffix = ".edits.json";

struct EditFile {
    uint32_t nextId = 1;  ///< An id is never used again, even after an undo.
    /// Each edit by its id, as one line of JSON. Copies of the file share the lines.
    std::map<uint32_t, std::shared_ptr<const std::string>> lines;
    /// The scene's origin when they were saved, on which their coordinates may depend.
    std::optional<dvec2> origin;

    std::string text() const;
};

/// A scene with the edits of a file, and that file.
struct SavedEdits {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const EditFile> file;
};

/// Empty for a scene that has no file.
std::filesystem::path editFileOf(const SceneFile& file);
inline std::filesystem::path editFileOf(const Scene& scene) {
    return editFileOf(scene.file);
}

/// A file that does not exist gives the text of one with no edits. Throws InputError, naming the file.
std::string readEditFile(const std::filesystem::path& path);

/// What an edit file says without its scene.
struct EditFileHead {
    bool hasEdits = false;
    bool namesCrs = false;  ///< Whether some edit is in coordinates other than the scene's.
    std::optional<dvec2> origin;
};
EditFileHead readEditFileHead(const std::filesystem::path& path);

/// With no CRS, the edits' coordinates count from the origin, so any other would put them on other trees.
/// Throws InputError if the file names another than the scene's.
void checkOriginOfEdits(const Scene& scene, const JsonReader& file);

/// Applies the text of an edit file. Only the edits that an `earlier` result for this scene lacks are parsed,
/// so a small change to a large file is quick. Throws InputError, naming `source` and the key.
SavedEdits applyEditFile(const std::shared_ptr<const Scene>& unedited, std::string_view text,
                         const std::string& source, const SavedEdits& earlier = {});

/// Returns the scene with the edits that are saved in its own edit file.
std::shared_ptr<const Scene> withSavedEdits(const std::shared_ptr<const Scene>& scene);

}  // namespace verdure
