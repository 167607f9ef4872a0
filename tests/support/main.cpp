#define CATCH_CONFIG_RUNNER
#include <cstdlib>

#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

int main(int argc, char** argv) {
    const verdure::test::TemporaryFolder cache;  // No test may see, or leave, the user's bakes.
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    return Catch::Session().run(argc, argv);
}
