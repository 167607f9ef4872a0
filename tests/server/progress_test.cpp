#include "server/cli/progress.hpp"

#include "tests/support/catch.hpp"

namespace verdure::cli {

TEST_CASE("A duration is given in its two largest units") {
    CHECK(durationText(8.2) == "8 s");
    CHECK(durationText(59.7) == "1 min 00 s");
    CHECK(durationText(7530) == "2 h 05 min");
}

TEST_CASE("The estimate follows from the work of this run alone") {
    CHECK(progressText({.total = 40, .done = 10, .elapsedSeconds = 30}, "tiles") ==
          "[#####---------------]  25%  10/40 tiles, 1 min 30 s left");
    CHECK(progressText({.total = 40, .done = 30, .doneBefore = 28, .elapsedSeconds = 4}, "tiles") ==
          "[###############-----]  75%  30/40 tiles, 20 s left");
}

TEST_CASE("There is no estimate before the first piece of work, or after the last") {
    CHECK(progressText({.total = 4, .done = 2, .doneBefore = 2}, "tiles").ends_with("2/4 tiles"));
    CHECK(progressText({.total = 4, .done = 4, .elapsedSeconds = 3}, "tiles").ends_with("4/4 tiles in 3 s"));
    CHECK(progressText({}, "tiles").starts_with("[####################] 100%"));
}

}  // namespace verdure::cli
