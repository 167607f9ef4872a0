#pragma once

#include "render/request/values.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

struct NumberedEdit {
    uint32_t number;
    JsonReader json;
};

struct NumberedEdits {
    std::vector<NumberedEdit> all;
    uint32_t nextNumber;
    std::string crs;  ///< Of those that name none; empty for the scene's.
};

/// One edit or an array of them, numbered to follow the scene's. Throws InputError for more than `most`.
NumberedEdits numberedEdits(const Scene& scene, const JsonReader& edits, size_t most);

/// A scene with more edits, after those that it has. It shares the first one's data and cached tiles.
/// Throws InputError, naming the edit and its key.
std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene, const NumberedEdits& edits);

/// The same for the `edits` of one request, which an error then blames. With none, it is the scene itself.
std::shared_ptr<const Scene> withEdits(const std::shared_ptr<const Scene>& scene,
                                       const std::optional<Argument>& edits, size_t most,
                                       const std::string& crs = {});

}  // namespace verdure
