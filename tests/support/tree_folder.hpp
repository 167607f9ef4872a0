#pragma once

#include <map>

#include "render/output/export/plant_table.hpp"
#include "render/scene/inventory.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {

using PlantRows = std::vector<OrderedJson>;

inline PlantRows plantRowsOf(const Scene& scene, std::string_view query = "") {
    PlantRows rows;
    forEachPlantRow(scene, parsePlantQuery(argumentsOf(query)), 1'000'000,
                    [&](const PlantRow& row) { rows.push_back(plantFields(row)); });
    return rows;
}

/// By their `source_id`.
inline std::map<std::string, OrderedJson> treesOf(const Scene& scene) {
    std::map<std::string, OrderedJson> trees;
    for (const OrderedJson& row : plantRowsOf(scene)) trees[row["source_id"].get<std::string>()] = row;
    return trees;
}

inline double numberIn(const OrderedJson& row, const char* field) {
    return row.at(field).get<double>();
}

inline std::string warningsOf(const Scene& scene) {
    std::string text;
    for (const std::string& warning : scene.inventory->report.warnings) text += warning + '\n';
    return text;
}

struct TreeFolder : SceneFolder {
    /// A scene of a list, with any more members of its file and any members of `columns`.
    std::shared_ptr<const Scene> listed(std::string_view text, const std::string& more = "",
                                        const std::string& columns = "",
                                        const std::string& name = "trees.csv") const {
        writeFileWhole(*this / name, text);
        return sceneOf(fmt::format(R"("trees": {{"file": "{}", "columns": {{{}}}}}{}{})", name, columns,
                                   more.empty() ? "" : ", ", more),
                       path());
    }

    /// Why no new scene can be made of a list: an error, or the first doubt.
    std::string refusal(std::string_view text, const std::string& more = "",
                        const std::string& columns = "") const {
        const auto open = [&] {
            const auto scene = listed(text, more, columns);
            for (const std::string& doubt : scene->inventory->report.doubts) throw InputError(doubt);
        };
        return refusalOf(open).what();
    }
};

inline const std::string kUtm = R"("crs": "EPSG:32612")";

}  // namespace verdure::test
