#include "render/output/export/clump_table.hpp"

#include <fmt/core.h>

#include "render/core/parallel.hpp"
#include "render/grass/clump_list.hpp"
#include "render/plants/clump_query.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure {
namespace {

/// Few layers are at full density in any one place, so this many tries to a row is seldom too few.
constexpr double kTriesPerRow = 4;

/// By area, since counting would take as long as the export.
void checkArea(const Scene& scene, const Box2& ground, size_t maxRows) {
    double triesPerSquareMetre = 1;
    for (const GrassLayer& layer : scene.file.grass) triesPerSquareMetre += 1 / square(layer.spacingMetres);
    const double mostSquareMetres = kTriesPerRow * static_cast<double>(maxRows) / triesPerSquareMetre;
    const double squareMetres = ground.size().x * ground.size().y;
    if (squareMetres <= mostSquareMetres) return;
    Argument{"bbox"}.fail(fmt::format(
        "it covers {:.1f} ha, and the limit for this scene's grass is {:.1f} ha; ask for a smaller box",
        squareMetres / 1e4, mostSquareMetres / 1e4));
}

std::vector<Quad> quadsOver(const Scene& scene, Box2 ground, size_t maxRows) {
    if (scene.clumps) {
        Box2 grown = scene.clumps->bounds();
        for (const Edit* edit : editsTouching(scene, ground)) {
            if (edit->plants != EditedPlants::Grass || edit->removes()) continue;
            grown.add(edit->area.bounds().min);
            grown.add(edit->area.bounds().max);
        }
        ground = ground.clippedTo(grown);
    }
    if (!ground.empty()) checkArea(scene, ground, maxRows);
    return clumpQuadsOver(ground);
}

void forEachRow(const Scene& scene, const PlantQuery& query, size_t maxRows, const PointTable::Visit& visit) {
    const Coordinates coordinates(scene, query.crs);
    const std::vector<std::string> names = clumpLayerNames(scene.file.grass);
    const std::string code = authorityCodeOf(coordinates.crs());
    size_t rows = 0;
    const auto use = [&](const Quad&, const std::vector<SitedClump>& clumps) {
        for (const SitedClump& clump : clumps) {
            const dvec2 at = coordinates.crsFromGround()(dvec2(clump.foot));
            if (query.bbox && !query.bbox->contains(at)) continue;
            if (++rows > maxRows)
                Argument{"bbox"}.fail(
                    fmt::format("it holds more than the limit of {} clumps; ask for a smaller box", maxRows));
            visit({clump.foot,
                   at,
                   {names[clump.layer], at.x, at.y, clump.foot.z, clump.rank, int64_t{clump.traits}, code}});
        }
    };
    const uint32_t seed = query.seed.value_or(scene.file.seed);
    for (const Box2& box : groundUnder(scene, query))
        parallelInBatches(
            quadsOver(scene, box, maxRows), [&](const Quad& quad) { return clumpsOn(scene, seed, quad); },
            use);
}

}  // namespace

PointTable clumpTable(const Scene& scene, const PlantQuery& query, size_t maxRows) {
    const Crs crs = Coordinates(scene, query.crs).crs();
    const int place = crs.inDegrees() ? 8 : 3;
    return {"clumps",
            crs,
            {{"layer", ""},
             {"x", 0.0},
             {"y", 0.0},
             {"z", 0.0},
             {"rank", 0.0},
             {"traits", int64_t{0}},
             {"crs", ""}},
            {0, place, place, 3, 6, 0, 0},
            [&scene, query, maxRows](const PointTable::Visit& visit) {
                forEachRow(scene, query, maxRows, visit);
            }};
}

}  // namespace verdure
