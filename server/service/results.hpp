#pragma once

#include <functional>
#include <string>

#include "render/core/cache.hpp"
#include "render/core/image.hpp"
#include "server/service/waiting.hpp"

namespace verdure::service {

/// What costly work gives: the bytes of an answer, or the picture of a metatile.
struct Result {
    std::string body;
    Image picture;
    std::map<std::string, double> stageMilliseconds;
};

/// Does each job once: those who ask meanwhile share it, and later ones find it in a cache.
/// Safe across threads.
class Results {
public:
    enum class Source : uint8_t { Made, Shared, Cached };
    struct Found {
        std::shared_ptr<const Result> result;
        Source source;
    };
    struct Counters {
        uint64_t made = 0;
        uint64_t shared = 0;
        uint64_t cached = 0;
        uint64_t evictions = 0;
        size_t bytes = 0;
        size_t waiting = 0;  ///< Callers who wait for another's work.
    };
    using Make = std::function<Result(const Deadline&)>;

    /// What it keeps is reserved out of the process's budget.
    explicit Results(size_t budgetBytes) : budget_(budgetBytes) {}

    /// `key` holds all that decides the result. `make` runs on the first caller's thread and by its
    /// deadline, but is abandoned only once every caller has been. All of them get what it throws,
    /// unless its time ran out: then a caller who has time left starts it again.
    Found get(const std::string& key, const Deadline& deadline, const Make& make);

    Counters counters() const;

private:
    struct Work;
    struct Kept {
        std::shared_ptr<const Result> result;
        size_t sizeBytes;
        size_t bytes() const { return sizeBytes; }
    };

    /// Empty if it followed work whose own time ran out.
    std::optional<Found> leadOrFollow(const std::string& key, const Deadline& deadline, const Make& make);
    Found lead(const std::string& key, Work& work, const Deadline& deadline, const Make& make);
    std::optional<Found> follow(Work& work, const Deadline& deadline);
    Found findOrMake(const std::string& key, const Deadline& deadline, const Make& make);
    CacheCounters cacheCounters() const { return budget_.report().caches.at("answers"); }
    void leave(const std::string& key, Work& work);
    void forget(const std::string& key, const Work& work);

    MemoryBudget budget_;
    Cache<std::string, Kept> cache_{"answers", budget_};
    Reservation reserved_{"answers"};
    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Work>> inHand_;
    Counters counters_;
};

}  // namespace verdure::service
