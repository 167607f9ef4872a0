#pragma once

#include <map>

#include "render/core/math.hpp"

namespace verdure {

/// Remembers what a batch has looked up by cell, and most cheaply the last: batches are coherent.
template <typename Value>
class CellMemo {
public:
    template <typename LookUp>
    const Value& get(ivec2 cell, LookUp lookUp) {
        return last_ != nullptr && cell == lastCell_ ? *last_ : find(cell, lookUp);
    }

private:
    template <typename LookUp>
    [[gnu::noinline]] const Value& find(ivec2 cell, LookUp lookUp) {
        const auto [entry, isNew] = values_.try_emplace({cell.x, cell.y});
        if (isNew) entry->second = lookUp();
        lastCell_ = cell;
        last_ = &entry->second;
        return *last_;
    }

    std::map<std::pair<int, int>, Value> values_;
    ivec2 lastCell_{0};
    const Value* last_ = nullptr;
};

}  // namespace verdure
