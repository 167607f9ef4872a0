#include "tests/support/catch.hpp"
#include "tests/support/tree_folder.hpp"

namespace verdure {
namespace {

using test::kUtm, test::numberIn, test::treesOf, test::warningsOf;

constexpr std::string_view kClean =
    "id,species,x,y,height_m,dbh_cm\n"
    "a,Quercus robur,500010.5,5101000.25,21.5,45.2\n"
    "b,Norway spruce,500030,5101020,,38\n";

}  // namespace

TEST_CASE("A listed tree stands where the list says, at its size", "[inventory]") {
    const test::TreeFolder folder;
    const auto trees = treesOf(*folder.listed(kClean, kUtm));
    REQUIRE(trees.size() == 2);
    const OrderedJson& oak = trees.at("a");
    CHECK(oak["species"] == "oak");
    CHECK(oak["source_species"] == "Quercus robur");
    CHECK(oak["x"] == 500010.5);
    CHECK(oak["y"] == 5101000.25);
    CHECK(oak["height_m"] == 21.5);
    CHECK(oak["dbh_cm"] == 45.2);
    CHECK(numberIn(oak, "crown_diameter_m") > 8);
    CHECK(numberIn(trees.at("b"), "height_m") ==
          Approx(27).margin(3));  // A mature spruce has 42 cm and 29 m.
}

TEST_CASE("A list as spreadsheets save it gives the trees of the clean one", "[inventory]") {
    const test::TreeFolder folder;
    const auto clean = treesOf(*folder.listed(kClean, kUtm));
    for (const std::string_view text :
         {"\xef\xbb\xbfID;Species;X;Y;Height (m);DBH [cm]\r\n"
          "a;Quercus robur;500010,5;5101000,25;21,5;45,2\r\n;;;;;\r\nb;Norway "
          "spruce;500030;5101020;NA;38\r\n",
          "Plot 7, May\n\nTreeID,Species,Easting,Northing,HEIGHT,dbh_mm,\n"
          "a,\"Quercus robur\", 500010.5 ,5101000.25,\"21,5\",452,\n\nb,Norway "
          "spruce,500030,5101020,-9999,380,\n"
          "Total,,1000040,10202020,21.5,832,\n",
          "dbh_cm\tht\ty\tx\tspecies\ttag\r45.2\t21.5\t5101000.25\t500010.5\tQuercus robur\ta\r"
          "38\tn/a\t5101020\t500030\tNorway spruce\tb"}) {
        CAPTURE(text);
        CHECK(treesOf(*folder.listed(text, kUtm)) == clean);
    }
}

TEST_CASE("What is ambiguous in a list is refused by line and cause", "[inventory]") {
    const test::TreeFolder folder;
    CHECK_THAT(folder.refusal("x,y,height\n1,2,3\n4,5,21,5\n"),
               mentions("line 3") && mentions("decimal point"));
    CHECK_THAT(folder.refusal("x,y\n\"1,234\",2\n"), mentions("line 2") && mentions("thousands"));
    CHECK_THAT(folder.refusal("x;y\n1.234;2\n7,5;3\n"), mentions("'1.234' is ambiguous"));
    CHECK_THAT(folder.refusal("x,y,height\n1,2,ca. 20\n"), mentions("'ca. 20' is not a number"));
    CHECK_THAT(folder.refusal("x,y,note\n1,2,\"a\n3,4,b\n5,6,c\"\n"), mentions("quotation mark"));
    CHECK_THAT(folder.refusal("x,y,species\n1,2,ch\xeane\n"), mentions("UTF-8"));
    CHECK_THAT(folder.refusal("a,b\n1,2\n"), mentions("--column x=NAME") && mentions("a, b"));
    CHECK_THAT(folder.refusal("x,y\n1,2\n", "", R"("height": "H2")"), mentions("height=H2"));
    CHECK_THAT(folder.refusal("x,y\n"), mentions("no tree"));
}

TEST_CASE("Units come from the header or the user, and wrong ones are caught", "[inventory]") {
    const test::TreeFolder folder;
    CHECK_THAT(folder.refusal("x,y,DBH\n1,2,30\n"), mentions("--column dbh=DBH:UNIT"));
    CHECK_THAT(folder.refusal("x,y,Ht\n1,2,110\n3,4,95\n"), mentions("--column height=Ht:ft"));
    CHECK_THAT(folder.refusal("x,y,Ht\n1,2,310\n3,4,295\n"), mentions("--column height=Ht:dm"));
    CHECK_THAT(folder.refusal("x,y,Ht,dbh_cm\n1,2,60,23\n"), mentions("--column height=Ht:ft"));

    const OrderedJson tree = treesOf(*folder.listed("x,y,Ht,U,crown_radius_m\n1,2,100,1.571,3\n", "",
                                                    R"("height": "ht:ft", "girth": "U:m")"))
                                 .at("");
    CHECK(tree["height_m"] == 30.48);
    CHECK(tree["dbh_cm"] == 50.0);
    CHECK(tree["crown_diameter_m"] == 6.0);
}

TEST_CASE("A list that misses its scene is refused with the flag that mends it", "[inventory]") {
    const test::TreeFolder folder;
    folder.write("dem.tif", [](dvec2) { return 100; });
    constexpr std::string_view kSwapped = "E,x,y\na,5101000,500000\n";
    CHECK_THAT(folder.refusal(kSwapped, test::kDem), mentions("--column x=y --column y=x"));
    CHECK_THAT(folder.refusal(kSwapped, kUtm), mentions("--column x=y --column y=x"));
    CHECK(treesOf(*folder.listed(kSwapped, test::kDem, R"("x": "y", "y": "x")")).at("")["z"] != 0);
    CHECK_THAT(folder.refusal("x,y\n-111.0,46.062\n", test::kDem), mentions("--crs EPSG:4326"));
    CHECK_THAT(folder.refusal("x,y\n10.001,50.001\n10.002,50.002\n"), mentions("--crs EPSG:4326"));
    CHECK_THAT(folder.refusal("lon,lat\n46.062,-111.0\n"), mentions("--column x=lat --column y=lon"));
    CHECK_THAT(folder.refusal("x,y\n300000,4000000\n", test::kDem), mentions("does not overlap"));
    CHECK_THAT(folder.refusal("x,y\n3,4\n17,18\n", test::kDem), mentions("+proj=aeqd"));
    CHECK(treesOf(*folder.listed("lon,lat\n-111.0,46.062\n", test::kDem)).at("")["x"] == 500000.0);
}

TEST_CASE("Stems that share a position are one tree, and skipped rows are counted", "[inventory]") {
    const test::TreeFolder folder;
    const auto scene = folder.listed(
        "id,x,y,dbh_cm,status\nthin,0,0,10,\nthick,0,0,30,Alive\nrotten,0,0,50,dead\n"
        "snag,9,0,40,DEAD\nlog,0,9,20,down\nlost,NA,3,20,\ncut,5,5,20,removed\nshort,4\n");
    const auto trees = treesOf(*scene);
    REQUIRE(trees.size() == 3);
    CHECK(trees.at("thick")["status"] == "live");
    CHECK(trees.at("snag")["status"] == "dead");
    CHECK(trees.at("log")["status"] == "fallen");
    CHECK(numberIn(trees.at("log"), "y") - numberIn(trees.at("thick"), "y") == 9);
    CHECK_THAT(warningsOf(*scene), mentions("2 rows (from line 7) skipped: no position") &&
                                       mentions("(line 9) with fewer cells") && mentions("(line 8) skipped"));
}

TEST_CASE("More wood than the ground can hold draws a warning", "[inventory]") {
    const test::TreeFolder folder;
    std::string text = "x,y,D\n";
    for (int tree = 0; tree < 100; ++tree) text += fmt::format("{},{},250\n", tree % 10 * 5, tree / 10 * 5);
    CHECK_THAT(warningsOf(*folder.listed(text, "", R"("dbh": "D:cm")")), mentions("basal area"));
    CHECK(warningsOf(*folder.listed(text, "", R"("dbh": "D:mm")")).empty());
}

TEST_CASE("Names of every kind find their species, and the rest are listed", "[inventory]") {
    const test::TreeFolder folder;
    writeFileWhole(folder / "codes.csv", "family,genus,species,spcode\nPinaceae,Pinus,strobus,p1\n");
    const std::map<std::string, std::string> wanted{{"Picea abies (L.) Karst.", "spruce"},
                                                    {"FAGUS", "beech"},
                                                    {"northern red oak", "red-oak"},
                                                    {"DF", "douglas-fir"},
                                                    {"Rocky Mountain Douglas fir", "douglas-fir"},
                                                    {"P1", "white-pine"},
                                                    {"own", "larch"},
                                                    {"Zzz", "poplar"}};
    std::string text = "id,species,x,y\n";
    for (const auto& [name, species] : wanted) text += fmt::format("{0},{0},{1},0\n", name, text.size());
    const auto scene = folder.listed(text, R"("species_map": "codes.csv", "species_names": {"Own": "Larix"},
                                              "forest": {"cover": {"fraction": 0}, "species": ["poplar"]})");
    const auto trees = treesOf(*scene);
    for (const auto& [name, species] : wanted) CHECK(trees.at(name)["species"] == species);
    CHECK_THAT(warningsOf(*scene), mentions("known for Zzz (as poplar);"));
    CHECK(treesOf(*folder.listed("genus,species,x,y\nPicea,abies,0,0\n")).at("")["species"] == "spruce");
}

TEST_CASE("An SVS stand is the same in either system of units", "[inventory]") {
    const test::TreeFolder folder;
    const auto stand = [&](std::string_view units, double length, double trunk) {
        std::string text =
            fmt::format("#FORMAT 2\n#PLOTSIZE {0} {0}\n#UNITS {1}\n;species\n", 100 * length, units);
        const auto add = [&](std::string_view start, double radius, double x) {
            text += fmt::format("{0} {1} {2} 0 90 0 {3} .4 {3} .4 {3} .4 {3} .4 1 0 {4} {5} 0\n", start,
                                10 * trunk, 100 * length, radius * length, x * length, 50 * length);
        };
        add("DF 1 0 0 1", 10, 50);
        add("DF 2 94 0 1", 0, 60);
        add("RA 3 94 0 3", 0, 0);
        add("DF 4 0 0 2", 0, 70);
        add("RANGEPOLE 0 0 0 1", 0, 100);
        return treesOf(*folder.listed(text, "", "", "stand.SVS"));
    };
    for (const auto& trees : {stand("ENGLISH", 1, 1), stand("METRIC", 0.3048, 2.54)}) {
        REQUIRE(trees.size() == 3);
        CHECK(trees.at("1")["species"] == "douglas-fir");
        CHECK(trees.at("1")["x"] == 0.0);
        CHECK(trees.at("1")["height_m"] == 30.48);
        CHECK(trees.at("1")["crown_diameter_m"] == 6.1);
        CHECK(trees.at("1")["dbh_cm"] == 25.4);
        CHECK(trees.at("2")["status"] == "dead");
        CHECK(trees.at("3")["status"] == "fallen");
        CHECK(trees.at("3")["x"] == -15.24);
        CHECK(trees.at("3")["yaw_deg"] == 0.0);  // Felled to the east.
    }
}

}  // namespace verdure
