#include "render/output/plant_table.hpp"

#include <fmt/format.h>

#include "render/plants/plant_query.hpp"
#include "render/scene/coordinates.hpp"

namespace verdure {
namespace {

constexpr std::string_view kHeader =
    "id,source_id,species,source_species,status,x,y,z,height_m,crown_diameter_m,dbh_cm,"
    "variant,yaw_deg,lean_east,lean_north,traits\n";

/// Starts with a letter, so that no spreadsheet takes it for a number or a date.
std::string idText(const PlantId& id) {
    return fmt::format("{}_{}_{}_{}", id.layer == PlantLayer::Forest ? 'f' : 'p', id.quad.x, id.quad.y,
                       id.point);
}

void appendRow(std::string& csv, const Species& species, const Plant& plant, dvec2 position, int decimals) {
    fmt::format_to(std::back_inserter(csv),
                   "{},,{},,{},{:.{}f},{:.{}f},{:.3f},{:.2f},{:.2f},{:.1f},{},{:.2f},{:.4f},{:.4f},{}\n",
                   idText(plant.id), csvText(species.name), species.kind == PlantKind::Snag ? "dead" : "live",
                   position.x, decimals, position.y, decimals, plant.elevationMetres, plant.size.heightMetres,
                   plant.size.crownDiameterMetres, plant.size.dbhCentimetres, plant.variant,
                   glm::degrees(plant.yawRadians), plant.lean.x, plant.lean.y, plant.traits);
}

/// A box of the ground space round the part of a caller's box that is on the scene.
Box2 groundUnder(const Scene& scene, const Coordinates& coordinates, const Box2& bbox) {
    const Box2 sceneBox = coordinates.crsFromGround()(scene.boundsGround);
    if (!bbox.overlaps(sceneBox)) {
        coordinates.locate(bbox.nearest(sceneBox.centre()), "bbox");  // Explains a box that is far away.
        return {};
    }
    const Box2 ground = coordinates.groundFromCrs()(bbox.clippedTo(sceneBox));
    return ground.grown(1 + 0.001 * glm::length(ground.size()));  // Edges bulge between their samples.
}

[[noreturn]] void refuseRows(size_t maxRows) {
    Argument{"bbox"}.fail(
        fmt::format("it holds more than the limit of {} plants; ask for a smaller box", maxRows));
}

}  // namespace

std::string csvText(std::string_view text) {
    const bool formula = text.find_first_of("=+-@\t\r") == 0;
    if (!formula && text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string field = formula ? "\"'" : "\"";
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

std::string plantsCsv(const Scene& scene, const PlantQuery& query, size_t maxRows) {
    const Coordinates coordinates(scene, query.crs);
    const Box2 ground = query.bbox ? groundUnder(scene, coordinates, *query.bbox) : scene.boundsGround;
    std::string csv(kHeader);
    if (ground.empty()) return csv;

    constexpr double kEstimateSlack = 1.5;  // Near the limit, only counting can tell.
    const uint32_t seed = query.seed.value_or(scene.file.seed);
    if (estimatePlantCount(scene, seed, ground) > kEstimateSlack * static_cast<double>(maxRows))
        refuseRows(maxRows);

    size_t rows = 0;
    forEachPlant(scene, seed, ground, [&](const Plant& plant) {
        const Species& species = scene.species[plant.species];
        const dvec2 position = coordinates.crsFromGround()(plant.ground);
        if (species.kind == PlantKind::Object || (query.bbox && !query.bbox->contains(position))) return true;
        appendRow(csv, species, plant, position, coordinates.crs().inDegrees() ? 8 : 3);
        return ++rows <= maxRows;
    });
    if (rows > maxRows) refuseRows(maxRows);
    return csv;
}

}  // namespace verdure
