#include "render/scene/edits/harvest_plan.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/feature_file.hpp"
#include "render/inventory/columns/cell_values.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/plan_words.hpp"

namespace verdure {
namespace {

using nlohmann::json;

enum class Form : uint8_t { Text, Op, Surface, Truth, Year, Share, Count, Metres, Centimetres };

/// Attributes such as `id` and `radius` are left out, since maps have those for purposes of their own.
const std::map<std::string, Form>& formsByKey() {
    using enum Form;
    static const std::map<std::string, Form> kForms{
        {"op", Op},           {"plants", Text},           {"species", Text},        {"surface", Surface},
        {"regrow", Truth},    {"flowers", Truth},         {"year", Year},           {"keep", Share},
        {"seed", Count},      {"per_hectare", Count},     {"height", Metres},       {"width", Metres},
        {"dbh", Centimetres}, {"crown_diameter", Metres}, {"min_dbh", Centimetres}, {"max_dbh", Centimetres}};
    return kForms;
}

/// A Shapefile cuts the names of its attributes to ten letters.
bool namesKey(const std::string& column, const std::string& key) {
    return meaningInPlan("column", column) == key || keyOf(column) == keyOf(key) ||
           keyOf(column) == keyOf(key.substr(0, 10));
}

/// It is null for a 0 that stands for no value, as it does in files that cannot hold an empty number.
json numberIn(const std::string& cell, Form form) {
    const std::optional<Quantity> quantity = quantityIn(cell);
    if (quantity && quantity->value == 0 && form != Form::Share) return {};
    if (form == Form::Year) return yearIn(cell) ? json(*yearIn(cell)) : json(cell);
    if (!quantity) return cell;
    if (form == Form::Share) return quantity->value / (cell.ends_with('%') ? 100 : 1);
    if (form == Form::Count || !quantity->unit) return quantity->value;
    return quantity->value * quantity->unit->metres * (form == Form::Centimetres ? 100 : 1);
}

/// What cannot be understood stays text, so that the edit's reader refuses it by its key.
json valueIn(const std::string& cell, Form form) {
    if (saysNothing(cell)) return {};
    if (form == Form::Text) return cell;
    if (form == Form::Op) return meaningInPlan("op", cell).value_or(cell);
    if (form == Form::Surface) return meaningInPlan("surface", cell).value_or(cell);
    if (form != Form::Truth) return numberIn(cell, form);
    const std::optional<std::string> truth = meaningInPlan("truth", cell);
    return truth ? json(truth == "true") : json(cell);
}

class PlanReader {
public:
    /// With no `layer`, it reads the first whose shapes suit the usual op.
    PlanReader(const std::filesystem::path& path, const std::string& layer, const json& usual,
               const Scene& scene)
        : usual_(usual),
          file_({path, "", layer},
                usual.value("op", json()) == "road" ? TableShapes::Lines : TableShapes::Polygons),
          source_(file_.layerNames().size() > 1 && !layer.empty()
                      ? fmt::format("{}, layer '{}'", path.string(), excerpt(layer))
                      : path.string()),
          crsName_(file_.crs().value_or(scene.crs).name()),
          toScene_(file_.crs().value_or(scene.crs), scene.crs) {}

    void addTo(std::vector<JsonReader>& edits, size_t most) {
        while (const std::optional<Feature> feature = file_.next()) {
            if (edits.size() == most)
                file_.fail(fmt::format("it holds more than the limit of {} features", most));
            json edit = editOf(*feature);
            if (edit.contains("id") && edit["id"].is_number_unsigned())
                edit["id"] = edit["id"].get<uint64_t>() + edits.size();
            edits.push_back(named(edit, *feature));
        }
    }

private:
    JsonReader named(const json& edit, const Feature& feature) const {
        return JsonReader::parse(edit.dump(-1, ' ', false, json::error_handler_t::replace),
                                 fmt::format("{}: feature {}", source_, feature.number));
    }

