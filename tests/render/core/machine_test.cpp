#include "render/core/machine.hpp"

#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace verdure::test {
namespace {

constexpr size_t kGiB = size_t{1} << 30;

Allowance allowanceWith(const std::map<std::string, std::string>& files) {
    const TemporaryFolder root;
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root.path() / name).parent_path());
        std::ofstream(root.path() / name) << text << '\n';
    }
    return withinControlGroups({96, 512 * kGiB}, root.path());
}

}  // namespace

TEST_CASE("The tightest control group on the way down limits the cores and the memory") {
    const Allowance allowed = allowanceWith({{"proc/self/cgroup", "0::/pods/ours"},
                                             {"sys/fs/cgroup/pods/cpu.max", "250000 100000"},
                                             {"sys/fs/cgroup/pods/memory.max", "max"},
                                             {"sys/fs/cgroup/pods/ours/cpu.max", "max 100000"},
                                             {"sys/fs/cgroup/pods/ours/memory.max", "4294967296"}});
    CHECK(allowed.cores == 3);
    CHECK(allowed.memoryBytes == 4 * kGiB);
}

TEST_CASE("A container under control groups of version 1 sees its own group at the top") {
    const Allowance allowed =
        allowanceWith({{"proc/self/cgroup", "4:cpu,cpuacct:/docker/abc\n3:memory:/docker/abc"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
                       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2147483648"}});
    CHECK(allowed.cores == 1);
    CHECK(allowed.memoryBytes == 2 * kGiB);
}

TEST_CASE("With no limits, the whole machine is allowed") {
    const Allowance allowed =
        allowanceWith({{"proc/self/cgroup", "4:cpu:/\n3:memory:/"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"},
                       {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"}});
    CHECK(allowed.cores == 96);
    CHECK(allowed.memoryBytes == 512 * kGiB);
}

}  // namespace verdure::test
