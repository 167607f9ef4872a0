#include "render/scene/loading/inventory_builder.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "render/core/embedded.hpp"
#include "render/core/hash.hpp"
#include "render/core/statistics.hpp"
#include "render/inventory/allometry.hpp"
#include "render/inventory/listed_areas.hpp"
#include "render/inventory/tree_tops.hpp"
#include "render/inventory/unmeasured.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/loading/inventory_place.hpp"
#include "render/scene/loading/inventory_summary.hpp"
#include "render/scene/loading/species_matcher.hpp"
#include "render/scene/under_key.hpp"
#include "render/species/species_file.hpp"
#include "render/species/variant_choice.hpp"

namespace verdure {
namespace {

/// As many as the pattern of a quad has points.
constexpr float kMostPerHectare = 2500;
/// A mapped stand's tallest and widest trees, over its mean height.
constexpr float kLargestInStand = 1.5F;
/// Smaller sizes would round to nothing in an export.
constexpr float kSmallestMetres = 0.02F;

std::string nameOf(const std::string& file) {
    return std::filesystem::path(file).filename().string();
}

/// From the crowns within some 24 m: 0 inside a closed stand, 1 in a field.
float opennessAround(const TreeIndex& trees, dvec2 corner, double sideMetres) {
    double crowns = 0;
    for (int around = 0; around < 9; ++around)
        crowns += trees.crownsIn(corner + sideMetres * dvec2(ivec2(around % 3, around / 3) - 1), sideMetres)
                      .squareMetres();
    return 1 - glm::smoothstep(0.05F, 0.5F, coverOfCrowns(crowns / square(3 * sideMetres)));
}

/// A stand with no height takes the median of those that have one.
void fillStandHeights(std::vector<StandRecord>& stands) {
    std::vector<double> heights;
    for (const StandRecord& stand : stands) {
        if (stand.heightMetres > 0) heights.push_back(stand.heightMetres);
    }
    const auto median = static_cast<float>(quantileOf(std::move(heights), 0.5));
    for (StandRecord& stand : stands) {
        if (stand.heightMetres == 0) stand.heightMetres = median;
    }
}

class InventoryBuilder {
public:
    InventoryBuilder(Scene& scene, InventoryFiles files, dvec2 shift)
        : scene_(scene), files_(std::move(files)), shift_(shift), matcher_(scene.file, inventory_.species) {}

    Inventory build() && {
        const SceneFile& file = scene_.file;
        if (scene_.canopy) weighCanopy(*file.inventory.canopyHeight);
        const auto* even = std::get_if<EvenCover>(&file.forest.cover);
        inventory_.alone =
            even != nullptr && even->fraction == 0 && !scene_.landCover && !canopyGivesStands();
        if (files_.stands) underKey(file, "stands", [&] { addStands(*files_.stands); });
        if (files_.trees) underKey(file, "trees", [&] { addList(*files_.trees); });
        if (scene_.canopy) underKey(file, "canopy_height", [&] { addCanopy(); });
        underKey(file, "forest.species", [&] { nameTrees(); });
        sizeTrees();
        findNamedMix();
        fitForest(scene_, inventory_);
        matcher_.tell(inventory_.report);
        inventory_.hasUnknownNames = matcher_.hasUnknownNames();
        tellTrees(inventory_);
        inventory_.contentHash = contentHashOf(inventory_);
        return std::move(inventory_);
    }

private:
    bool canopyGivesStands() const { return scene_.canopy && !inventory_.canopyGivesTrees; }
    const Species& speciesOf(uint8_t index) const { return inventory_.species[index].species; }

    void weighCanopy(const CanopyLayer& layer) {
        if (!resolvesTrees(scene_.canopy->cellMetres())) return;
        inventory_.canopyGivesTrees = searchedCells(*scene_.canopy) <= kMaxSearchedCells;
        if (inventory_.canopyGivesTrees) return;
        inventory_.report.warnings.push_back(
            fmt::format("{}: it has over {:.0f} million cells to search, so it gives "
                        "stand heights; cut a region from it to get single trees",
                        layer.file.string(), kMaxSearchedCells / 1e6));
    }

