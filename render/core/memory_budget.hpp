#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace verdure {

struct CacheCounters {
    uint64_t hits = 0;
    uint64_t misses = 0;
    uint64_t waits = 0;  ///< Misses that took the value from another thread, which was already making it.
    uint64_t evictions = 0;
    size_t bytes = 0;
};

/// The memory that caches and reservations share. Reservations always get what they ask for, and the caches
/// keep their values in what is left. The oldest value is dropped first, but one that was used since it was
/// last looked at gets another turn. So using a value needs no lock that all the threads share.
/// It is safe across threads.
class MemoryBudget {
public:
    struct Report {
        size_t limitBytes;
        std::map<std::string, CacheCounters> caches;
        std::map<std::string, size_t> reservedBytes;
    };

    /// The budget of all the renderer's caches. Its limit starts as defaultMemoryBytes().
    static MemoryBudget& ofProcess();

    explicit MemoryBudget(size_t limitBytes) : limitBytes_(limitBytes) {}

    void setLimit(size_t bytes);
    size_t limitBytes() const;

    /// Dropping a value that is in use would free nothing, so the caches may be over the limit for a while.
    /// Call this after letting go of many values.
    void trim();

    Report report() const;

private:
    template <typename Key, typename Value>
    friend class Cache;
    friend class Reservation;

    /// As CacheCounters, but the caches count their lookups without the mutex.
    struct Tally {
        std::atomic<uint64_t> hits = 0;
        std::atomic<uint64_t> misses = 0;
        std::atomic<uint64_t> waits = 0;
        uint64_t evictions = 0;
        size_t bytes = 0;
    };

    enum class Use : uint8_t { None, Lately, Now };
    struct Kept {
        std::shared_ptr<const void> value;
        size_t bytes;
        Tally* tally;
        /// Says how the value is used. If it is not, this takes its key out of its cache's index.
        std::function<Use()> forgetUnlessUsed;
    };
    using Shelf = std::list<Kept>;

    /// The mutex must be held for these. A value's destructor may take it too, so what they remove goes to
    /// `dropped`, which the caller destroys after unlocking.
    Shelf::iterator keep(Kept kept, Shelf& dropped);
    void drop(Shelf::iterator kept, Shelf& dropped);
    void evict(size_t mostValuesInUse, Shelf& dropped);

    mutable std::mutex mutex_;
    size_t limitBytes_;
    size_t usedBytes_ = 0;
    Shelf newestFirst_;
    std::map<std::string, Tally> caches_;
    std::map<std::string, size_t> reservedBytes_;
};

/// Memory that is held outside the caches, and that they must leave free.
class Reservation {
public:
    /// Reservations of one `purpose` are reported together.
    explicit Reservation(const std::string& purpose, size_t bytes = 0,
                         MemoryBudget& budget = MemoryBudget::ofProcess());
    ~Reservation() { resize(0); }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;

    void resize(size_t bytes);

private:
    MemoryBudget& budget_;
    size_t* totalOfPurpose_;
    size_t bytes_ = 0;
};

}  // namespace verdure
