#include "render/output/seen_plants.hpp"

#include "render/core/parallel.hpp"
#include "render/output/export/plant_table.hpp"
#include "render/output/unhidden.hpp"
#include "render/plants/plant_producer.hpp"

namespace verdure {
namespace {

/// Gives x, y, width and height.
OrderedJson pixelBoxJson(const Box2& firstToLast) {
    if (firstToLast.empty()) return nullptr;
    const ivec4 box(firstToLast.min, firstToLast.size() + 1.0);
    return {box.x, box.y, box.z, box.w};
}

void addPixelFields(const Shot& shot, const Plant& plant, size_t index, OrderedJson& json) {
    const SeenPlant& seen = shot.frame.labels.plants[index];
    json["pixels"] = seen.pixels;
    json["box"] = pixelBoxJson(seen.box);
    json["trunk_box"] = pixelBoxJson(seen.trunkBox);
    json["full_box"] = nullptr;
    json["visible_fraction"] = nullptr;
    if (shot.view.panorama) return;
    const Unhidden unhidden = unhiddenOf(shot, index, plant);
    json["full_box"] = pixelBoxJson(unhidden.box);
    json["visible_fraction"] = std::ceil(1000 * unhidden.visibleFraction) / 1000;
}

}  // namespace

// Tiles hold only what drawing needs, so their quads are placed anew.
void describeSeenPlants(const Shot& shot, uint32_t leastPixels,
                        const std::function<void(size_t, OrderedJson)>& use) {
    const std::vector<SeenPlant>& seen = shot.frame.labels.plants;
    std::map<std::pair<Quad, PlantLayer>, std::vector<size_t>> byTile;
    for (size_t index = 0; index < seen.size(); ++index) {
        if (seen[index].pixels >= leastPixels) byTile[{seen[index].quad, seen[index].layer}].push_back(index);
    }
    const std::vector tiles(byTile.begin(), byTile.end());

    const Coordinates coordinates(shot.scene, shot.crs);
    const Placement placement(shot.scene, shot.view.seed);
    parallelFor(tiles.size(), [&](size_t tile) {
        const auto& [quad, layer] = tiles[tile].first;
        const std::vector<SitedPlant> plants =
            plantsInTileOrder(placement, layer, quad, seen[tiles[tile].second.front()].withOvertopped);
        for (const size_t index : tiles[tile].second) {
            const Plant& plant = plants.at(seen[index].inTile).plant;
            OrderedJson json{{"index", index + 1}};
            json.update(plantFields(shot.scene, coordinates, plant));
            addPixelFields(shot, plant, index, json);
            use(index, std::move(json));
        }
    });
}

}  // namespace verdure
