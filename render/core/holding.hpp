#pragma once

#include <memory>
#include <utility>

namespace verdure {

/// A pointer to the same value, which also keeps something that the value depends on.
template <typename Kept, typename Value>
std::shared_ptr<Value> holding(Kept kept, std::shared_ptr<Value> value) {
    const auto both =
        std::make_shared<std::pair<Kept, std::shared_ptr<Value>>>(std::move(kept), std::move(value));
    return {both, both->second.get()};
}

}  // namespace verdure
