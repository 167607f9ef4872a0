#include "render/scene/edits/years.hpp"

#include <fmt/format.h>

#include "render/request/values.hpp"
#include "render/scene/derived_scene.hpp"
#include "render/scene/edits/edit.hpp"
#include "render/scene/remains.hpp"
#include "render/scene/surveys.hpp"

namespace verdure {
namespace {

/// Further back, most of today's trees had not sprouted, and nothing is known of those that stood there.
constexpr int kMostYearsBack = 50;
/// Further on, most of them would have died, and nothing but a felling starts a new generation.
constexpr int kMostYearsOn = 300;

}  // namespace

std::shared_ptr<const Scene> inYear(const std::shared_ptr<const Scene>& scene, std::optional<int> year) {
    if (!year || year == scene->year) return scene;
    const std::shared_ptr<Scene> other = derivedFrom(scene);
    other->year = *year;
    adoptSurvey(*other, *year);
    if (*year < other->dataYear - kMostYearsBack || *year > other->dataYear + kMostYearsOn) {
        Argument{"year"}.fail(
            fmt::format("{} is too far from {}, the year of the data; a forest is drawn up to {} years "
                        "before that, and {} after",
                        *year, other->dataYear, kMostYearsBack, kMostYearsOn));
    }
    addRemains(*other);
    other->ways[1] = roadsOfEdits(*other);
    return other;
}

}  // namespace verdure