    void addStands(StandRecords& records) {
        const GroundFromFile toGround(scene_, records.place, shift_);
        chooseStandCodes(records);
        if (!canopyGivesStands()) fillStandHeights(records.stands);
        std::vector<Polygon> outlines;
        for (StandRecord& record : records.stands) {
            for (std::vector<dvec2>& ring : record.outline) {
                std::ranges::transform(ring, ring.begin(), std::cref(toGround));
                if (!std::ranges::all_of(ring, isFinite)) toGround.refuseAsOffTheScene();
            }
            outlines.push_back(std::move(record.outline));
            inventory_.stands.push_back(standOf(record));
        }
        inventory_.standAreas = PolygonIndex(std::move(outlines));
        if (!inventory_.standAreas.bounds().overlaps(scene_.boundsGround)) toGround.refuseAsOffTheScene();
        if (std::ranges::any_of(records.stands, [](const StandRecord& stand) {
                return stand.perHectare > kMostPerHectare;
            })) {
            files_.standReport.warnings.push_back(
                fmt::format("{}: denser stands are drawn with {} trees per hectare", records.place.file,
                            kMostPerHectare));
        }
        inventory_.report.add(fmt::format("stands\t{}, {} polygons, {}", nameOf(records.place.file),
                                          records.stands.size(), toGround.text()),
                              files_.standReport);
    }

    /// Empty for a scene that has no true place on Earth.
    std::optional<dvec2> lonLat() const {
        const bool located = hasOwnCrs(scene_) || scene_.file.locationLonLat != SceneFile{}.locationLonLat;
        return located ? std::optional(scene_.ground->centreLonLat()) : std::nullopt;
    }

    void chooseStandCodes(StandRecords& records) {
        std::set<std::string> names;
        for (StandRecord& record : records.stands) {
            if (record.parts.empty()) record.parts = matcher_.partsOf(record.mix);
            for (const NamedShare& part : record.parts) names.insert(part.name);
        }
        inventory_.standReading = records.reading;
        matcher_.chooseCodes(inventory_.standReading, std::vector(names.begin(), names.end()), lonLat(),
                             files_.standReport);
    }

    MappedStand standOf(const StandRecord& record) {
        MappedStand stand{matcher_.matchMix(record.parts), record.heightMetres, record.perHectare,
                          record.cover};
        const float mature =
            stand.mix.mean([&](uint8_t species) { return speciesOf(species).standHeightMetres; });
        const float height = record.heightMetres > 0 ? record.heightMetres : mature;
        if (!canopyGivesStands()) stand.heightMetres = height;
        if (stand.perHectare) {
            const float crown = meanCrownSquareMetres(inventory_, stand, height);
            stand.cover = coverOfCrowns(std::min(*stand.perHectare, kMostPerHectare) * crown / 1e4);
        } else if (!stand.cover && !scene_.cover && !canopyGivesStands()) {
            stand.cover = kClosedCover;
        }
        const float tallest = stand.heightMetres > 0 ? height : scene_.canopy->survey().high;
        inventory_.largestMetres = std::max(inventory_.largestMetres, kLargestInStand * tallest);
        return stand;
    }

    void addList(TreeRecords& records) {
        const GroundFromFile toGround(scene_, records.place, shift_);
        trees_ = std::move(records.trees);
        for (ListedTree& tree : trees_) tree.at = toGround(tree.at);
        const size_t outside = std::erase_if(
            trees_, [&](const ListedTree& tree) { return !scene_.boundsGround.contains(tree.at); });
        if (trees_.empty()) toGround.refuseAsOffTheScene();
        if (outside > 0) {
            files_.treeReport.warnings.push_back(
                fmt::format("{}: {} of its trees skipped: outside the scene", records.place.file, outside));
        }
        inventory_.texts = std::move(records.texts);
        inventory_.treeReading = records.reading;
        matchListedNames();
        inventory_.listedAreas = PolygonIndex(listedAreasOf(trees_));
        inventory_.report.add(fmt::format("tree list\t{}, {} trees, {}", nameOf(records.place.file),
                                          trees_.size(), toGround.text()),
                              files_.treeReport);
    }

