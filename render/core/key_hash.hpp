#pragma once

#include <functional>
#include <tuple>

#include "render/core/hash.hpp"

namespace verdure {

/// Hashes the keys of tables: whatever std::hash takes, tuples of such keys, and structs of whole numbers.
struct KeyHash {
    template <typename Key>
    size_t operator()(const Key& key) const {
        if constexpr (requires { std::hash<Key>()(key); }) {
            return std::hash<Key>()(key);
        } else if constexpr (requires { std::tuple_size<Key>::value; }) {
            return std::apply([](const auto&... parts) { return hashValues(0, KeyHash()(parts)...); }, key);
        } else {
            static_assert(std::has_unique_object_representations_v<Key>, "equal keys must have equal bytes");
            return hashValues(0, key);
        }
    }
};

}  // namespace verdure
