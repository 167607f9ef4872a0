#include "render/scene/loading/scene_origin.hpp"

#include "render/scene/edits/edit_file.hpp"

namespace verdure {

dvec2 originFor(const SceneFile& file, const Box2& bounds, double metresPerUnit) {
    constexpr double kFarthestMetres = 50'000;
    const auto fits = [&](const std::optional<dvec2>& origin) {
        return origin && bounds.distanceTo(*origin) * metresPerUnit < kFarthestMetres;
    };
    if (fits(file.origin)) return *file.origin;
    const std::optional<dvec2> saved = readEditFileHead(editFileOf(file)).origin;
    return fits(saved) ? *saved : bounds.centre();
}

}  // namespace verdure
