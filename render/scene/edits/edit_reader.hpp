#pragma once

#include "render/request/values.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {

struct EditKind {
    EditOp op;
    EditedPlants plants;
};

/// They are in the order of the enumeration.
const std::vector<std::string>& editOpNames();
EditKind kindOfEdit(const JsonReader& edit);
/// The keys that an edit of this kind may have.
std::vector<std::string> keysOfEdit(EditKind kind);

struct NumberedEdit {
    uint32_t number;
    JsonReader json;
    /// What the same edit gave when it was read before. If this is set, `json` only names it in errors.
    std::span<const Edit> known;
};

struct NumberedEdits {
    std::vector<NumberedEdit> all;
    std::string crs;  ///< Edits that name no CRS are in this one. Empty means the scene's.
    bool areSaved = false;
};

/// One edit or an array of them. Throws InputError for more than `most`.
std::vector<JsonReader> listedEdits(const JsonReader& edits, size_t most);

/// Numbers edits in turn, and passes over each one whose `uid` the scene already has.
NumberedEdits newEdits(const Scene& scene, const std::vector<JsonReader>& edits, uint32_t firstNumber);

/// A scene with more edits, after those that it has. It shares the first one's data and cached tiles.
/// Throws InputError, naming the edit and its key.
std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene, const NumberedEdits& edits);

/// The same for edits that have no ids. `crs` is that of those which name none, or is empty for the scene's.
std::shared_ptr<const Scene> withUnsavedEdits(const std::shared_ptr<const Scene>& scene,
                                              const std::vector<JsonReader>& edits, const std::string& crs);
/// The same for the `edits` of one request, which an error then blames. With none, it is the scene itself.
std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const std::optional<Argument>& edits, size_t most,
                                       const std::string& crs = {});

}  // namespace verdure