    json attributesOf(const Feature& feature) const {
        json attributes = json::object();
        for (size_t column = 0; column < feature.cells.size(); ++column) {
            if (meaningInPlan("column", file_.columns()[column]) == "width ft") {
                const json feet = valueIn(feature.cells[column], Form::Count);
                if (!feet.is_null())
                    attributes["width"] = feet.is_number() ? json(feet.get<double>() * kFoot.metres) : feet;
            }
            for (const auto& [key, form] : formsByKey()) {
                if (!namesKey(file_.columns()[column], key)) continue;
                if (json value = valueIn(feature.cells[column], form); !value.is_null())
                    attributes[key] = std::move(value);
            }
        }
        return attributes;
    }

    /// A table has every column in every row, so what does not apply to a feature's op is passed over.
    json editOf(const Feature& feature) const {
        const json own = attributesOf(feature);
        json edit = usual_;
        edit.update(own);
        if (!edit.contains("op"))
            file_.failAtFeature("it has no attribute 'op'; say what to do with --op, such as --op clear");
        addPlace(feature, edit);
        const EditKind kind = kindOfEdit(named(edit, feature));
        checkSuits(feature, kind.op, own);
        const std::vector<std::string> keys = keysOfEdit(kind);
        const bool hasOwnOp = usual_.value("op", json()) != edit["op"];
        for (const auto& [key, form] : formsByKey()) {
            if (!isAmong(key, keys) && (hasOwnOp || own.contains(key))) edit.erase(key);
        }
        return edit;
    }

    void checkSuits(const Feature& feature, EditOp op, const json& own) const {
        const bool isLine = feature.shape == TableShapes::Lines;
        if (isLine != (op == EditOp::Road))
            file_.failAtFeature(isLine ? "it is a line, not a polygon; only the op 'road' takes lines"
                                       : "it is no line, and a road follows one");
        if (op == EditOp::Clear && own.value("keep", json(0)) != 0)
            file_.failAtFeature(
                fmt::format("its op is 'clear', but its keep is {}; use 'thin' to leave trees",
                            excerpt(own["keep"].dump())));
    }

    json inScene(const Ring& ring) const {
        json points = json::array();
        for (const dvec2 own : ring) {
            const dvec2 point = toScene_(own);
            if (!isFinite(point))
                file_.failAtFeature(
                    fmt::format("{}, {} was read in {}, and is then no place in the scene; state the file's "
                                "true CRS in it",
                                own.x, own.y, crsName_));
            points.push_back({point.x, point.y});
        }
        return points;
    }

    void addPlace(const Feature& feature, json& edit) const {
        if (feature.shape == TableShapes::Points) {
            if (feature.parts.size() > 1) file_.failAtFeature("it has several points; give each a feature");
            edit["at"] = inScene(feature.parts[0][0])[0];
            return;
        }
        const bool isLine = feature.shape == TableShapes::Lines;
        json parts = json::array();
        for (const Polygon& polygon : feature.parts) {
            json rings = json::array();
            for (const Ring& ring : polygon) rings.push_back(inScene(ring));
            parts.push_back(isLine ? rings[0] : rings);
        }
        edit["geometry"] = {{"type", isLine ? "MultiLineString" : "MultiPolygon"}, {"coordinates", parts}};
    }

    const json& usual_;
    FeatureFile file_;
    std::string source_;
    std::string crsName_;
    CrsTransform toScene_;
};

/// Those that have an attribute `op`. If there are none, the result is one empty name.
std::vector<std::string> layersOfPlan(const std::filesystem::path& path) {
    std::vector<std::string> layers = FeatureFile({path}, TableShapes::Polygons).layerNames();
    if (layers.size() == 1) return {""};
    std::erase_if(layers, [&](const std::string& layer) {
        return std::ranges::count(FeatureFile({path, "", layer}, TableShapes::None).columns(), "op", keyOf) ==
               0;
    });
    return layers.empty() ? std::vector<std::string>{""} : layers;
}

}  // namespace

std::vector<JsonReader> readHarvestPlan(const std::filesystem::path& path, const json& usual,
                                        const Scene& scene, size_t most) {
    std::vector<JsonReader> edits;
    for (const std::string& layer : layersOfPlan(path))
        PlanReader(path, layer, usual, scene).addTo(edits, most);
    if (edits.empty()) throw InputError(path.string() + ": it holds no polygon, line or point");
    return edits;
}

}  // namespace verdure
