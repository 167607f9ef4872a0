// How many cores and how much memory this process may use.
#pragma once

#include <cstddef>
#include <filesystem>

namespace verdure {

struct Allowance {
    size_t cores;
    size_t memoryBytes;
};

/// What the machine has, less any limits of this process's control groups, such as a container's.
const Allowance& allowanceOfProcess();

/// Lowers `machine` to the limits of the control groups that proc/self/cgroup names, in either version of
/// them. `root` is where the folders proc and sys are.
Allowance withinControlGroups(Allowance machine, const std::filesystem::path& root);

size_t residentBytes();

/// Half of what the process is allowed, up to 8 GiB.
size_t defaultMemoryBytes();

}  // namespace verdure
