#pragma once

#include <list>
#include <memory>

#include "server/service/waiting.hpp"

namespace verdure::service {

/// Bounds the work that threads do at once. They are let in in the order they came.
class Gate {
    struct Leave {
        size_t weight;
        void operator()(Gate* gate) const;
    };

public:
    /// Holds a share of the capacity for as long as it lives.
    using Ticket = std::unique_ptr<Gate, Leave>;

    explicit Gate(size_t capacity, size_t maxWaiting = SIZE_MAX)
        : capacity_(capacity), maxWaiting_(maxWaiting) {}

    /// Throws OverloadError at once if too many wait, and DeadlineError. Work that is heavier than the
    /// capacity goes in alone.
    [[nodiscard]] Ticket enter(const Deadline& deadline, size_t weight = 1);

    /// Corrects the weight of work that has gone in on an estimate. It never waits.
    void reweigh(Ticket& ticket, size_t weight);

    size_t waiting() const;

private:
    bool fits(size_t weight) const { return used_ == 0 || used_ + weight <= capacity_; }
    void wakeFirst();

    size_t capacity_;
    size_t maxWaiting_;
    mutable std::mutex mutex_;
    size_t used_ = 0;
    std::list<std::condition_variable_any> line_;  ///< One each, so that a turn wakes only one thread.
};

}  // namespace verdure::service
