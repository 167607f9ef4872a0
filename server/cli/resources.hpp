#pragma once

#include <cstddef>
#include <string>

namespace verdure::cli {

/// What a command may take of the machine.
struct Resources {
    std::string memory;  ///< A size such as 1500M or 8G. It is empty for the default.
    int threads = 0;     ///< 0 is the default.

    /// Call this before any thread starts, or any device is opened.
    void limitThreads() const;
    void limitMemory(size_t contexts) const;
};

}  // namespace verdure::cli
