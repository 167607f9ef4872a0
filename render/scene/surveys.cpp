#include "render/scene/surveys.hpp"

#include <algorithm>

#include "render/inventory/surveys.hpp"
#include "render/scene/inventory.hpp"

namespace verdure {

size_t Survey::bytes() const {
    return approximateBytesOf(*inventory);
}

void adoptSurvey(Scene& copy, int year) {
    if (!copy.surveys) return;
    const std::vector<int>& years = copy.surveys->years;
    const std::shared_ptr<const Survey> survey = copy.surveys->open(surveyAt(years, year));
    copy.dataYear = std::clamp(year, years.front(), years.back());
    // This way a survey has one revision, whichever survey the copy held before.
    copy.revision ^= copy.inventory->contentHash ^ survey->inventory->contentHash;
    // The cache finds a survey for as long as anyone holds it, so the copy holds all of it.
    copy.inventory = {survey, survey->inventory.get()};
    copy.file.forest.species = survey->mix;
    copy.file.forest.heightScale = survey->heightScale;
    if (!copy.surroundings) return;
    std::ranges::replace(copy.landLayers, copy.surroundings, survey->surroundings);
    copy.surroundings = survey->surroundings;
}

}  // namespace verdure
