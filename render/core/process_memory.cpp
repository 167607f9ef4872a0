#include "render/core/process_memory.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <atomic>
#include "render/core/error.hpp"
#include "render/core/machine.hpp"
#include "render/core/memory_budget.hpp"

namespace verdure {
namespace {

/// The program's part holds the libraries' code, GDAL's cache of blocks, and the scratch of planning and
/// baking. A context's part is its driver's compiled shaders and queued commands. With one llvmpipe context,
/// the resident memory outside the caches and the device was 200 to 380 MiB over the built-in scenes' views.
constexpr size_t kProgramBytes = 320 << 20;
constexpr size_t kContextBytes = 100 << 20;
/// This is enough for a draft thumbnail of a forest of one species.
constexpr size_t kSmallPictureBytes = 160 << 20;
/// The heaps may grow by about this much between one settling and the next.
constexpr size_t kHeadroomBytes = 128 << 20;

struct Division {
    std::atomic<size_t> standingBytes = kProgramBytes + kContextBytes;
    std::atomic<size_t> mostBytes = allowanceOfProcess().memoryBytes;
    Reservation standing{"program", standingBytes};
};

Division& division() {
    static Division ofProcess;
    return ofProcess;
}

size_t lessStanding(size_t bytes) {
    return bytes - std::min<size_t>(bytes, division().standingBytes);
}

}  // namespace

void budgetProcessMemory(std::optional<size_t> statedBytes, size_t contexts) {
    const size_t standingBytes = kProgramBytes + contexts * kContextBytes;
    if (const size_t least = standingBytes + kSmallPictureBytes; statedBytes && *statedBytes < least) {
        throw InputError(
            fmt::format("memory: {} is too little for any picture{}; the least that would do is {}",
                        mebibytesText(*statedBytes),
                        contexts > 1 ? fmt::format(" with {} workers", contexts) : "", mebibytesText(least)),
            "memory");
    }
    division().standingBytes = standingBytes;
    division().standing.resize(standingBytes);
    division().mostBytes = statedBytes.value_or(allowanceOfProcess().memoryBytes);
    MemoryBudget::ofProcess().setLimit(statedBytes.value_or(defaultMemoryBytes()));
}

size_t roomForFramesBytes() {
    return lessStanding(MemoryBudget::ofProcess().limitBytes());
}

size_t mostRoomBytes() {
    return lessStanding(division().mostBytes);
}

void expectRoomForPicture(size_t bytes) {
    if (bytes <= mostRoomBytes()) return;
    throw InputError(
        fmt::format(
            "this picture needs {} of memory in all, and only {} is allowed; the need grows with its size, "
            "its quality and the number of species near the camera, so reduce those or allow more memory",
            mebibytesText(bytes + division().standingBytes), mebibytesText(division().mostBytes)),
        "width");
}

void settleProcessMemory(size_t comingBytes) {
    MemoryBudget& budget = MemoryBudget::ofProcess();
    budget.trim();
    // What one thread's heap has freed is of no use to another's, and glibc keeps it.
    if (residentBytes() + comingBytes + kHeadroomBytes > budget.limitBytes()) malloc_trim(0);
}

std::string mebibytesText(size_t bytes) {
    return fmt::format("{}M", (bytes + (1 << 20) - 1) >> 20);
}

}  // namespace verdure
