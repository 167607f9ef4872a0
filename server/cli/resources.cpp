#include "server/cli/resources.hpp"

#include <malloc.h>

#include <regex>
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/core/text.hpp"
#include "render/gl/device.hpp"
#include "render/request/values.hpp"

namespace verdure::cli {
namespace {

/// The units are powers of 1024, whether they are written as M, MB, Mi or MiB.
size_t bytesOf(const Argument& size) {
    static const std::regex kSize(R"((\d{1,15}(?:\.\d{1,6})?) ?(?:([kmgt])i?)?b?)");
    const std::string text = lowerCase(size.text);
    std::smatch parts;
    if (text.size() > 32 || !std::regex_match(text, parts, kSize))
        size.failExpecting("a size such as 1500M or 8G");
    const size_t power = parts[2].matched ? 1 + std::string_view("kmgt").find(parts[2].str()) : 0;
    return static_cast<size_t>(std::min(std::ldexp(std::stod(parts[1]), static_cast<int>(10 * power)), 1e18));
}

/// Left to itself, glibc raises these thresholds, and the scratch of bakes stays in its heaps for good. Any
/// lower, and each 1.4 MB array of a bake is mapped and faulted in afresh, which doubles the kernel's time.
void giveBackFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
}

}  // namespace

void Resources::limitThreads() const {
    if (threads > 0) verdure::limitThreads(threads);
    gl::configureDrivers();
}

void Resources::limitMemory(size_t contexts) const {
    giveBackFreedMemory();
    budgetProcessMemory(memory.empty() ? std::nullopt : std::optional(bytesOf({"memory", memory})), contexts);
}

}  // namespace verdure::cli
