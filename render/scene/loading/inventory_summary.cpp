#include "render/scene/loading/inventory_summary.hpp"

#include "render/core/hash.hpp"

namespace verdure {
namespace {

uint64_t hashNumbers(std::span<const double> numbers, uint64_t seed) {
    return hashBytes({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()}, seed);
}

uint64_t hashTree(const ListedTree& tree, const TextPool& texts, uint64_t seed) {
    const auto numbers = std::to_array<double>(
        {tree.at.x, tree.at.y, tree.size.heightMetres, tree.size.crownDiameterMetres,
         tree.size.dbhCentimetres, tree.yawRadians, tree.lean.x, tree.lean.y, 1.0 * tree.traits,
         1.0 * tree.number, 1.0 * tree.species, 1.0 * tree.variant, 1.0 * static_cast<int>(tree.status),
         tree.crownRatio, 1.0 * tree.years.first, 1.0 * tree.years.end});
    return hashBytes(texts[tree.sourceId], hashBytes(texts[tree.sourceSpecies], hashNumbers(numbers, seed)));
}

uint64_t hashStand(const MappedStand& stand, const Polygon& outline, uint64_t seed) {
    std::vector<double> numbers{stand.heightMetres, stand.perHectare.value_or(-1), stand.cover.value_or(-1)};
    for (const auto& [species, share] : stand.mix.shares)
        numbers.insert(numbers.end(), {1.0 * species, share});
    for (const std::vector<dvec2>& ring : outline) {
        for (const dvec2 corner : ring) numbers.insert(numbers.end(), {corner.x, corner.y});
    }
    return hashNumbers(numbers, seed);
}

double squareMetresOf(const std::vector<dvec2>& ring) {
    double twice = 0;
    for (size_t index = 0; index < ring.size(); ++index) {
        const dvec2 from = ring[index] - ring.front();
        const dvec2 to = ring[(index + 1) % ring.size()] - ring.front();
        twice += from.x * to.y - from.y * to.x;
    }
    return std::abs(twice) / 2;
}

/// Too much wood for the ground betrays positions within quadrats, or a wrong unit.
void checkBasalArea(Inventory& inventory) {
    constexpr double kMostSquareMetresPerHectare = 200;
    constexpr size_t kFewestTrees = 30;
    double ground = 0;
    double trunks = 0;
    for (const Polygon& area : inventory.listedAreas.polygons()) {
        for (const Ring& ring : area) ground += squareMetresOf(ring);
    }
    for (const ListedTree& tree : inventory.trees.all())
        trunks += tree.detected ? 0 : kPi * square(tree.size.dbhCentimetres / 200);
    if (inventory.trees.all().size() < kFewestTrees || 1e4 * trunks <= kMostSquareMetresPerHectare * ground)
        return;
    inventory.report.warnings.push_back(
        fmt::format("the listed trees stand on {:.2g} ha, with a basal area of {:.0f} m² a hectare, and few "
                    "woods have over 100; "
                    "check their positions and the trunks' unit",
                    ground / 1e4, 1e4 * trunks / ground));
}

}  // namespace

std::string canopyText(const GroundRaster& canopy, const Inventory& inventory, size_t treesFound) {
    const RasterFile& file = canopy.file();
    return fmt::format(
        "canopy\t{}, {} by {} cells of {:.3g} m, {}, up to {:.1f} m tall: {}",
        file.path().filename().string(), file.size().x, file.size().y, canopy.cellMetres(),
        file.crs() ? file.crs()->name() : "no CRS", canopy.summary().high,
        inventory.canopyGivesTrees ? fmt::format("{} tree tops", treesFound) : "stand heights");
}

void tellTrees(Inventory& inventory) {
    const std::span<const ListedTree> trees = inventory.trees.all();
    if (trees.empty()) return;
    checkBasalArea(inventory);
    const auto count = [&](TreeStatus status) {
        return std::ranges::count(trees, status, &ListedTree::status);
    };
    const auto [lowest, tallest] =
        std::ranges::minmax(trees, {}, [](const ListedTree& tree) { return tree.size.heightMetres; });
    inventory.report.found.push_back(
        fmt::format("trees\t{} live, {} dead and {} fallen, from {:.1f} to {:.1f} m tall",
                    count(TreeStatus::Live), count(TreeStatus::Dead), count(TreeStatus::Fallen),
                    lowest.size.heightMetres, tallest.size.heightMetres));
}

uint64_t contentHashOf(const Inventory& inventory, const GroundedList& list) {
    uint64_t hash = 0;
    for (const int year : list.years) hash = hashValues(hash, year);
    for (const ListedTree& row : list.rows) hash = hashTree(row, inventory.texts, hash);
    for (const TallyCohort& cohort : list.spread.cohorts) hash = hashValues(hash, cohort);
    for (const dvec2 place : list.spread.places) hash = hashValues(hash, place);
    for (const InventorySpecies& entry : inventory.species) hash = hashBytes(entry.source, hash);
    for (const ListedTree& tree : inventory.trees.all()) hash = hashTree(tree, inventory.texts, hash);
    for (size_t index = 0; index < inventory.stands.size(); ++index)
        hash = hashStand(inventory.stands[index], inventory.standAreas.polygons()[index], hash);
    return hash;
}

}  // namespace verdure