    void matchListedNames() {
        std::unordered_map<uint32_t, uint8_t> speciesByName;
        std::vector<uint32_t> numbers;
        std::vector<std::string> names;
        for (const ListedTree& tree : trees_) {
            if (tree.name == 0 || !speciesByName.try_emplace(tree.name).second) continue;
            numbers.push_back(tree.name);
            names.emplace_back(inventory_.texts[tree.name]);
        }
        matcher_.chooseCodes(inventory_.treeReading, names, lonLat(), files_.treeReport);
        for (size_t index = 0; index < names.size(); ++index)
            speciesByName[numbers[index]] = matcher_.match(names[index]);
        for (ListedTree& tree : trees_) {
            if (tree.name != 0) tree.species = speciesByName[tree.name];
        }
    }

    void addCanopy() {
        const size_t listed = trees_.size();
        if (inventory_.canopyGivesTrees) {
            for (const ListedTree& tree : findTrees(*scene_.canopy, scene_.elevation.get())) {
                if (scene_.boundsGround.contains(tree.at) && !inventory_.listedAreas.find(tree.at))
                    trees_.push_back(tree);
            }
        }
        inventory_.report.found.push_back(canopyText(*scene_.canopy, inventory_, trees_.size() - listed));
    }

    void nameTrees() {
        for (ListedTree& tree : trees_) {
            if (tree.name == 0) {
                const MappedStand* stand = inventory_.standAt(tree.at);
                tree.species = (stand != nullptr ? stand->mix : matcher_.sceneMix())
                                   .pick(unitFloat(hashOf(tree.traits, 0x5bec)));
            }
            if (speciesOf(tree.species).kind == PlantKind::Snag && tree.status == TreeStatus::Live)
                tree.status = TreeStatus::Dead;
        }
        if (std::ranges::count(trees_, TreeStatus::Dead, &ListedTree::status) > 0)
            inventory_.snag = matcher_.load("snag");
        if (std::ranges::count(trees_, TreeStatus::Fallen, &ListedTree::status) == 0) return;
        inventory_.log = matcher_.load("log");
        inventory_.trunk = static_cast<uint8_t>(inventory_.species.size());
        const std::string path = "config/trees/fallen.json";
        inventory_.species.push_back({path, readSpeciesFile(findEmbedded(path).value(), path)});
    }

    PlantSize sizeOf(const ListedTree& tree, PlantSize known, float openness) const {
        PlantSize size = completedSize(speciesOf(tree.species), known, openness);
        size.heightMetres = std::max(size.heightMetres, kSmallestMetres);
        size.crownDiameterMetres = std::max(size.crownDiameterMetres, kSmallestMetres);
        if (tree.status == TreeStatus::Fallen) size.crownDiameterMetres = 0;
        if (tree.status == TreeStatus::Dead && known.crownDiameterMetres == 0)
            size.crownDiameterMetres =
                typicalSize(speciesOf(inventory_.snag), size.heightMetres, 0).crownDiameterMetres;
        return size;
    }

    /// A crown over most of a tree's length is drawn with the model of one that grew in the open.
    void applyCrownRatio(ListedTree& tree) const {
        constexpr float kFullCrownRatio = 0.6F;
        if (!files_.trees || tree.detected || tree.status != TreeStatus::Live) return;
        const std::vector<float>& ratios = files_.trees->crownRatios;
        if (tree.number >= ratios.size() || ratios[tree.number] == 0) return;
        tree.variant = static_cast<uint8_t>(matureVariantFor(
            speciesOf(tree.species), ratios[tree.number] >= kFullCrownRatio, mixBits(tree.traits)));
    }

