#include "render/inventory/settings_reader.hpp"

#include <fmt/core.h>

#include "render/geo/raster/nodata_list.hpp"
#include "render/inventory/columns/status_words.hpp"
#include "render/inventory/names/species_codes.hpp"

namespace verdure {
namespace {

std::map<std::string, std::string> readTexts(const JsonReader& object) {
    std::map<std::string, std::string> texts;
    for (const std::string& key : object.keys()) texts[key] = object.at(key).text();
    return texts;
}

TableLayer readTableLayer(const JsonReader& object) {
    object.allowOnly(
        {"file", "columns", "encoding", "table", "select", "status", "species_codes", "plot_size_m"});
    TableLayer layer{.file = object.at("file").text(),
                     .encoding = object.textOr("encoding", ""),
                     .table = object.textOr("table", "")};
    if (const auto columns = object.find("columns")) {
        columns->allowOnly(roleNames());
        layer.columns = readTexts(*columns);
    }
    if (const auto select = object.find("select")) {
        for (const std::string& column : select->keys()) layer.select[column] = textsAt(*select, column);
    }
    if (const auto status = object.find("status")) {
        for (const std::string& word : status->keys())
            layer.statuses[word] = rowStatusNames()[status->at(word).choice(rowStatusNames())];
    }
    if (const auto codes = object.find("species_codes"))
        layer.speciesCodes = codeSystemNames()[codes->choice(codeSystemNames())];
    if (const auto size = object.find("plot_size_m")) layer.plotSizeMetres = size->number(kPlotSizeMetres);
    return layer;
}

CanopyLayer readCanopyLayer(const JsonReader& object) {
    object.allowOnly({"file", "unit", "nodata"});
    if (const auto unit = object.find("unit"); unit && !lengthUnitNamed(unit->text()))
        unit->fail(fmt::format("give {}", kUnitNames));
    return {object.at("file").text(), object.textOr("unit", ""), readNodata(object)};
}

}  // namespace

InventorySettings readInventorySettings(const JsonReader& root) {
    InventorySettings settings{.speciesMap = root.textOr("species_map", "")};
    if (const auto trees = root.find("trees")) settings.trees = readTableLayer(*trees);
    if (const auto stands = root.find("stands")) settings.stands = readTableLayer(*stands);
    if (settings.stands && settings.stands->plotSizeMetres)
        root.at("stands").at("plot_size_m").fail("only a tree list has a plot");
    if (const auto canopy = root.find("canopy_height")) settings.canopyHeight = readCanopyLayer(*canopy);
    if (const auto names = root.find("species_names")) settings.speciesNames = readTexts(*names);
    return settings;
}

}  // namespace verdure
