#pragma once

#include <condition_variable>
#include <optional>
#include "render/core/deadline.hpp"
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
        counters_ = &budget.caches_[name];
    }

    ~Cache() {
        MemoryBudget::Shelf dropped;
        const std::scoped_lock lock(budget_.mutex_);
        for (const auto& [key, entry] : index_) budget_.drop(*entry.kept, dropped);
    }

    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;

    /// `produce` must be a pure function of the key. It runs unlocked, so it may use this cache for other
    /// keys. Threads that want the same key meanwhile wait for its value, until their `deadline`. If it
    /// throws, one of them tries in its turn.
    template <typename Produce>
    Pointer get(const Key& key, Produce&& produce, const Deadline& deadline = {}) {
        typename Index::iterator claim;
        if (Pointer found = findOrClaim(key, deadline, claim)) return found;
        Pointer made;
        try {
            made = std::make_shared<const Value>(produce());
        } catch (...) {
            finish(claim, nullptr);
            throw;
        }
        finish(claim, made);
        return made;
    }

    /// Returns null unless the value is there already.
    Pointer find(const Key& key) {
        const std::scoped_lock lock(budget_.mutex_);
        const auto place = index_.find(key);
        return place != index_.end() && place->second.kept ? hit(*place->second.kept) : nullptr;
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
    };
    using Index = std::map<Key, Entry>;
    static constexpr size_t kBookkeepingBytes = 256 + sizeof(Key) + sizeof(Value);

    /// Returns null if the caller must make the value, and then sets `claim`.
    Pointer findOrClaim(const Key& key, const Deadline& deadline, typename Index::iterator& claim) {
        std::unique_lock lock(budget_.mutex_);
        for (;;) {
            const auto [place, isNew] = index_.try_emplace(key);
            if (isNew) {
                ++counters_->misses;
                claim = place;
                return nullptr;
            }
            if (place->second.kept) return hit(*place->second.kept);
            if (Pointer delivered = await(place->second, lock, deadline)) return delivered;
        }
    }

    Pointer hit(MemoryBudget::Shelf::iterator kept) {
        ++counters_->hits;
        budget_.touch(kept);
        return std::static_pointer_cast<const Value>(kept->value);
    }

    Pointer await(Entry& entry, std::unique_lock<std::mutex>& lock, const Deadline& deadline) {
        ++counters_->waits;
        if (!entry.delivery) entry.delivery = std::make_shared<Delivery>();
        const std::shared_ptr<Delivery> delivery = entry.delivery;
        if (waitFor(delivery->changed, lock, deadline, [&] { return delivery->finished; }))
            return delivery->value;
        lock.unlock();  // The delivery may be the last holder of a value by now.
        giveUp(deadline);
    }

    void finish(typename Index::iterator claim, const Pointer& made) {
        const size_t bytes = made ? made->bytes() + kBookkeepingBytes : 0;
        MemoryBudget::Shelf dropped;
        const std::scoped_lock lock(budget_.mutex_);
        if (const std::shared_ptr<Delivery> delivery = std::move(claim->second.delivery)) {
            delivery->finished = true;
            delivery->value = made;
            delivery->changed.notify_all();
        }
        const auto forget = [this, claim] { index_.erase(claim); };
        if (!made) return forget();
        claim->second.kept = budget_.keep({made, bytes, counters_, forget}, dropped);
    }

    MemoryBudget& budget_;
    CacheCounters* counters_;
    Index index_;
};

}  // namespace verdure
