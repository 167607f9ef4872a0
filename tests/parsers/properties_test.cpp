#include "tests/parsers/properties.hpp"

#include <random>

#include "render/core/files.hpp"
#include "tests/support/catch.hpp"

namespace verdure::test {
namespace {

/// Sorted, so that a seed gives the same inputs on any file system.
std::vector<std::string> examplesOf(const std::string& parser) {
    std::vector<std::string> texts;
    const std::filesystem::path folder =
        std::filesystem::path(__FILE__).replace_filename("examples") / parser;
    for (const auto& file : std::filesystem::directory_iterator(folder))
        texts.push_back(readFile(file.path(), 1 << 20));
    std::ranges::sort(texts);
    return texts;
}

/// Damages examples, mostly a whole word or number at a time so that they get past the syntax.
class Mutator {
public:
    explicit Mutator(std::vector<std::string> examples) : examples_(std::move(examples)) {}

    std::string next() {
        std::string text = examples_[below(examples_.size())];
        for (size_t changes = 1 + below(3); changes > 0 && !text.empty(); --changes) change(text);
        return text;
    }

private:
    struct Span {
        size_t start, length;
    };

    /// The standard fixes the engine's numbers, but not those of its distributions.
    size_t below(size_t bound) { return random_() % bound; }

    Span wordIn(const std::string& text) {
        constexpr const char* kSeparators = " \n,:=&\"[]{}";
        const size_t start = text.find_last_of(kSeparators, below(text.size())) + 1;
        return {start, std::min(text.find_first_of(kSeparators, start), text.size()) - start};
    }

    std::string awkwardWord() {
        static const std::vector<std::string> kWords{"",           "0",
                                                     "-0",         "-1",
                                                     "0.5",        "90",
                                                     "360",        "1e-320",
                                                     "1e38",       "1e308",
                                                     "1e999",      "nan",
                                                     "-inf",       "2147483648",
                                                     "4294967296", "18446744073709551616",
                                                     "null",       "true",
                                                     "[]",         "{}",
                                                     "\xff\xfe",   "\\u0000",
                                                     "{0}%s",      "../../a.csv",
                                                     "/a.csv",     std::string(100, '[')};
        return kWords[below(kWords.size())];
    }

    void change(std::string& text) {
        const auto [start, length] = wordIn(text);
        const std::string& other = examples_[below(examples_.size())];
        const Span borrowed = wordIn(other);
        const size_t kind = below(10);
        if (kind < 4) {
            text.replace(start, length, awkwardWord());
        } else if (kind < 6) {
            text.replace(start, length, other, borrowed.start, borrowed.length);
        } else if (kind < 7) {
            text.insert(start, other, borrowed.start, below(60));
        } else if (kind < 8) {
            text.erase(start, below(2) == 0 ? below(60) : std::string::npos);
        } else {
            const size_t place = below(text.size());
            text[place] = static_cast<char>(kind == 8 ? '0' + below(10) : below(256));
        }
    }

    std::vector<std::string> examples_;
    std::mt19937 random_{1};
};

}  // namespace

TEST_CASE("Whatever it is given, a parser refuses clearly or reads something sound", "[parsers]") {
    constexpr int kInputs = 5000;
    const std::string parser = GENERATE("query", "scene", "edit", "svs", "form", "zip");
    const ParserCheck check = parserChecks().at(parser);
    const std::vector<std::string> examples = examplesOf(parser);
    REQUIRE_FALSE(examples.empty());
    for (const std::string& example : examples) {
        CAPTURE(example);
        REQUIRE(check(example));
    }

    Mutator mutator(examples);
    int accepted = 0;
    for (int index = 0; index < kInputs; ++index) {
        const std::string text = mutator.next();
        CAPTURE(parser, index, text);
        REQUIRE_NOTHROW(accepted += check(text));
    }
    // Or the properties of one outcome would hardly have been tried.
    CAPTURE(parser);
    CHECK(accepted > kInputs / 50);
    CHECK(accepted < kInputs * 49 / 50);
}

}  // namespace verdure::test
