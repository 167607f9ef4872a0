#include "render/scene/loading/way_files.hpp"

#include <fmt/ranges.h>

#include "render/core/text.hpp"
#include "render/geo/vector/feature_file.hpp"
#include "render/inventory/columns/cell_values.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/plan_words.hpp"
#include "render/scene/loading/inventory_place.hpp"
#include "render/scene/under_key.hpp"

namespace verdure {
namespace {

struct WayColumn {
    size_t index;
    LengthUnit unit = kMetre;
};

/// Reads one file of roads, or of rivers.
class WayReader {
public:
    WayReader(const Scene& scene, const TableLayer& layer, bool rivers)
        : scene_(scene),
          layer_(layer),
          rivers_(rivers),
          file_({scene.file.folder / layer.file, layer.encoding, layer.table}, TableShapes::Lines),
          width_(columnOf("width")),
          surface_(columnOf("surface")) {}

    void addTo(std::vector<WayPointer>& ways, dvec2 shift) {
        Georeference place{.file = layer_.file.string(), .crs = file_.crs()};
        const GroundFromFile toGround(scene_, place, shift);
        const size_t before = ways.size();
        while (std::optional<Feature> feature = file_.next()) {
            if (feature->shape != TableShapes::Lines)
                file_.failAtFeature("it is no line; give the centre lines");
            for (Polygon& part : feature->parts) {
                for (dvec2& point : part[0]) place.bounds.add(std::exchange(point, toGround(point)));
                addLine(part[0], *feature, ways);
            }
        }
        if (place.bounds.empty()) file_.fail("it holds no line");
        if (ways.size() == before) toGround.refuseAsOffTheScene();
    }

private:
    void addLine(const Ring& line, const Feature& feature, std::vector<WayPointer>& ways) {
        for (const Ring& part : partsWithin(line, boundsOfWays(scene_.boundsGround))) {
            if ((metres_ += lengthMetresOf(part)) > 1000 * kMaxWayKilometres)
                file_.fail(
                    fmt::format("it has more than the limit of {} km on the scene", kMaxWayKilometres));
            ways.push_back(std::make_shared<const Way>(part, kindOf(feature), widthOf(feature)));
        }
    }

    std::optional<WayColumn> columnOf(const std::string& role) const {
        if (const auto chosen = layer_.columns.find(role); chosen != layer_.columns.end())
            return chosenColumn(chosen->second);
        for (size_t index = 0; index < file_.columns().size(); ++index) {
            const std::optional<std::string> meaning = meaningInPlan("column", file_.columns()[index]);
            if (meaning == role) return WayColumn{index};
            if (meaning == role + " ft") return WayColumn{index, kFoot};
        }
        return std::nullopt;
    }

    /// The choice is NAME[:UNIT]. If it is empty, no column has the role.
    std::optional<WayColumn> chosenColumn(const std::string& choice) const {
        if (choice.empty()) return std::nullopt;
        const size_t colon = choice.rfind(':');
        const std::optional<LengthUnit> unit =
            colon == std::string::npos ? std::nullopt : lengthUnitNamed(choice.substr(colon + 1));
        const std::vector<std::string>& names = file_.columns();
        const auto found = std::ranges::find(names, keyOf(unit ? choice.substr(0, colon) : choice), keyOf);
        if (found == names.end())
            file_.fail(
                fmt::format("it has no attribute '{}'; it has: {}", excerpt(choice), fmt::join(names, ", ")));
        return WayColumn{static_cast<size_t>(found - names.begin()), unit.value_or(kMetre)};
    }

    WayKind kindOf(const Feature& feature) const {
        if (rivers_) return WayKind::River;
        if (!surface_ || saysNothing(feature.cells[surface_->index])) return WayKind::Gravel;
        const std::string& cell = feature.cells[surface_->index];
        const std::vector<std::string>& names = roadSurfaceNames();
        const auto found = std::ranges::find(names, meaningInPlan("surface", cell));
        if (found == names.end())
            file_.failAtFeature(
                fmt::format("its surface, '{}', is none of {}; --column surface= leaves the attribute out",
                            excerpt(cell), fmt::join(names, ", ")));
        return static_cast<WayKind>(found - names.begin());
    }

    /// Maps write 0, or a negative code, for a width that nobody measured.
    float widthOf(const Feature& feature) const {
        const float usual = rivers_ ? kUsualRiverMetres : kUsualRoadMetres;
        if (!width_ || saysNothing(feature.cells[width_->index])) return usual;
        const std::string& cell = feature.cells[width_->index];
        const std::optional<Quantity> given = quantityIn(cell);
        const double metres = given ? given->value * given->unit.value_or(width_->unit).metres : 0;
        if (given && metres <= 0) return usual;
        const Limits limits = rivers_ ? kRiverWidthMetres : kRoadWidthMetres;
        if (!given || metres > limits.high)
            file_.failAtFeature(
                fmt::format("its width, '{}', is no length of up to {} m", excerpt(cell), limits.high));
        return static_cast<float>(std::max(metres, limits.low));
    }

    const Scene& scene_;
    const TableLayer& layer_;
    bool rivers_;
    FeatureFile file_;
    std::optional<WayColumn> width_;
    std::optional<WayColumn> surface_;
    double metres_ = 0;
};

}  // namespace

std::shared_ptr<const WayNetwork> readWays(const Scene& scene, dvec2 shift) {
    std::vector<WayPointer> ways;
    for (const bool rivers : {true, false}) {
        const std::optional<TableLayer>& layer = rivers ? scene.file.rivers : scene.file.roads;
        if (!layer) continue;
        underKey(scene.file, rivers ? "rivers" : "roads", [&] {
            if (scene.planet) throw InputError("a planet takes no lines; they are for a local scene");
            WayReader(scene, *layer, rivers).addTo(ways, shift);
        });
    }
    return ways.empty() ? nullptr : std::make_shared<const WayNetwork>(std::move(ways));
}

}  // namespace verdure
