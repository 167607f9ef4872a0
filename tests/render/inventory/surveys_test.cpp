// Lists with no coordinates, and lists that hold several surveys.
#include <set>

#include "render/scene/surveys.hpp"
#include "render/species/plant_model.hpp"
#include "render/species/variant_choice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure {
namespace {

using test::numberIn;
using TreesById = std::map<std::string, OrderedJson>;

Scene surveyOf(const Scene& scene, int year) {
    Scene copy = scene;
    adoptSurvey(copy, copy.year = year);
    return copy;
}

TreesById treesIn(const Scene& scene, int year, const std::string& status = "live") {
    TreesById trees;
    for (const OrderedJson& row : test::plantRowsOf(surveyOf(scene, year))) {
        if (row["status"] == status && row["id"].get<std::string>().starts_with("t_")) trees[row["id"]] = row;
    }
    return trees;
}

dvec2 placeOf(const OrderedJson& tree) {
    return {numberIn(tree, "x"), numberIn(tree, "y")};
}

/// The number of trees, and the sum of their diameters' squares.
dvec2 stockingOf(const TreesById& trees) {
    dvec2 sums(0);
    for (const auto& [id, tree] : trees) sums += dvec2(1, square(numberIn(tree, "dbh_cm")));
    return sums;
}

/// A simulator's output for three decades, in which each record is a fraction of a tree or a few trees.
struct Simulation {
    Simulation() {
        for (const int year : {2020, 2030, 2040}) {
            for (int record = 0; record < 30; ++record) {
                const double decades = (year - 2020) / 10.0;
                const double survival = 0.5 + 0.015 * record;
                const double perHectare = (record < 20 ? 9.3 : 0.37) * std::pow(survival, decades);
                const double dbh = 10 + record * record / 8.0 + 3 * decades;
                text += fmt::format("{},{},{},{:.1f},{},{},{}\n", year, record,
                                    record % 3 == 0 ? "beech" : "fir", dbh, 9 + record + 2 * decades,
                                    perHectare, year == 2020 ? 0 : perHectare / survival - perHectare);
                wanted[year] += perHectare * dvec2(1, square(dbh));
            }
        }
    }

    std::string text = "year,tree,species,dbh_cm,height_m,trees_per_ha,dead_per_ha\n";
    std::map<int, dvec2> wanted;
};

void checkSurvivors(const TreesById& earlier, const TreesById& later) {
    REQUIRE_FALSE(later.empty());
    for (const auto& [id, tree] : later) {
        REQUIRE(earlier.contains(id));
        for (const char* field : {"x", "y", "species", "traits"}) CHECK(tree[field] == earlier.at(id)[field]);
        CHECK(numberIn(tree, "height_m") > numberIn(earlier.at(id), "height_m"));
    }
}

std::string svsStand(std::string_view title, std::initializer_list<dvec2> xsAndHeights) {
    std::string text = fmt::format("#TITLE {}\n#PLOTSIZE 60 60\n#UNITS METRIC\n", title);
    for (const dvec2 tree : xsAndHeights)
        text += fmt::format("DF 1 0 0 1 30 {} 0 0 0 2 .4 2 .4 2 .4 2 .4 1 0 {} 20 0\n", tree.y, tree.x);
    return text;
}

}  // namespace

TEST_CASE("Each survey of a tally has its density and basal area, and its survivors stay put",
          "[inventory]") {
    const test::TreeFolder folder;
    const Simulation list;
    const auto scene = folder.listed(list.text);
    CHECK(scene->year == 2020);
    for (const auto& [year, wanted] : list.wanted) {
        const dvec2 drawn = stockingOf(treesIn(*scene, year));
        CHECK(drawn.x == Approx(wanted.x).epsilon(0.03));
        CHECK(drawn.y == Approx(wanted.y).epsilon(0.03));
    }
    const TreesById first = treesIn(*scene, 2020), second = treesIn(*scene, 2030);
    checkSurvivors(first, second);
    checkSurvivors(second, treesIn(*scene, 2040));
    const TreesById snags = treesIn(*scene, 2030, "dead");
    CHECK(snags.size() == Approx(first.size() - second.size()).margin(2));
    const auto grewThere = [&](const auto& snag) {
        return first.contains(snag.first) && !second.contains(snag.first);
    };
    CHECK(std::ranges::count_if(snags, grewThere) > 0.8 * static_cast<double>(snags.size()));
}

