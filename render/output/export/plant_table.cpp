#include "render/output/export/plant_table.hpp"

#include <fmt/format.h>

#include "render/plants/plant_query.hpp"
#include "render/scene/inventory.hpp"
#include "render/terrain/height_field.hpp"

namespace verdure {
namespace {

constexpr int kText = -1;
constexpr int kCoordinate = -2;

struct Column {
    const char* name;
    int decimals;
};

constexpr auto kColumns = std::to_array<Column>({{"id", kText},
                                                 {"source_id", kText},
                                                 {"species", kText},
                                                 {"source_species", kText},
                                                 {"status", kText},
                                                 {"x", kCoordinate},
                                                 {"y", kCoordinate},
                                                 {"z", 3},
                                                 {"height_m", 2},
                                                 {"crown_diameter_m", 2},
                                                 {"dbh_cm", 1},
                                                 {"variant", 0},
                                                 {"yaw_deg", 2},
                                                 {"lean_east", 4},
                                                 {"lean_north", 4},
                                                 {"traits", 0},
                                                 {"crs", kText}});

/// What the table says of a plant, where that may differ from what is drawn.
struct Description {
    std::string id;
    std::string_view sourceId;
    std::string_view species;
    std::string_view sourceSpecies;
    std::string_view status;
    dvec3 foot;
    PlantSize size;
};

/// Its id follows from its row, or from its place among the tops of a canopy, and so not from the scene.
Description describeListed(const Scene& scene, const Plant& plant, const ListedTree& tree) {
    const Inventory& inventory = *scene.inventory;
    return {.id = fmt::format("{}_{}", tree.detected ? 'c' : 't', tree.number),
            .sourceId = inventory.texts[tree.sourceId],
            .species = inventory.species[tree.species].species.name,
            .sourceSpecies = inventory.texts[tree.sourceSpecies],
            .status = kStatusNames.at(static_cast<size_t>(plant.dead ? TreeStatus::Dead : tree.status)),
            .foot = {tree.at, plant.fallen ? groundHeight(scene, tree.at) : plant.elevationMetres},
            .size = plant.fallen ? tree.size : plant.size};
}

/// An id starts with a letter, so that no spreadsheet takes it for a number or a date.
Description describe(const Scene& scene, const Plant& plant) {
    if (plant.listed) return describeListed(scene, plant, scene.inventory->trees.all()[*plant.listed]);
    constexpr std::string_view kLayerLetters = "fpues";
    const Species& species = scene.species[plant.species];
    return {.id = fmt::format("{}_{}_{}_{}", kLayerLetters.at(static_cast<size_t>(plant.id.layer)),
                              plant.id.quad.x, plant.id.quad.y, plant.id.point),
            .species = species.name,
            .status = plant.dead || species.kind == PlantKind::Snag ? "dead" : "live",
            .foot = {plant.ground, plant.elevationMetres},
            .size = plant.size};
}

double rounded(double value, int decimals) {
    const double steps = std::pow(10, decimals);
    return std::round(value * steps) / steps + 0.0;  // The sum turns -0 into 0.
}

PlantRow rowOf(const Scene& scene, const Coordinates& coordinates, const Plant& plant) {
    const Description tree = describe(scene, plant);
    const dvec2 position = coordinates.crsFromGround()(dvec2(tree.foot));
    PlantRow row{tree.foot,
                 position,
                 {tree.id, std::string(tree.sourceId), std::string(tree.species),
                  std::string(tree.sourceSpecies), std::string(tree.status), position.x, position.y,
                  tree.foot.z, tree.size.heightMetres, tree.size.crownDiameterMetres,
                  tree.size.dbhCentimetres, int64_t{plant.variant}, glm::degrees(plant.yawRadians),
                  plant.lean.x, plant.lean.y, int64_t{plant.traits}, authorityCodeOf(coordinates.crs())}};
    for (size_t column = 0; column < kColumns.size(); ++column) {
        if (auto* number = std::get_if<double>(&row.values[column]))
            *number = rounded(*number, decimalsOf(column, coordinates.crs()));
    }
    return row;
}

/// A planet's seas and deserts hold no plants to count against the limit on rows, but take time to search.
std::vector<Box2> boxesOnPlanet(const Scene& scene, const PlantQuery& query) {
    constexpr double kMostSquareKilometres = 400;
    if (!query.bbox) Argument{"bbox"}.fail("a planet needs one");
    std::vector<Box2> boxes =
        scene.ground->boxesUnder(*query.bbox, Coordinates(scene, query.crs).groundFromCrs());
    double squareUnits = 0;
    for (const Box2& box : boxes) squareUnits += box.size().x * box.size().y;
    if (squareUnits > 1e6 * kMostSquareKilometres)
        Argument{"bbox"}.fail(
            fmt::format("on a planet the limit is about {} square kilometres", kMostSquareKilometres));
    return boxes;
}

[[noreturn]] void refuseRows(size_t maxRows) {
    Argument{"bbox"}.fail(
        fmt::format("it holds more than the limit of {} plants; ask for a smaller box", maxRows));
}

bool hasRow(const Scene& scene, const Plant& plant) {
    return scene.species[plant.species].kind != PlantKind::Object || plant.listed;
}

/// Refuses a query that is sure to exceed the limit, before any row is made.
void checkRowCount(const Scene& scene, const PlantQuery& query, const std::vector<Box2>& boxes,
                   size_t maxRows) {
    constexpr double kEstimateSlack = 1.5;
    const auto limit = static_cast<double>(maxRows);
    const uint32_t seed = query.seed.value_or(scene.file.seed);
    double estimate = 0;
    for (const Box2& box : boxes) estimate += estimatePlantCount(scene, seed, box);
    if (estimate > kEstimateSlack * limit) refuseRows(maxRows);
    if (estimate < limit / 2) return;

    const Coordinates coordinates(scene, query.crs);
    const auto counts = [&](const Plant& plant) {
        return hasRow(scene, plant) &&
               (!query.bbox || query.bbox->contains(coordinates.crsFromGround()(plant.ground)));
    };
    for (const Box2& box : boxes) {
        if (surelyHoldsMore(scene, seed, box, limit, counts)) refuseRows(maxRows);
    }
}

}  // namespace

std::string authorityCodeOf(const Crs& crs) {
    return crs.name().starts_with('+') ? "" : crs.name();
}

std::vector<Box2> groundUnder(const Scene& scene, const PlantQuery& query) {
    if (scene.planet) return boxesOnPlanet(scene, query);
    if (!query.bbox) return {scene.boundsGround};
    const Coordinates coordinates(scene, query.crs);
    const Box2 sceneBox = coordinates.crsFromGround()(scene.boundsGround);
    if (query.bbox->overlaps(sceneBox))
        return scene.ground->boxesUnder(query.bbox->clippedTo(sceneBox), coordinates.groundFromCrs());
    coordinates.locate(query.bbox->nearest(sceneBox.centre()), "bbox");  // Explains a box that is far away.
    return {};
}

const std::vector<FieldDefinition>& plantColumns() {
    static const std::vector<FieldDefinition> kFields = [] {
        std::vector<FieldDefinition> fields;
        for (const Column& column : kColumns) {
            FieldValue& example = fields.emplace_back(FieldDefinition{column.name}).example;
            if (column.decimals == 0) example = int64_t{0};
            if (column.decimals != 0 && column.decimals != kText) example = 0.0;
        }
        return fields;
    }();
    return kFields;
}

int decimalsOf(size_t column, const Crs& crs) {
    const int decimals = kColumns.at(column).decimals;
    if (decimals != kCoordinate) return decimals;
    return crs.inDegrees() ? 8 : 3;
}

OrderedJson plantFields(const Scene& scene, const Coordinates& coordinates, const Plant& plant) {
    return plantFields(rowOf(scene, coordinates, plant));
}

OrderedJson plantFields(const PlantRow& row, std::span<const FieldDefinition> columns) {
    OrderedJson fields;
    for (size_t column = 0; column < columns.size(); ++column)
        std::visit([&](const auto& value) { fields[columns[column].name] = value; }, row.values[column]);
    return fields;
}

void forEachPlantRow(const Scene& scene, const PlantQuery& query, size_t maxRows,
                     const std::function<void(const PlantRow&)>& visit) {
    const Coordinates coordinates(scene, query.crs);
    const std::vector<Box2> boxes = groundUnder(scene, query);
    checkRowCount(scene, query, boxes, maxRows);

    const uint32_t seed = query.seed.value_or(scene.file.seed);
    size_t rows = 0;
    const auto take = [&](const Plant& plant) {
        if (!hasRow(scene, plant)) return true;
        PlantRow row = rowOf(scene, coordinates, plant);
        row.plant = &plant;
        if (query.bbox && !query.bbox->contains(row.position)) return true;
        visit(row);
        return ++rows <= maxRows;
    };
    for (const Box2& box : boxes) forEachPlant(scene, seed, box, take);
    if (rows > maxRows) refuseRows(maxRows);
}

PointTable plantTable(const Scene& scene, const PlantQuery& query, size_t maxRows) {
    PointTable table{"plants", Coordinates(scene, query.crs).crs(), plantColumns()};
    for (size_t column = 0; column < kColumns.size(); ++column)
        table.decimals.push_back(decimalsOf(column, table.crs));
    table.forEachRow = [&scene, query, maxRows](const PointTable::Visit& visit) {
        forEachPlantRow(scene, query, maxRows, visit);
    };
    return table;
}

}  // namespace verdure
