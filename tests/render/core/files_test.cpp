#include "render/core/files.hpp"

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
