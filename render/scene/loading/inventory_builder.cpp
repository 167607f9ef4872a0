#include "render/scene/loading/inventory_builder.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "render/core/embedded.hpp"
#include "render/core/hash.hpp"
#include "render/core/statistics.hpp"
#include "render/inventory/tree_tops.hpp"
#include "render/scene/coordinates.hpp"
#include "render/scene/loading/inventory_forest.hpp"
#include "render/scene/loading/inventory_place.hpp"
#include "render/scene/loading/inventory_summary.hpp"
#include "render/scene/loading/inventory_surveys.hpp"
#include "render/scene/loading/inventory_trees.hpp"
#include "render/scene/loading/species_matcher.hpp"
#include "render/scene/under_key.hpp"
#include "render/species/species_file.hpp"

namespace verdure {
namespace {

/// A quad's pattern has no more points than this.
constexpr float kMostPerHectare = 2500;
/// A mapped stand's tallest and widest trees, over its mean height.
constexpr float kLargestInStand = 1.5F;

std::string nameOf(const std::string& file) {
    return std::filesystem::path(file).filename().string();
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

    GroundedList build() && {
        const SceneFile& file = scene_.file;
        if (scene_.canopy) weighCanopy(*file.inventory.canopyHeight);
        const auto* even = std::get_if<EvenCover>(&file.forest.cover);
        inventory_.alone =
            even != nullptr && even->fraction == 0 && !scene_.landCover && !canopyGivesStands();
        if (files_.stands) underKey(file, "stands", [&] { placeStands(*files_.stands); });
        if (files_.trees) list_ = underKey(file, "trees", [&] { return groundList(scene_, files_, shift_); });
        if (files_.stands) underKey(file, "stands", [&] { addStands(*files_.stands); });
        if (files_.trees) underKey(file, "trees", [&] { addList(*files_.trees); });
        if (scene_.canopy) underKey(file, "canopy_height", [&] { addCanopy(); });
        underKey(file, "forest.species", [&] { nameTrees(); });
        setTrees();
        findNamedMix();
        makeRoomForStands(scene_, inventory_);
        fitForest(scene_, inventory_);
        matcher_.tell(inventory_.report);
        inventory_.hasUnknownNames = matcher_.hasUnknownNames();
        tellTrees(inventory_);
        inventory_.contentHash = contentHashOf(inventory_, list_);
        scene_.inventory = std::make_shared<const Inventory>(std::move(inventory_));
        return std::move(list_);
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
                        "stand heights; cut a smaller area from it to get single trees",
                        layer.file.string(), kMaxSearchedCells / 1e6));
    }

    void placeStands(StandRecords& records) {
        const GroundFromFile toGround(scene_, records.place, shift_);
        Box2 bounds;
        for (StandRecord& record : records.stands) {
            for (std::vector<dvec2>& ring : record.outline) {
                std::ranges::transform(ring, ring.begin(), std::cref(toGround));
                if (!std::ranges::all_of(ring, isFinite)) toGround.refuseAsOffTheScene();
                for (const dvec2 corner : ring) bounds.add(corner);
            }
        }
        if (!bounds.overlaps(scene_.boundsGround)) toGround.refuseAsOffTheScene();
        standsHeading_ = fmt::format("stands\t{}, {} polygons, {}", nameOf(records.place.file),
                                     records.stands.size(), toGround.text());
    }

    /// A tally may have taken some of the polygons, or all of them.
    void addStands(StandRecords& records) {
        if (records.stands.empty()) files_.standReport.assumed.clear();
        chooseStandCodes(records);
        if (!canopyGivesStands()) fillStandHeights(records.stands);
        std::vector<Polygon> outlines;
        for (StandRecord& record : records.stands) {
            outlines.push_back(std::move(record.outline));
            inventory_.stands.push_back(standOf(record));
        }
        inventory_.standAreas = PolygonIndex(std::move(outlines));
        if (std::ranges::any_of(records.stands, [](const StandRecord& stand) {
                return stand.perHectare > kMostPerHectare;
            })) {
            files_.standReport.warnings.push_back(
                fmt::format("{}: denser stands are drawn with {} trees per hectare", records.place.file,
                            kMostPerHectare));
        }
        inventory_.report.add(standsHeading_, files_.standReport);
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
        const float tallest = stand.heightMetres > 0 ? height : scene_.canopy->summary().high;
        inventory_.largestMetres = std::max(inventory_.largestMetres, kLargestInStand * tallest);
        return stand;
    }

