#include "render/core/memory_budget.hpp"

#include <utility>
#include "render/core/machine.hpp"

namespace verdure {
namespace {

/// When a frame holds more than the budget, nearly every value is in use, and looking through them all for
/// each new one would take quadratic time. So a new value looks at one of them for each so many of its own
/// bytes.
constexpr size_t kBytesPerValueInUse = 256;

}  // namespace

MemoryBudget& MemoryBudget::ofProcess() {
    static MemoryBudget budget(defaultMemoryBytes());
    return budget;
}

void MemoryBudget::setLimit(size_t bytes) {
    std::unique_lock lock(mutex_);
    limitBytes_ = bytes;
    lock.unlock();
    trim();
}

size_t MemoryBudget::limitBytes() const {
    const std::scoped_lock lock(mutex_);
    return limitBytes_;
}

/// A dropped value may have been the last user of others, as a plan is of its tiles, so this goes round until
/// nothing more can be dropped.
void MemoryBudget::trim() {
    for (bool droppedAny = true; droppedAny;) {
        Shelf dropped;
        const std::scoped_lock lock(mutex_);
        evict(SIZE_MAX, dropped);
        droppedAny = !dropped.empty();
    }
}

MemoryBudget::Report MemoryBudget::report() const {
    const std::scoped_lock lock(mutex_);
    Report report{limitBytes_, {}, reservedBytes_};
    for (const auto& [name, tally] : caches_)
        report.caches[name] = {tally.hits, tally.misses, tally.waits, tally.evictions, tally.bytes};
    return report;
}

MemoryBudget::Shelf::iterator MemoryBudget::keep(Kept kept, Shelf& dropped) {
    usedBytes_ += kept.bytes;
    kept.tally->bytes += kept.bytes;
    evict(1 + kept.bytes / kBytesPerValueInUse, dropped);
    return newestFirst_.insert(newestFirst_.begin(), std::move(kept));
}

void MemoryBudget::drop(Shelf::iterator kept, Shelf& dropped) {
    usedBytes_ -= kept->bytes;
    kept->tally->bytes -= kept->bytes;
    dropped.splice(dropped.end(), newestFirst_, kept);
}

void MemoryBudget::evict(size_t mostValuesInUse, Shelf& dropped) {
    // A value that was used lately is dropped only on the second time round.
    mostValuesInUse = std::min(mostValuesInUse, 2 * newestFirst_.size());
    for (size_t inUse = 0; usedBytes_ > limitBytes_ && !newestFirst_.empty() && inUse < mostValuesInUse;) {
        const auto oldest = std::prev(newestFirst_.end());
        if (const Use use = oldest->forgetUnlessUsed(); use == Use::None) {
            ++oldest->tally->evictions;
            drop(oldest, dropped);
        } else {
            newestFirst_.splice(newestFirst_.begin(), newestFirst_, oldest);
            inUse += use == Use::Now ? 1 : 0;
        }
    }
}

Reservation::Reservation(const std::string& purpose, size_t bytes, MemoryBudget& budget) : budget_(budget) {
    std::unique_lock lock(budget.mutex_);
    totalOfPurpose_ = &budget.reservedBytes_[purpose];
    lock.unlock();
    resize(bytes);
}

void Reservation::resize(size_t bytes) {
    std::unique_lock lock(budget_.mutex_);
    const size_t before = std::exchange(bytes_, bytes);
    *totalOfPurpose_ = *totalOfPurpose_ - before + bytes;
    budget_.usedBytes_ = budget_.usedBytes_ - before + bytes;
    lock.unlock();
    if (bytes > before) budget_.trim();
}

}  // namespace verdure
