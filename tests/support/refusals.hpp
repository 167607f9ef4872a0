#pragma once

#include "render/core/error.hpp"

namespace verdure::test {

/// The InputError that `action` throws. The test fails if there is none.
template <typename Action>
InputError refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error;
    }
    throw std::logic_error("the input was accepted");
}

}  // namespace verdure::test