    void addList(TreeRecords& records) {
        inventory_.texts = std::move(records.texts);
        inventory_.placesAreMadeUp = list_.tallyRows > 0;
        inventory_.treeReading = records.reading;
        matchListedNames();
        inventory_.listedAreas = PolygonIndex(std::move(list_.areas));
        inventory_.report.add(
            fmt::format("tree list\t{}, {} trees, {}", nameOf(records.place.file),
                        list_.isPlain() ? list_.rows.size() : openingTrees().size(), list_.placeText),
            files_.treeReport);
    }

    void matchListedNames() {
        std::unordered_map<uint32_t, uint8_t> speciesByName;
        std::vector<uint32_t> numbers;
        std::vector<std::string> names;
        for (const ListedTree& tree : list_.rows) {
            if (tree.name == 0 || !speciesByName.try_emplace(tree.name).second) continue;
            numbers.push_back(tree.name);
            names.emplace_back(inventory_.texts[tree.name]);
        }
        matcher_.chooseCodes(inventory_.treeReading, names, lonLat(), files_.treeReport);
        for (size_t index = 0; index < names.size(); ++index)
            speciesByName[numbers[index]] = matcher_.match(names[index]);
        for (ListedTree& tree : list_.rows) {
            if (tree.name != 0) tree.species = speciesByName[tree.name];
        }
    }

    void addCanopy() {
        const size_t listed = list_.rows.size();
        if (inventory_.canopyGivesTrees) {
            for (const ListedTree& tree : findTrees(*scene_.canopy, scene_.elevation.get())) {
                if (scene_.boundsGround.contains(tree.at) && !inventory_.listedAreas.find(tree.at))
                    list_.rows.push_back(tree);
            }
        }
        inventory_.report.found.push_back(canopyText(*scene_.canopy, inventory_, list_.rows.size() - listed));
    }

    void nameTrees() {
        for (ListedTree& tree : list_.rows) {
            if (tree.name == 0) {
                const MappedStand* stand = inventory_.standAt(tree.at);
                tree.species = (stand != nullptr ? stand->mix : matcher_.sceneMix())
                                   .pick(unitFloat(hashOf(tree.traits, 0x5bec)));
            }
            if (speciesOf(tree.species).kind == PlantKind::Snag && tree.status == TreeStatus::Live)
                tree.status = TreeStatus::Dead;
        }
        if (std::ranges::count(list_.rows, TreeStatus::Dead, &ListedTree::status) > 0)
            inventory_.snag = matcher_.load("snag");
        if (std::ranges::count(list_.rows, TreeStatus::Fallen, &ListedTree::status) == 0) return;
        inventory_.log = matcher_.load("log");
        inventory_.trunk = static_cast<uint8_t>(inventory_.species.size());
        const std::string path = "config/trees/fallen.json";
        inventory_.species.push_back({path, readSpeciesFile(findEmbedded(path).value(), path)});
    }

    /// Sets the trees of the first survey that is shown. With several surveys, it keeps the rows of all.
    void setTrees() {
        if (list_.years.size() > 1) noteAllSurveys(list_, inventory_);
        setSizedTrees(inventory_, list_.isPlain() ? std::exchange(list_.rows, {}) : openingTrees());
    }

    std::vector<ListedTree> openingTrees() const {
        return treesOf(list_, list_.openingYear.value_or(0), inventory_.texts);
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
    GroundedList list_;
    std::string standsHeading_;
};

}  // namespace

void ensureForest(SceneFile& file) {
    if (file.inventory.any() && file.forest.species.empty()) file.forest.regional = true;
}

GroundedList buildInventory(Scene& scene, InventoryFiles files, dvec2 shift) {
    return InventoryBuilder(scene, std::move(files), shift).build();
}

}  // namespace verdure
