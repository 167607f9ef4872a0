#include "render/core/slot_table.hpp"

#include <set>

#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Slots keep their keys until others need the room, oldest first") {
    SlotTable<char> table(4);
    const auto first = table.assign({'a', 'b'});
    CHECK(first.grew);
    CHECK(table.assign({'c', 'd'}).toFill.size() == 2);

    const auto again = table.assign({'b', 'e'});
    CHECK_FALSE(again.grew);
    CHECK(again.toFill == std::vector<size_t>{1});
    CHECK(again.slots == std::vector<uint32_t>{first.slots[1], first.slots[0]});
}

TEST_CASE("Slots go past their budget for one frame's keys") {
    SlotTable<int> table(0);
    table.assign({1});
    const auto assignment = table.assign({1, 2, 3});
    CHECK(assignment.grew);
    CHECK(assignment.toFill.size() == 3);
    CHECK(std::set(assignment.slots.begin(), assignment.slots.end()).size() == 3);
}

}  // namespace verdure
