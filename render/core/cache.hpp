#pragma once

#include <array>
#include <condition_variable>
#include <optional>
#include <unordered_map>
#include <utility>
#include "render/core/deadline.hpp"
#include "render/core/key_hash.hpp"
#include "render/core/memory_budget.hpp"

namespace verdure {

/// Keeps values under their keys for as long as a MemoryBudget has room. `Value` has a member `bytes()`.
/// A value is always found while anyone holds it, so the size of the budget changes nothing but speed.
/// It is safe across threads.
template <typename Key, typename Value>
class Cache {
public:
    using Pointer = std::shared_ptr<const Value>;

    /// Caches of one `name` are reported together.
    explicit Cache(const std::string& name, MemoryBudget& budget = MemoryBudget::ofProcess())
        : budget_(budget) {
        const std::scoped_lock lock(budget.mutex_);
        tally_ = &budget.caches_[name];
    }

    ~Cache() {
        MemoryBudget::Shelf dropped;
        const std::scoped_lock lock(budget_.mutex_);
        for (const Shard& shard : shards_) {
            for (const auto& [key, entry] : shard.index) budget_.drop(*entry.kept, dropped);
        }
    }

    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;

    /// `produce` must be a pure function of the key. It runs unlocked, so it may use this cache for other
    /// keys. Threads that want the same key meanwhile wait for its value, until their `deadline`. If it
    /// throws, one of them tries in its turn.
    template <typename Produce>
    Pointer get(const Key& key, Produce&& produce, const Deadline& deadline = {}) {
        if (Pointer found = findOrClaim(key, deadline)) return found;
        Pointer made;
        try {
            made = std::make_shared<const Value>(produce());
        } catch (...) {
            finish(key, nullptr);
            throw;
        }
        finish(key, made);
        return made;
    }

    /// Returns null unless the value is there already.
    Pointer find(const Key& key) {
        Shard& shard = shardOf(key);
        const std::scoped_lock lock(shard.mutex);
        const auto place = shard.index.find(key);
        return place != shard.index.end() && place->second.kept ? hit(place->second) : nullptr;
    }

private:
    /// Through this, the thread that makes a value hands it to those that wait.
    struct Delivery {
        std::condition_variable_any changed;
        bool finished = false;
        Pointer value;  ///< Null if making it failed.
    };
    struct Entry {
        std::optional<MemoryBudget::Shelf::iterator> kept;  ///< Empty while the value is being made.
        std::shared_ptr<Delivery> delivery;                 ///< Null unless a thread waits.
        bool usedLately = false;
    };
    /// A frame looks up tens of thousands of values on all the cores, which would queue for a single mutex.
    /// A thread that needs the budget's mutex too must lock that first.
    struct Shard {
        std::mutex mutex;
        std::unordered_map<Key, Entry, KeyHash> index;
    };
    static constexpr size_t kShards = 32;
    static constexpr size_t kBookkeepingBytes = 256 + 2 * sizeof(Key) + sizeof(Value);

    Shard& shardOf(const Key& key) { return shards_.at(KeyHash()(key) % kShards); }

    /// Returns null if the caller must make the value, and then call `finish`.
    Pointer findOrClaim(const Key& key, const Deadline& deadline) {
        Shard& shard = shardOf(key);
        std::unique_lock lock(shard.mutex);
        for (;;) {
            const auto [place, isNew] = shard.index.try_emplace(key);
            if (isNew) {
                ++tally_->misses;
                return nullptr;
            }
            if (place->second.kept) return hit(place->second);
            if (Pointer delivered = await(place->second, lock, deadline)) return delivered;
        }
    }

    Pointer hit(Entry& entry) {
        ++tally_->hits;
        entry.usedLately = true;
        return std::static_pointer_cast<const Value>(entry.kept.value()->value);
    }

    Pointer await(Entry& entry, std::unique_lock<std::mutex>& lock, const Deadline& deadline) {
        ++tally_->waits;
        if (!entry.delivery) entry.delivery = std::make_shared<Delivery>();
        const std::shared_ptr<Delivery> delivery = entry.delivery;
        if (waitFor(delivery->changed, lock, deadline, [&] { return delivery->finished; }))
            return delivery->value;
        lock.unlock();  // The delivery may be the last holder of a value by now.
        giveUp(deadline);
    }

    void finish(const Key& key, const Pointer& made) {
        const size_t bytes = made ? made->bytes() + kBookkeepingBytes : 0;
        MemoryBudget::Shelf dropped;
        std::optional<MemoryBudget::Shelf::iterator> kept;
        const std::scoped_lock budgetLock(budget_.mutex_);
        if (made)
            kept =
                budget_.keep({made, bytes, tally_, [this, key] { return forgetUnlessUsed(key); }}, dropped);

        Shard& shard = shardOf(key);
        const std::scoped_lock lock(shard.mutex);
        Entry& entry = shard.index.at(key);
        if (const std::shared_ptr<Delivery> delivery = std::move(entry.delivery)) {
            delivery->finished = true;
            delivery->value = made;
            delivery->changed.notify_all();
        }
        entry.kept = kept;
        if (!made) shard.index.erase(key);
    }

    MemoryBudget::Use forgetUnlessUsed(const Key& key) {
        Shard& shard = shardOf(key);
        const std::scoped_lock lock(shard.mutex);
        Entry& entry = shard.index.at(key);
        if (entry.kept.value()->value.use_count() > 1) return MemoryBudget::Use::Now;
        if (std::exchange(entry.usedLately, false)) return MemoryBudget::Use::Lately;
        shard.index.erase(key);
        return MemoryBudget::Use::None;
    }

    MemoryBudget& budget_;
    MemoryBudget::Tally* tally_;
    std::array<Shard, kShards> shards_;
};

}  // namespace verdure