TEST_CASE("A year picks the survey before it, whichever was shown before", "[inventory]") {
    const test::TreeFolder folder;
    const auto scene = folder.listed(Simulation().text, R"("forest": {"cover": {"fraction": 0}})");
    double tallestMetres = 0;
    for (const auto& [id, tree] : treesIn(*scene, 2040))
        tallestMetres = std::max(tallestMetres, numberIn(tree, "height_m"));
    for (const auto& [year, survey, dataYear] :
         {std::tuple(1990, 2020, 2020), {2039, 2030, 2039}, {2100, 2040, 2040}}) {
        const Scene shown = surveyOf(surveyOf(*scene, 2030), year);
        CHECK(shown.dataYear == dataYear);
        CHECK(shown.revision == surveyOf(*scene, survey).revision);
        CHECK((shown.revision == scene->revision) == (survey == 2020));
        CHECK(shown.inventory->largestMetres == tallestMetres);
        CHECK(shown.file.forest.species.size() == scene->file.forest.species.size());
        CHECK(std::ranges::count(shown.landLayers, shown.surroundings) == 1);
    }
    CHECK(surveyOf(*scene, 2040).file.forest.heightScale > scene->file.forest.heightScale);

    const std::string laterChange = Simulation().text + "2040,77,fir,5,4,30,0\n";
    CHECK(folder.listed(laterChange, R"("forest": {"cover": {"fraction": 0}})")->revision != scene->revision);
}

TEST_CASE("With no ids, the largest trees of each species are those that survive", "[inventory]") {
    const test::TreeFolder folder;
    const auto scene = folder.listed(
        "year,species,dbh_cm,height,tph\n2000,oak,10,9,60\n2000,oak,30,20,20\n2020,oak,38,24,20\n2020,oak,14,"
        "12,10\n");
    const TreesById before = treesIn(*scene, 2000), after = treesIn(*scene, 2020);
    CHECK(after.size() == 30);
    checkSurvivors(before, after);
    for (const auto& [id, tree] : after) CHECK((tree["dbh_cm"] == 38.0) == (before.at(id)["dbh_cm"] == 30.0));
}

TEST_CASE("The trees that die are spread over the whole plot", "[inventory]") {
    const test::TreeFolder folder;
    const TreesById left =
        treesIn(*folder.listed("year,species,dbh_cm,tph\n2000,oak,10,800\n2020,oak,20,200\n"), 2020);
    const auto isNorthern = [](const auto& tree) { return placeOf(tree.second).y > 0; };
    CHECK(std::ranges::count_if(left, isNorthern) == Approx(100).margin(20));
}

TEST_CASE("Spread trees keep apart, stand in no rows, and fill their plot", "[inventory]") {
    const test::TreeFolder folder;
    const TreesById trees = treesIn(*folder.listed("species,dbh_cm,tph\nspruce,40,400\n"), kUsualYear);
    REQUIRE(trees.size() == 400);
    double nearestSum = 0, closest = 100;
    std::map<std::pair<bool, bool>, int> quarters;
    for (const auto& [id, tree] : trees) {
        double nearest = 100;
        for (const auto& [otherId, other] : trees) {
            if (otherId != id) nearest = std::min(nearest, glm::distance(placeOf(tree), placeOf(other)));
        }
        nearestSum += nearest;
        closest = std::min(closest, nearest);
        ++quarters[{placeOf(tree).x > 0, placeOf(tree).y > 0}];
        CHECK(Box2{dvec2(-50), dvec2(50)}.contains(placeOf(tree)));
    }
    // Clark and Evans's index is 1 for random points and 2 for a square grid.
    CHECK(nearestSum / 400 / 2.5 == Approx(1.35).margin(0.2));
    CHECK(closest > 0.8);
    for (const auto& [quarter, count] : quarters) CHECK(count == Approx(100).margin(15));
}

