#include "render/core/slot_table.hpp"

#include <set>

#include "tests/support/catch.hpp"

namespace verdure {

TEST_CASE("Slots keep their keys until others need the room, oldest first") {
    SlotTable<char> table(100);
    const auto first = table.assign({'a', 'b', 'c', 'd'});
    CHECK(first.grew);
    CHECK(table.capacity() == 5);
    CHECK(table.assign({'c', 'd', 'e'}).toFill.size() == 1);

    const auto again = table.assign({'b', 'f'});
    CHECK_FALSE(again.grew);
    CHECK(again.toFill == std::vector<size_t>{1});
    CHECK(again.slots == std::vector<uint32_t>{first.slots[1], first.slots[0]});
}

TEST_CASE("Slots grow for one frame's keys, and leave no spare room past their limit") {
    SlotTable<int> table(4);
    table.assign({1});
    const auto assignment = table.assign({1, 2, 3, 4});
    CHECK(assignment.grew);
    CHECK(table.capacity() == 4);
    CHECK(assignment.toFill.size() == 4);
    CHECK(std::set(assignment.slots.begin(), assignment.slots.end()).size() == 4);
}

TEST_CASE("With many spare slots, two sets of keys that take turns are both kept") {
    SlotTable<int> table(100, SpareSlots::Many);
    table.assign({1, 2, 3});
    CHECK(table.assign({4, 5, 6, 7}).toFill.size() == 4);
    CHECK(table.assign({1, 2, 3}).toFill.empty());
}

TEST_CASE("The slots to fill come in runs, which break at a slot that is kept and at the longest length") {
    SlotTable<char> table(6);
    table.assign({'a', 'b', 'c', 'd', 'e', 'f'});
    const SlotAssignment assignment = table.assign({'u', 'v', 'w', 'd', 'x', 'y'});
    std::vector<std::pair<uint32_t, std::vector<size_t>>> runs;
    for (const auto& [firstSlot, keys] : assignment.runsToFill(2))
        runs.emplace_back(firstSlot, std::vector(keys.begin(), keys.end()));
    CHECK(runs == decltype(runs){{0, {0, 1}}, {2, {2}}, {4, {4, 5}}});
}

}  // namespace verdure
