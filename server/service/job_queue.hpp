#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

namespace verdure::service {

/// A queue is full: the same work may be accepted later.
class OverloadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One thread that runs jobs in the order they came. It finishes them all before it goes.
class JobQueue {
public:
    /// `capacity` jobs may wait, besides the one that runs.
    explicit JobQueue(size_t capacity);

    /// Throws OverloadError at once if the queue is full. The future holds what the job throws.
    std::future<void> submit(std::function<void()> job);

    /// Waits for a job's turn and gives its result.
    template <typename Job>
    auto run(Job job) {
        decltype(job()) result;
        submit([&] { result = job(); }).get();
        return result;
    }

    size_t waiting() const;

private:
    void work(const std::stop_token& stop);

    size_t capacity_;
    mutable std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<std::packaged_task<void()>> jobs_;
    std::jthread thread_;  ///< Last, so that it is joined before the rest goes.
};

}  // namespace verdure::service
