#include "render/core/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <optional>
#include <string>

namespace verdure {
namespace {

namespace fs = std::filesystem;

/// The number at a place among a file's words. There is none if the file is missing, or sets no limit.
std::optional<double> limitIn(const fs::path& path, int place = 0) {
    std::ifstream words(path);
    double number = 0;
    for (int index = 0; index <= place; ++index) words >> number;
    return words && number > 0 ? std::optional(number) : std::nullopt;
}

void limitCores(Allowance& allowance, std::optional<double> quota, std::optional<double> period) {
    if (quota && period)
        allowance.cores = std::min(allowance.cores, static_cast<size_t>(std::ceil(*quota / *period)));
}

void applyGroup(const fs::path& group, Allowance& allowance) {
    limitCores(allowance, limitIn(group / "cpu.max"), limitIn(group / "cpu.max", 1));
    limitCores(allowance, limitIn(group / "cpu.cfs_quota_us"), limitIn(group / "cpu.cfs_period_us"));
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
        if (const auto bytes = limitIn(group / file))
            allowance.memoryBytes = std::min(allowance.memoryBytes, static_cast<size_t>(*bytes));
    }
}

Allowance wholeMachine() {
    cpu_set_t cores;
    const bool known = sched_getaffinity(0, sizeof(cores), &cores) == 0;
    return {static_cast<size_t>(known ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN)),
            static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

}  // namespace

const Allowance& allowanceOfProcess() {
    static const Allowance kAllowance = withinControlGroups(wholeMachine(), "/");
    return kAllowance;
}

// Each line is "number:controllers:path", and the controllers are empty in version 2. Every group on the way
// down that path limits those below it. A container often sees its own group at the top.
Allowance withinControlGroups(Allowance machine, const fs::path& root) {
    std::ifstream lines(root / "proc/self/cgroup");
    for (std::string number, controllers, path; std::getline(lines, number, ':') &&
                                                std::getline(lines, controllers, ':') &&
                                                std::getline(lines, path);) {
        fs::path group = root / "sys/fs/cgroup" / controllers;
        applyGroup(group, machine);
        for (const fs::path& step : fs::path(path).relative_path()) applyGroup(group /= step, machine);
    }
    return machine;
}

size_t residentBytes() {
    size_t mappedPages = 0;
    size_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE);
}

size_t defaultMemoryBytes() {
    return std::min(allowanceOfProcess().memoryBytes / 2, size_t{8} << 30);
}

}  // namespace verdure
