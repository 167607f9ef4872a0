#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

#include "render/core/key_hash.hpp"

namespace verdure {

/// How many more slots a table makes than the call that grew it needs.
enum class SpareSlots : uint8_t {
    Few,   ///< Enough for the next frames to need a little more.
    Many,  ///< Enough that a picture, its reflection and its meter do not push each other out.
};

/// The slots that some keys were given.
struct SlotAssignment {
    /// Keys whose slots follow each other, so that one upload can fill them all.
    struct Run {
        uint32_t firstSlot;
        std::span<const size_t> keys;
    };

    std::vector<uint32_t> slots;  ///< For each key.
    std::vector<size_t> toFill;   ///< The keys whose slots hold something else. Their slots ascend.
    bool grew = false;            ///< If so, the storage must be made anew at the table's `capacity()`.

    std::vector<Run> runsToFill(size_t longest) const {
        std::vector<Run> runs;
        for (const size_t& key : toFill) {
            const size_t length = runs.empty() ? longest : runs.back().keys.size();
            if (length < longest && slots[key] == runs.back().firstSlot + length) {
                runs.back().keys = {runs.back().keys.data(), length + 1};
            } else {
                runs.push_back({slots[key], {&key, 1}});
            }
        }
        return runs;
    }
};

/// A table with many spare slots grows to this many times the keys of one call. It can then hold the tiles of
/// that many different places at once, so clients who take turns do not evict each other's.
constexpr size_t kCallsInManySlots = 3;

/// Growing loses all that was stored, so it leaves room to spare.
constexpr size_t slotsFor(size_t keys, SpareSlots spare = SpareSlots::Few) {
    return spare == SpareSlots::Many ? kCallsInManySlots * keys : keys + std::min(keys / 4, 1 + keys / 16);
}

/// Decides which slot of some storage holds which key. It grows when one call needs more slots than it has,
/// and keeps older keys in whatever slots are left over.
template <typename Key>
class SlotTable {
public:
    /// It leaves no spare room past `mostSlots`.
    explicit SlotTable(size_t mostSlots, SpareSlots spare = SpareSlots::Few)
        : mostSlots_(mostSlots), spare_(spare) {}

    size_t capacity() const { return slots_.size(); }

    /// Those of the last call give way to the keys, least recently used first. One given twice may take two
    /// slots.
    SlotAssignment assign(const std::vector<Key>& keys) {
        SlotAssignment assignment{.slots = std::vector<uint32_t>(keys.size()), .grew = growFor(keys.size())};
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
        // It asks for less room than growing makes, or each slightly larger call would empty the table.
        const size_t wanted = spare_ == SpareSlots::Many ? (kCallsInManySlots - 1) * keys : keys;
        const size_t least = std::max({keys, std::min(wanted, mostSlots_), size_t{1}});
        if (least <= capacity()) return false;
        slots_.assign(std::max(least, std::min(slotsFor(keys, spare_), mostSlots_)), {});
        index_.clear();
        return true;
    }

    /// In ascending order.
    std::vector<uint32_t> oldest(size_t count) const {
        std::vector<uint32_t> order(count > 0 ? capacity() : 0);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::nth_element(order, order.begin() + static_cast<ptrdiff_t>(count), {},
                                 [&](uint32_t slot) { return std::pair(slots_[slot].lastUse, slot); });
        order.resize(count);
        std::ranges::sort(order);
        return order;
    }

    void occupy(uint32_t slot, const Key& key) {
        if (slots_[slot].lastUse > 0) index_.erase(slots_[slot].key);
        slots_[slot] = {key, now_};
        index_.emplace(key, slot);
    }

    size_t mostSlots_;
    SpareSlots spare_;
    uint64_t now_ = 0;
    std::vector<Slot> slots_;
    std::unordered_map<Key, uint32_t, KeyHash> index_;
};

}  // namespace verdure
