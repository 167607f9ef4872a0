#include "render/core/files.hpp"

#include <sys/stat.h>

#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure {

TEST_CASE("A written file replaces the old one and leaves nothing beside it") {
    const test::TemporaryFolder folder;
    const std::string bytes("a\0b\r\n", 5);
    writeFileWhole(folder / "file", "something longer");
    writeFileWhole(folder / "file", bytes);
    CHECK(readFile(folder / "file", 5) == bytes);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("Writing goes through a link or a pipe, and leaves it as it is") {
    const test::TemporaryFolder folder;
    writeFileWhole(folder / "file", "old");
    std::filesystem::create_symlink("file", folder / "link");
    writeFileWhole(folder / "link", "new");
    CHECK(readFile(folder / "file", 9) == "new");

    REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
    std::fstream pipe(folder / "pipe");  // Opened both ways, it does not wait for a writer.
    writeFileWhole(folder / "pipe", "x");
    REQUIRE(std::filesystem::is_fifo(folder / "pipe"));
    CHECK(pipe.get() == 'x');
}

TEST_CASE("A file that cannot be written is named, and leaves nothing behind") {
    const test::TemporaryFolder folder;
    std::filesystem::create_directory(folder / "taken");
    CHECK_THROWS_WITH(writeFileWhole(folder / "taken", "bytes"), mentions("taken: cannot write"));
    CHECK_THROWS_WITH(expectFolderFor(folder / "absent/file"), mentions("no such folder"));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A file that is missing, a folder or too long is refused by name") {
    const test::TemporaryFolder folder;
    writeFileWhole(folder / "long", "123456");
    CHECK_THROWS_WITH(readFile(folder / "absent", 5), mentions("absent: cannot read"));
    CHECK_THROWS_WITH(readFile(folder.path(), 5), mentions("cannot read"));
    CHECK_THROWS_WITH(readFile(folder / "long", 5), mentions("long") && mentions("the limit is 5"));
}

}  // namespace verdure
