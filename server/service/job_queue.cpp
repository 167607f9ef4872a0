#include "server/service/job_queue.hpp"

#include <fmt/core.h>

namespace verdure::service {

JobQueue::JobQueue(size_t capacity)
    : capacity_(capacity), thread_([this](const std::stop_token& stop) { work(stop); }) {}

std::future<void> JobQueue::submit(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    if (jobs_.size() >= capacity_) {
        throw OverloadError(
            fmt::format("the queue is full, with {} waiting; try again shortly", jobs_.size()));
    }
    std::future<void> done = jobs_.emplace_back(std::move(job)).get_future();
    arrived_.notify_one();
    return done;
}

size_t JobQueue::waiting() const {
    const std::scoped_lock lock(mutex_);
    return jobs_.size();
}

void JobQueue::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (arrived_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
        std::packaged_task<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
        lock.lock();
    }
}

}  // namespace verdure::service
