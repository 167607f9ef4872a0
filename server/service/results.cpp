#include "server/service/results.hpp"

#include <optional>

namespace verdure::service {

/// Guarded by the mutex of Results.
struct Results::Work {
    size_t callers = 0;
    std::stop_source unwanted;
    std::condition_variable_any finished;
    std::optional<Found> found;
    std::exception_ptr thrown;
    bool ranOutOfTime = false;
};

Results::Found Results::get(const std::string& key, const Deadline& deadline, const Make& make) {
    for (;;) {
        if (std::optional<Found> found = leadOrFollow(key, deadline, make)) return *std::move(found);
        deadline.check();
    }
}

std::optional<Results::Found> Results::leadOrFollow(const std::string& key, const Deadline& deadline,
                                                    const Make& make) {
    std::unique_lock lock(mutex_);
    const auto [entry, isFirst] = inHand_.try_emplace(key, std::make_shared<Work>());
    const std::shared_ptr<Work> work = entry->second;
    ++work->callers;
    lock.unlock();

    const std::stop_callback onLeaving(deadline.abandoned, [&] { leave(key, *work); });
    return isFirst ? lead(key, *work, {deadline.at, work->unwanted.get_token()}, make)
                   : follow(*work, deadline);
}

Results::Counters Results::counters() const {
    const CacheCounters cache = cacheCounters();
    const std::scoped_lock lock(mutex_);
    Counters all = counters_;
    all.evictions = cache.evictions;
    all.bytes = cache.bytes;
    return all;
}

Results::Found Results::lead(const std::string& key, Work& work, const Deadline& deadline, const Make& make) {
    std::optional<Found> found;
    std::exception_ptr thrown;
    try {
        found = findOrMake(key, deadline, make);
    } catch (...) {
        thrown = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    forget(key, work);
    work.found = found;
    work.thrown = thrown;
    work.ranOutOfTime = thrown && Deadline::Clock::now() >= deadline.at;
    work.finished.notify_all();
    if (thrown) std::rethrow_exception(thrown);
    ++(found->source == Source::Made ? counters_.made : counters_.cached);
    return *found;
}

std::optional<Results::Found> Results::follow(Work& work, const Deadline& deadline) {
    std::unique_lock lock(mutex_);
    ++counters_.waiting;
    const bool finished = waitFor(work.finished, lock, deadline, [&] { return work.found || work.thrown; });
    --counters_.waiting;
    if (!finished) giveUp(deadline);
    if (work.ranOutOfTime) return std::nullopt;
    if (work.thrown) std::rethrow_exception(work.thrown);
    const bool wasCached = work.found->source == Source::Cached;
    ++(wasCached ? counters_.cached : counters_.shared);
    return Found{work.found->result, wasCached ? Source::Cached : Source::Shared};
}

/// The work is done outside the cache, where a newcomer would wait for work that has been abandoned.
Results::Found Results::findOrMake(const std::string& key, const Deadline& deadline, const Make& make) {
    if (const std::shared_ptr<const Kept> kept = cache_.find(key)) return {kept->result, Source::Cached};
    const auto made = std::make_shared<const Result>(make(deadline));
    const size_t keyBytes = 2 * key.size();  // The cache holds it twice.
    const size_t bytes = made->body.capacity() + made->picture.values().size() * sizeof(u8vec4);
    // One huge answer must not push out all the others. It is counted in the budget until it has been sent.
    if (bytes > budget_.limitBytes() / 4) {
        const auto held =
            std::make_shared<std::pair<std::shared_ptr<const Result>, Reservation>>(made, "answers");
        held->second.resize(bytes);
        return {{held, made.get()}, Source::Made};
    }
    cache_.get(key, [&] { return Kept{made, keyBytes + bytes}; });
    budget_.trim();
    reserved_.resize(cacheCounters().bytes);
    return {made, Source::Made};
}

void Results::leave(const std::string& key, Work& work) {
    std::unique_lock lock(mutex_);
    if (--work.callers > 0) return;
    forget(key, work);  // Whoever comes next starts afresh, and does not share in the failure.
    lock.unlock();      // Work within this work leaves in its turn.
    work.unwanted.request_stop();
}

void Results::forget(const std::string& key, const Work& work) {
    const auto entry = inHand_.find(key);
    if (entry != inHand_.end() && entry->second.get() == &work) inHand_.erase(entry);
}

}  // namespace verdure::service