    void sizeUnmeasured() {
        std::vector<ListedTree*> unmeasured;
        for (ListedTree& tree : trees_) {
            if (!isMeasured(tree.size)) unmeasured.push_back(&tree);
        }
        if (unmeasured.empty()) return;
        sizeLikeNeighbours(trees_);
        for (ListedTree* tree : unmeasured) tree->size = sizeOf(*tree, tree->size, 0);
        if (unmeasured.size() < trees_.size()) {
            return inventory_.report.found.push_back(fmt::format(
                "no size\t{} of the trees, drawn like their measured neighbours", unmeasured.size()));
        }
        inventory_.report.warnings.push_back(
            fmt::format("{}: it gives no tree a size, so all are drawn mature; give --column height=NAME",
                        inventory_.treeReading.file.string()));
    }

    /// Crowns that the list lacks are first those of a closed stand, and then widen where they have room.
    void sizeTrees() {
        constexpr double kSideMetres = 2 * TreeIndex::kCellMetres;
        std::vector<bool> lacksCrown;
        for (ListedTree& tree : trees_) {
            if (!tree.detected && tree.status == TreeStatus::Live && tree.size.crownDiameterMetres == 0) {
                lacksCrown.resize(std::max<size_t>(lacksCrown.size(), tree.number + 1));
                lacksCrown[tree.number] = true;
            }
            if (isMeasured(tree.size)) tree.size = sizeOf(tree, tree.size, 0);
            applyCrownRatio(tree);
        }
        sizeUnmeasured();
        TreeIndex& index = inventory_.trees = TreeIndex(std::move(trees_));
        index.sumCrowns(std::vector<float>(inventory_.species.size(), 0));
        dvec2 corner(std::nan(""));
        float openness = 0;
        for (ListedTree& tree : index.all()) {
            if (!tree.detected && tree.number < lacksCrown.size() && lacksCrown[tree.number]) {
                const dvec2 own = glm::floor(tree.at / kSideMetres) * kSideMetres;
                if (std::exchange(corner, own) != own) openness = opennessAround(index, corner, kSideMetres);
                tree.size = sizeOf(tree, {tree.size.heightMetres, 0, tree.size.dbhCentimetres}, openness);
            }
            inventory_.widestCrownMetres =
                std::max(inventory_.widestCrownMetres, tree.size.crownDiameterMetres);
            inventory_.largestMetres =
                std::max({inventory_.largestMetres, tree.size.heightMetres, inventory_.widestCrownMetres});
        }
    }

    void findNamedMix() {
        const std::vector<CrownSums> crowns = crownsBySpecies(inventory_);
        for (size_t index = 0; index < crowns.size(); ++index) {
            const auto& [source, species] = inventory_.species[index];
            if (matcher_.isNamed(static_cast<uint8_t>(index)) && species.kind == PlantKind::Tree &&
                crowns[index].squareMetres() > 0)
                inventory_.namedMix.push_back({source, crowns[index].squareMetres()});
        }
        std::ranges::sort(inventory_.namedMix, {}, &SpeciesShare::source);
    }

    Scene& scene_;
    InventoryFiles files_;
    dvec2 shift_;
    Inventory inventory_;
    SpeciesMatcher matcher_;
    std::vector<ListedTree> trees_;  ///< Until they go into the inventory's index.
};

}  // namespace

void ensureForest(SceneFile& file) {
    if (file.inventory.any() && file.forest.species.empty()) file.forest.regional = true;
}

std::shared_ptr<const Inventory> buildInventory(Scene& scene, InventoryFiles files, dvec2 shift) {
    return std::make_shared<const Inventory>(InventoryBuilder(scene, std::move(files), shift).build());
}

}  // namespace verdure