TEST_CASE("A stem map with years is one scene, which opens at its latest survey", "[inventory]") {
    const test::TreeFolder folder;
    const auto scene = folder.listed(
        "tree,year,x,y,height\na,2010,0,0,10\nb,2010,9,0,11\nc,2010,0,9,12\nb,2020,9.4,0,15\na,2020,0,0,"
        "14\nd,2020,9,9,3\n"
        "far,2010,300,0,20\n");
    CHECK(scene->year == 2020);
    const auto namesIn = [&](int year) {
        std::set<std::string> names;
        for (const auto& [id, tree] : treesIn(*scene, year)) names.insert(tree["source_id"]);
        return names;
    };
    CHECK(namesIn(2019) == std::set<std::string>{"a", "b", "c", "far"});
    // The far plot was not measured again, so its tree is not taken for dead.
    CHECK(namesIn(2020) == std::set<std::string>{"a", "b", "d", "far"});
    const TreesById later = treesIn(*scene, 2020);
    checkSurvivors(treesIn(*scene, 2010), {*later.find("t_1"), *later.find("t_2")});

    const auto dated = folder.listed("id,date,x,y,height\na,2011-05-01,0,0,9\nb,2014-05-01,9,0,9\n");
    CHECK_FALSE(dated->surveys);
    CHECK(dated->dataYear == 2014);
    CHECK(treesIn(*dated, 2011).size() == 2);
}

TEST_CASE("An SVS index is one scene of the files that are there", "[inventory]") {
    const test::TreeFolder folder;
    writeFileWhole(folder / "b.svs", svsStand("after", {{30, 25}, {10, 24}}));
    writeFileWhole(folder / "c.svs", svsStand("cleared", {}));
    CHECK(
        folder.listed(svsStand("Stand=7 Year=2011", {{10, 20}, {20, 9}, {30, 21}}), "", "", "a.svs")->year ==
        2011);
    const std::string index =
        "#TREELISTINDEX\r\n\"Stand=7 Year=2011\" \"a.svs\"\r\n\"Stand=7 Year=2016\" \"lost.svs\"\r\n"
        "\"Stand=7 Year=2021 Before\" \"a.svs\"\r\n\"Stand=7 Year=2021 After\" \"C:\\runs\\b.svs\"\r\n"
        "\"Stand=7 Year=2031\" \"c.svs\"\r\n";
    const auto scene = folder.listed(index, "", "", "index.svs");
    CHECK(scene->year == 2011);
    CHECK_THAT(test::warningsOf(*scene), mentions("lost.svs (2016)"));
    CHECK(treesIn(*scene, 2016).size() == 3);
    CHECK(treesIn(*scene, 2021).size() == 2);
    checkSurvivors(treesIn(*scene, 2011), treesIn(*scene, 2021));
    CHECK(treesIn(*scene, 2031).empty());
    CHECK_THROWS_WITH(folder.listed(index + "\"Stand=8 Year=2011\" \"a.svs\"", "", "", "index.svs"),
                      mentions("--select Stand=NAME, with one of: 7, 8"));
}

TEST_CASE("A lone tree's crown widens, but only as far as its measured trunk would bear", "[inventory]") {
    const test::TreeFolder folder;
    const auto scene = folder.listed(
        "tree,species,x,y,height,dbh_cm\nslender,pine,0,0,18,24\nstout,pine,200,0,18,58\nunknown,pine,400,0,"
        "18,\n");
    std::map<std::string, double> crowns;
    for (const OrderedJson& row : test::plantRowsOf(*scene))
        crowns[row["source_id"]] = numberIn(row, "crown_diameter_m");
    // An open-grown pine of 18 m and 58 cm has a crown of 11 m.
    CHECK(crowns.at("stout") == Approx(11).margin(0.1));
    CHECK(crowns.at("unknown") == Approx(11).margin(0.1));
    CHECK(crowns.at("slender") == Approx(6.5).margin(0.5));
}

TEST_CASE("A crown starts where its ratio says", "[inventory]") {
    for (const char* name : {"douglas-fir", "oak"}) {
        const Species species = loadSpecies(name);
        for (const float ratio : {0.2F, 0.5F, 0.8F}) {
            const PlantModel model = buildModel(species, variantForCrown(species, 25, ratio, 0), false);
            std::vector<float> heights;
            for (const PlantVertex& vertex :
                 std::ranges::find(model.parts, PartShape::Cards, &PlantPart::shape)->vertices)
                heights.push_back(vertex.anchor.z / model.size.heightMetres);
            std::ranges::sort(heights);
            CAPTURE(name, ratio);
            CHECK(1 - heights[heights.size() / 50] == Approx(ratio).margin(0.1));
        }
    }
}

}  // namespace verdure
