#include "render/environment/season.hpp"

namespace verdure {
namespace {

/// The days of the year on which a season is at its height, in the north and in the south.
vec2 daysOf(SeasonName name) {
    constexpr std::array<float, 4> kNorthDays{122, 196, 288, 15};
    static_assert(SeasonName::Spring == SeasonName{0} && SeasonName::Winter == SeasonName{3});
    return kNorthDays.at(static_cast<size_t>(name)) + vec2(0, gpu::kDaysInYear / 2);
}

float dayOf(const Request& request, double latitudeDegrees) {
    const Moment moment = request.time.value_or(Moment{}).completedBy(summerMorning(latitudeDegrees));
    return static_cast<float>(dayOfYear(moment.daysSince1970.value()));
}

}  // namespace

Season namedSeason(SeasonName name) {
    switch (name) {
        case SeasonName::Spring:
            return {.freshness = 1};
        case SeasonName::Autumn:
            return {.autumn = 1, .leafless = 0.05F, .dormancy = 0.5F};
        case SeasonName::Winter:
            return {.leafless = 1, .dormancy = 1};
        case SeasonName::Summer:
            break;
    }
    return {};
}

gpu::Calendar calendarOf(const Request& request) {
    const vec2 days =
        request.season ? daysOf(*request.season) : vec2(dayOf(request, 45), dayOf(request, -45));
    return {.named = namedSeason(request.season.value_or(SeasonName::Summer)),
            .isNamed = request.season ? 1.0F : 0.0F,
            .northDay = days.x,
            .southDay = days.y,
            .snowShare = static_cast<float>(request.snow.value_or(Snow{}).share.value_or(-1))};
}

Moment summerMorning(double latitudeDegrees) {
    return parseMoment(latitudeDegrees < 0 ? "2026-01-15T08:30" : "2026-07-15T08:30").value();
}

}  // namespace verdure
