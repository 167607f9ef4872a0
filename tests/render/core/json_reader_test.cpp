#include "render/core/json_reader.hpp"

#include "render/core/text.hpp"
#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("A fault in JSON names the file and the whole way to the key") {
    const JsonReader root = JsonReader::parse(R"({"stand": {"trees": [1, 2.5, "x"]}})", "f.json");
    const std::vector<JsonReader> trees = root.at("stand").at("trees").items(1, 3);
    CHECK(trees[1].number({0, 3}) == 2.5);
    CHECK_THROWS_WITH(trees[2].number({0, 3}),
                      R"(f.json: key 'stand.trees[2]': expected a number from 0 to 3, found "x")");
    CHECK_THROWS_WITH(trees[1].integer({0, 3}), mentions("trees[1]") && mentions("whole number"));
    CHECK_THROWS_WITH(root.at("stand").at("age"), "f.json: key 'stand.age': it is missing");
    CHECK_THROWS_WITH(root.at("stand").allowOnly({"tree", "age"}), mentions("did you mean 'tree'?"));
}

TEST_CASE("JSON may have comments, a byte order mark and Windows line ends") {
    CHECK(JsonReader::parse("\xEF\xBB\xBF{\r\n// why\r\n\"a\": true}\r\n", "f.json").at("a").boolean());
}

TEST_CASE("Broken or very deep JSON is refused with its place") {
    CHECK_THROWS_WITH(JsonReader::parse("{\n\"a\": 1,\n}", "f.json"),
                      mentions("f.json") && mentions("line 3"));
    CHECK_THROWS_WITH(JsonReader::parse("[1e999]", "f.json"), mentions("not valid JSON"));
    CHECK_THROWS_WITH(JsonReader::parse(std::string(100'000, '['), "f.json"), mentions("32 levels"));
}

TEST_CASE("A key that JSON holds twice is refused, since one value would be lost") {
    CHECK_THROWS_WITH(JsonReader::parse(R"({"a": {"b": 1}, "a": 2})", "f.json"),
                      mentions("'a' is given twice"));
    CHECK(JsonReader::parse(R"({"a": {"b": 1}, "b": [{"a": 1}, {"a": 2}]})", "f.json").keys().size() == 2);
}

TEST_CASE("A file from a later Verdure is refused") {
    CHECK(JsonReader::parse(R"({"version": 1})", "f.json").version(2) == 1);
    CHECK_THROWS_WITH(JsonReader::parse(R"({"version": 3})", "f.json").version(2),
                      mentions("up to version 2"));
}

TEST_CASE("A suggestion is the nearest name, or else all of them") {
    const std::vector<std::string> known{"oak", "pine", "spruce"};
    CHECK(suggestion("Spurce", known) == "did you mean 'spruce'?");
    CHECK(suggestion("eucalyptus", known) == "use one of: oak, pine, spruce");
}

}  // namespace verdure
