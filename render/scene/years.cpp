#include "render/scene/years.hpp"

#include "render/scene/surveys.hpp"

namespace verdure {

std::shared_ptr<const Scene> inYear(const std::shared_ptr<const Scene>& scene, std::optional<int> year) {
    if (!year || *year == scene->year) return scene;
    auto copy = std::make_shared<Scene>(*scene);
    adoptSurvey(*copy, *year);
    copy->year = *year;
    return copy;
}

}  // namespace verdure
