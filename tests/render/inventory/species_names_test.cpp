#include "render/inventory/names/species_names.hpp"

#include "render/inventory/keys.hpp"
#include "render/inventory/tree_config.hpp"
#include "render/species/species.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Every built-in species reads back from its own name, and a tree from its Latin name too") {
    const SpeciesNames names({}, {});
    for (const std::string& name : builtInSpeciesNames()) {
        CAPTURE(name);
        CHECK(names.sourceOf(name, nullptr) == name);
        const Species species = loadSpecies(name);
        if (species.kind != PlantKind::Tree) continue;
        CHECK(loadSpecies(names.sourceOf(species.latinName, nullptr).value()).latinName == species.latinName);
    }
}

TEST_CASE("Every name and code leads to a built-in species") {
    const std::vector<std::string> builtIn = builtInSpeciesNames();
    for (const char* table : {"genera", "names"}) {
        for (const auto& [name, meaning] : meaningsAt(treeConfig("species_names"), table)) {
            CAPTURE(name, meaning);
            CHECK(std::ranges::binary_search(builtIn, meaning));
        }
    }
    const SpeciesNames names({}, {});
    for (const CodeSystem& system : codeSystems()) {
        for (const auto& [code, meaning] : system.codes) {
            CAPTURE(system.name, code, meaning);
            CHECK(std::ranges::binary_search(builtIn, names.sourceOf(code, &system).value_or("")));
        }
    }
}

TEST_CASE("A species that looks unlike its genus is known by its Latin name, its common name and its codes") {
    const auto [name, system, species] = GENERATE(table<std::string, std::string, std::string>({
        {"Pinus ponderosa var. scopulorum", "", "ponderosa-pine"},
        {"Pinus nigra", "", "pine"},
        {"P. strobus", "", "white-pine"},
        {"Eastern white pine", "", "white-pine"},
        {"Oak, northern red", "", "red-oak"},
        {"Coast live oak", "", "holm-oak"},
        {"Incense cedar", "", "western-redcedar"},
        {"Atlas cedar", "", "cedar"},
        {"Trauerweide", "", "weeping-willow"},
        {"Silberweide", "", "willow"},
        {"Balsam fir", "", "balsam-fir"},
        {"Balsam poplar", "", "cottonwood"},
        {"Cabbage palmetto", "", "fan-palm"},
        {"PIED", "plants", "pinyon"},
        {"JUOS", "plants", "utah-juniper"},
        {"quil", "latin", "holm-oak"},
        {"RW", "fvs", "redwood"},
        {"PLI", "bc", "lodgepole-pine"},
        {"746", "fia", "aspen"},
    }));
    CAPTURE(name);
    CHECK(SpeciesNames({}, {}).sourceOf(name, codeSystemNamed(system)) == species);
}

}  // namespace verdure
