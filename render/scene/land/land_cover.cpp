#include "render/scene/land/land_cover.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/scene/land/water_shares.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

constexpr double kNarrowestBankMetres = 8;
constexpr double kWidestBankMetres = 5000;

std::string listOfUnlisted(const ClassCensus& census) {
    constexpr size_t kMostShown = 40;
    std::vector<float> values(census.unlisted.begin(), census.unlisted.end());
    values.resize(std::min(values.size(), kMostShown));
    return fmt::format("{}{}", fmt::join(values, ", "),
                       census.unlisted.size() > kMostShown ? " and more" : "");
}

ClassCensus takeCensus(const Scene& scene, const Legend& legend) {
    return underKey(scene.file, "landcover.file", [&] {
        ClassCensus census(*scene.classes, legend, scene.boundsGround);
        if (census.wetness.width() > 0) return census;
        throw InputError(fmt::format("{} does not overlap the scene; check its CRS",
                                     scene.classes->file().path().string()));
    });
}

float bankMetresOf(const Scene& scene, const ShoreField& shores) {
    const double wanted =
        std::max({2 * scene.classes->cellMetres(), scene.elevation ? scene.elevation->cellMetres() : 0,
                  kNarrowestBankMetres});
    return static_cast<float>(std::min({wanted, shores.reachMetres(), kWidestBankMetres}));
}

template <typename Value>
float meanOf(const LandCover& cover, Value LandClass::*member) {
    float sum = 0;
    for (size_t index = 0; index < cover.legend.classes.size(); ++index)
        sum += cover.census.shares[index] * static_cast<float>(cover.legend.classes[index].*member);
    return sum;
}

}  // namespace

LandCover::LandCover(Scene& scene, Legend meanings, const Rules& rules)
    : raster(*scene.classes),
      legend(std::move(meanings)),
      census(takeCensus(scene, legend)),
      trees(chooseTreeMixes(legend, census, scene.file, rules.withTropics)),
      classes(raster, legend, trees, rules.classEdges),
      shores(raster, classWater(raster, legend, rules.seaFloor), rules.shores),
      bankMetres(bankMetresOf(scene, shores)) {}

const Lakes& LandCover::lakes(const BareLand& land) const {
    std::call_once(lakesFound_, [&] { lakes_.emplace(raster, census, land, bankMetres); });
    return *lakes_;
}

float LandCover::waterShare() const {
    return meanOf(*this, &LandClass::water);
}

float LandCover::meanTreeCover() const {
    return meanOf(*this, &LandClass::trees);
}

UseShares LandCover::meanUses() const {
    UseShares means{};
    for (size_t index = 0; index < legend.classes.size(); ++index) {
        for (size_t use = 0; use < kLandUses; ++use)
            means[use] += census.shares[index] * legend.classes[index].uses[use];
    }
    return means;
}

std::string LandCover::unlistedText() const {
    return fmt::format(
        "{}: the legend {} lacks classes {}, on {:.3g}% of the land, which gets the usual scenery",
        raster.file().path().string(), legend.source, listOfUnlisted(census), 100 * census.unlistedShare);
}

std::shared_ptr<const LandCover> openLandCover(Scene& scene, const LandCover::Rules& rules) {
    const SceneFile& file = scene.file;
    Legend legend =
        underKey(file, "landcover.legend", [&] { return loadLegend(file.landCover->legend, file.folder); });
    return std::make_shared<const LandCover>(scene, std::move(legend), rules);
}

}  // namespace verdure
