#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <vector>

namespace verdure {

/// Decides which slot of some storage holds which key. It grows when one call needs more slots than it has,
/// and keeps older keys in whatever slots are left over.
template <typename Key>
class SlotTable {
public:
    struct Assignment {
        std::vector<uint32_t> slots;  ///< For each key.
        std::vector<size_t> toFill;   ///< The keys whose slots hold something else.
        bool grew = false;            ///< If so, the storage must be made anew at `capacity()`.
    };

    /// It leaves no spare room past `mostSlots`.
    explicit SlotTable(size_t mostSlots) : mostSlots_(mostSlots) {}

    /// Growing loses all that was stored, so it leaves room for the next frames to need a little more.
    static constexpr size_t slotsFor(size_t keys) { return keys + std::min(keys / 4, 1 + keys / 16); }

    size_t capacity() const { return slots_.size(); }

    /// Those of the last call give way to the keys, least recently used first. One given twice may take two
    /// slots.
    Assignment assign(const std::vector<Key>& keys) {
        Assignment assignment{.slots = std::vector<uint32_t>(keys.size()), .grew = growFor(keys.size())};
        ++now_;
        for (size_t index = 0; index < keys.size(); ++index) {
            const auto found = index_.find(keys[index]);
            if (found == index_.end()) {
                assignment.toFill.push_back(index);
            } else {
                assignment.slots[index] = found->second;
                slots_[found->second].lastUse = now_;
            }
        }
        const std::vector<uint32_t> victims = oldest(assignment.toFill.size());
        for (size_t turn = 0; turn < victims.size(); ++turn) {
            const size_t index = assignment.toFill[turn];
            occupy(victims[turn], keys[index]);
            assignment.slots[index] = victims[turn];
        }
        return assignment;
    }

private:
    struct Slot {
        Key key{};
        uint64_t lastUse = 0;  ///< 0 if empty.
    };

    bool growFor(size_t keys) {
        if (keys <= capacity() && capacity() > 0) return false;
        slots_.assign(std::max({keys, std::min(slotsFor(keys), mostSlots_), size_t{1}}), {});
        index_.clear();
        return true;
    }

    std::vector<uint32_t> oldest(size_t count) const {
        std::vector<uint32_t> order(count > 0 ? capacity() : 0);
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](uint32_t a, uint32_t b) { return slots_[a].lastUse < slots_[b].lastUse; });
        order.resize(count);
        return order;
    }

    void occupy(uint32_t slot, const Key& key) {
        if (slots_[slot].lastUse > 0) index_.erase(slots_[slot].key);
        slots_[slot] = {key, now_};
        index_.emplace(key, slot);
    }

    size_t mostSlots_;
    uint64_t now_ = 0;
    std::vector<Slot> slots_;
    std::map<Key, uint32_t> index_;
};

}  // namespace verdure
