#include "render/scene/land/legend.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scene_folder.hpp"

namespace verdure::test {
namespace {

LandClass classOf(const Legend& legend, float code) {
    return legend.classes.at(legend.indexOf(code));
}

}  // namespace

TEST_CASE("The built-in legends know their water, ice and forests") {
    const auto [name, water, ice, forest] =
        GENERATE(table<std::string, float, float, float>({{"nlcd", 11, 12, 42},
                                                          {"WorldCover", 80, 70, 10},
                                                          {"corine", 512, 335, 312},
                                                          {"corine", 41, 34, 24},
                                                          {"igbp", 0, 15, 1},
                                                          {"igbp", 17, 15, 3}}));
    const Legend legend = loadLegend(name);
    CHECK(classOf(legend, water).water);
    CHECK(classOf(legend, ice).ground[indexOf(GroundKind::Snow)] == 1);
    CHECK(classOf(legend, ice).grass == 0);
    CHECK(classOf(legend, forest).trees > 0.5);
    CHECK(legend.indexOf(forest + 0.5F) == Legend::kUnlisted);
}

TEST_CASE("A wrong legend is refused by file, key and cause") {
    const auto [classes, cause] = GENERATE(table<std::string, std::string>({
        {R"({"code": 1, "ground": "rok"})", "did you mean 'rock'"},
        {R"({"code": 1, "Trees": 0.5})", "did you mean 'trees'"},
        {R"({"code": 1, "trees": 70})", "from 0 to 1"},
        {R"({"code": 1, "ground": {"rock": 0.7, "sand": 0.7}})", "add up to 1.4"},
        {R"({"code": [1, 2]}, {"code": 2})", "code 2 is given twice"},
        {R"({"name": "Lake"})", "code': it is missing"},
        {R"({"code": 1, "species": "sprucee"})", "did you mean 'spruce'"},
        {R"({"code": 1, "water": true, "kind": "conifer"})", "in water"},
    }));
    const TemporaryFolder folder;
    writeFileWhole(folder / "mine.json", R"({"version": 1, "classes": [)" + classes + "]}");
    const std::string message = refusalOf([&] { loadLegend("mine.json", folder.path()); }).what();
    CHECK_THAT(message, mentions("mine.json: key 'classes["));
    CHECK_THAT(message, mentions(cause));
}

TEST_CASE("A scene's revision follows its classes and its legend") {
    const SceneFolder folder;
    const auto revisionWith = [&](const std::string& ground) {
        writeFileWhole(folder / "legend.json",
                       R"({"version": 1, "classes": [{"code": 1, "ground": ")" + ground + R"("}]})");
        return folder.classed("legend.json")->revision;
    };
    folder.write("classes.tif", [](dvec2) { return 1; });
    const uint64_t first = revisionWith("rock");
    CHECK(revisionWith("rock") == first);
    CHECK(revisionWith("sand") != first);
    folder.write("classes.tif", [](dvec2) { return 2; });
    CHECK(revisionWith("rock") != first);
}

}  // namespace verdure::test
