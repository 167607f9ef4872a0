#include "render/drafting/planet_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/request/parse.hpp"

namespace verdure {

void draftPlanet(const Scene& planet, const std::vector<std::string>& species, OrderedJson& json,
                 std::vector<std::string>& assumptions) {
    if (!species.empty()) json["forest"]["species"] = species;
    if (!planet.cover) json["forest"]["cover"]["fraction"] = 0;  // Where no class says.
    if (planet.cover)
        json["forest"]["cover"]["unit"] = planet.cover->summary().high > 1 ? "percent" : "fraction";
    json["defaults"] = requestJson({.time = parseMoment("10:30"), .visibilityKilometres = 120});
    assumptions.emplace_back(
        "the data span the globe, so this is a planet: relief and woods finer than their cells are made up");
    if (!planet.file.landCover || planet.file.landCover->file.empty())
        assumptions.emplace_back(
            "forests, deserts and ice are made up from the regions and the altitude; --landcover gives real "
            "ones");
    assumptions.push_back(
        species.empty()
            ? "each place has the trees of its region; --species chooses others"
            : fmt::format("the trees are {}, unless class and latitude need others; --species chooses others",
                          fmt::join(species, ", ")));
    assumptions.emplace_back(
        "it is 10:30 on a summer's day wherever the camera looks; the first view is of --location");
}

}  // namespace verdure
