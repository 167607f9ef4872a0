#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace verdure {

struct CacheCounters {
    uint64_t hits = 0;
    uint64_t misses = 0;
    uint64_t evictions = 0;
    size_t bytes = 0;
};

/// Keeps the most recently used values that fit a budget; safe across threads. `Value` has `bytes()`.
/// Eviction drops only the cache's own reference, so a budget of any size changes nothing but speed.
/// A value is found for as long as anyone holds it, so a user whose needs pass the budget can keep them.
template <typename Key, typename Value>
class Cache {
public:
    using Pointer = std::shared_ptr<const Value>;

    explicit Cache(size_t budgetBytes) : budgetBytes_(budgetBytes) {}

    /// `produce` must be a pure function of the key. It runs unlocked, so it may use this cache.
    template <typename Produce>
    Pointer get(const Key& key, Produce&& produce) {
        if (Pointer found = find(key)) return found;
        Pointer made = std::make_shared<const Value>(produce());
        insert(key, made);
        return made;
    }

    CacheCounters counters() const {
        const std::scoped_lock lock(mutex_);
        return counters_;
    }

private:
    struct Entry {
        Key key;
        Pointer value;
        size_t bytes() const { return value->bytes() + kBookkeepingBytes; }
    };
    static constexpr size_t kBookkeepingBytes = 256;

    Pointer find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = index_.find(key);
        if (found == index_.end()) {
            const auto held = heldElsewhere_.find(key);
            Pointer value = held == heldElsewhere_.end() ? nullptr : held->second.lock();
            ++(value ? counters_.hits : counters_.misses);
            return value;
        }
        ++counters_.hits;
        byRecency_.splice(byRecency_.begin(), byRecency_, found->second);
        return found->second->value;
    }

    void insert(const Key& key, const Pointer& value) {
        const std::scoped_lock lock(mutex_);
        if (index_.contains(key)) return;
        byRecency_.push_front({key, value});
        index_.emplace(key, byRecency_.begin());
        counters_.bytes += byRecency_.front().bytes();
        while (counters_.bytes > budgetBytes_) evictOldest();
    }

    void evictOldest() {
        const Entry& oldest = byRecency_.back();
        if (heldElsewhere_.size() > 2 * heldAtLastSweep_) {
            std::erase_if(heldElsewhere_, [](const auto& held) { return held.second.expired(); });
            heldAtLastSweep_ = heldElsewhere_.size();
        }
        if (oldest.value.use_count() > 1) heldElsewhere_[oldest.key] = oldest.value;
        counters_.bytes -= oldest.bytes();
        ++counters_.evictions;
        index_.erase(oldest.key);
        byRecency_.pop_back();
    }

    size_t budgetBytes_;
    mutable std::mutex mutex_;
    std::list<Entry> byRecency_;
    std::map<Key, typename std::list<Entry>::iterator> index_;
    std::map<Key, std::weak_ptr<const Value>> heldElsewhere_;
    size_t heldAtLastSweep_ = 0;
    CacheCounters counters_;
};

}  // namespace verdure
