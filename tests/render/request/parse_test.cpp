#include "render/request/parse.hpp"

#include <nlohmann/json.hpp>

#include "render/request/queries.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/refusals.hpp"
#include "tests/support/scenes.hpp"

namespace verdure {

using test::refusalOf, test::requestOf;

TEST_CASE("A query and a JSON body mean the same") {
    const Request fromQuery = requestOf("eye=1.5,-2e3,10&time=17:30&quality=DRAFT&width=64&_cache=1");
    const Request fromBody = parseRequest(argumentsFromBody(
        R"({"eye": [1.5, -2000, 10], "time": "17:30", "quality": "draft", "width": 64.0, "_note": {}})"));
    CHECK(requestJson(fromQuery) == requestJson(fromBody));
    CHECK(fromQuery.eye->at == dvec2(1.5, -2000));
    CHECK(fromQuery.eye->heightMetres == 10);
    CHECK(fromQuery.quality == Quality::Draft);
    CHECK_FALSE(fromQuery.heightPixels);
}

TEST_CASE("Every parameter is written as it was read") {
    const std::map<std::string, std::string> examples{{"NAME", "shore"},
                                                      {"CODE", "EPSG:4326"},
                                                      {"X,Y[,H]", "1.25,-2,3"},
                                                      {"N", "4294967295"},
                                                      {"AZIMUTH,ELEVATION", "200,15"},
                                                      {"ISO-8601", "2026-07-01T17:30-06:00"},
                                                      {"0..1", "0.5"},
                                                      {"A,B", "color,depth"},
                                                      {"sky|transparent|RRGGBB", "0a80ff"},
                                                      {"auto|SHARE", "0.5"},
                                                      {"YEAR", "2046"},
                                                      {"GEOJSON", R"({"type":"Polygon"})"}};
    for (const Parameter& parameter : viewParameters()) {
        const std::string& form = parameter.form;
        std::string text = parameter.shape == ValueShape::Number ? "12" : form.substr(form.rfind('|') + 1);
        if (examples.contains(form) && parameter.name != "variant") text = examples.at(form);
        CAPTURE(parameter.name);
        const auto json = requestJson(parseRequest({{parameter.name, text}}));
        CHECK(json.size() == 1);
        CHECK(parameter.write(parseRequest(argumentsFromBody(json.dump()))) == text);
    }
}

TEST_CASE("No parameter takes what is not a finite value") {
    const std::string text = GENERATE("", "nan", "inf", "-inf", "1e999", "12x", "0x10", "1,nan", "1,2,3,4");
    for (const Parameter& parameter : viewParameters()) {
        if (parameter.name == "view") continue;  // Any text may name one.
        CAPTURE(parameter.name, text);
        CHECK(refusalOf([&] { parseRequest({{parameter.name, text}}); }).parameter() == parameter.name);
    }
}

TEST_CASE("A bad parameter is named, with what would be right") {
    const auto [query, parameter, advice] = GENERATE(table<std::string, std::string, std::string>({
        {"windspeed=3", "windspeed", "did you mean 'wind_speed'?"},
        {"pitch=-91", "pitch", "from -90 to 90"},
        {"width=1.5", "width", "whole number"},
        {"width=0", "width", "from 1"},
        {"seed=-1", "seed", "from 0 to 4294967295"},
        {"season=autum", "season", "did you mean 'autumn'?"},
        {"background=red", "background", "RRGGBB"},
        {"sun=10,100", "sun", "elevation from -90 to 90"},
        {"time=2026-02-30", "time", "such as 2026-07-01T17:30"},
        {"crs=EPSG:1", "crs", "such as EPSG:4326"},
        {"t=1&t=2", "t", "twice"},
        {"fov=30&focal_length=50", "focal_length", "only one of"},
        {"eye=0,0&target=1,1&heading=3", "heading", "too much"},
        {"eye=0,0&distance=3", "distance", "too much"},
    }));
    const InputError error = refusalOf([text = query] { requestOf(text); });
    CHECK(error.parameter() == parameter);
    CHECK_THAT(error.what(), mentions(advice));
}

TEST_CASE("A body must be an object of numbers, text and arrays of numbers") {
    const auto blamed = [](const char* body) {
        return refusalOf([&] { argumentsFromBody(body); }).parameter();
    };
    CHECK(blamed("width=3") == "body");
    CHECK(blamed("[1]") == "body");
    CHECK(blamed(R"({"eye": [[1], 2]})") == "eye");
    CHECK(blamed(R"({"t": null})") == "t");
}

TEST_CASE("Queries for plants and elevation take only their own parameters") {
    CHECK(parsePlantQuery(test::argumentsOf("bbox=1,2,3,4")).bbox->max == dvec2(3, 4));
    CHECK(parsePointQuery(test::argumentsOf("at=5,6&crs=EPSG:4326")).crs == "EPSG:4326");
    CHECK_THROWS_WITH(parsePlantQuery(test::argumentsOf("bbox=3,2,1,4")), mentions("bbox: "));
    CHECK_THROWS_WITH(parsePlantQuery(test::argumentsOf("width=3")), mentions("width: unknown"));
    CHECK_THROWS_WITH(parsePointQuery({}), mentions("at: it is missing"));
}

}  // namespace verdure
