#include "server/service/render_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/service/stopwatch.hpp"

namespace verdure::service {
namespace {

constexpr size_t kMostFramesInHand = 64;
constexpr double kIdleCheckSeconds = 1;

size_t pixelsOf(const View& view) {
    const ivec2 size = view.camera.sizePixels;
    return static_cast<size_t>(size.x) * size.y * (view.animation ? view.animation->frames : 1);
}

const char* failureOf(const Deadline& deadline) {
    if (deadline.abandoned.stop_requested()) return "abandoned";
    return Deadline::Clock::now() >= deadline.at ? "timed_out" : "failed";
}

}  // namespace

struct RenderPool::Job {
    RenderOrder order;
    Stopwatch sinceQueued;
    Drawn drawn;
    std::exception_ptr thrown;
    bool done = false;  ///< Until then, the two above are the worker's.
    std::condition_variable_any finished;
};

RenderPool::RenderPool(std::vector<OpenPainter> painters, const ServerLimits& limits)
    : limits_(limits),
      // Room for each worker's largest frame, and for smaller ones to pass while it is encoded.
      framePixels_(limits.request.megapixels * 1e6 * (static_cast<double>(painters.size()) + 0.25)),
      frames_(framePixels_) {
    for (OpenPainter& open : painters) workers_.push_back({std::move(open)});
    for (const char* outcome : {"drawn", "refused", "abandoned", "timed_out", "failed"}) outcomes_[outcome];
}

RenderPool::~RenderPool() = default;

/// One by one and before any draws, since opening a context rewrites the loader's function pointers.
void RenderPool::start() {
    for (Worker& worker : workers_) {
        std::promise<void> opened;
        std::future<void> isOpen = opened.get_future();
        worker.thread =
            std::jthread([this, &worker, opened = std::move(opened)](const std::stop_token& stop) mutable {
                work(stop, worker, std::move(opened));
            });
        isOpen.get();
    }
    const std::scoped_lock lock(mutex_);
    std::set<std::string> kinds;
    for (const Worker& worker : workers_) kinds.insert(worker.device->renderer + worker.device->version);
    for (const std::string& kind : kinds) renderers_ += kind;
    started_ = true;
    arrived_.notify_all();
}

void RenderPool::expectRoom() {
    const std::scoped_lock lock(mutex_);
    admit();
}

RenderPool::Drawn RenderPool::render(RenderOrder order) {
    const auto job = std::make_shared<Job>();
    job->order = std::move(order);
    const Deadline& deadline = job->order.deadline;

    std::unique_lock lock(mutex_);
    admit();
    jobs_.push_back(job);
    arrived_.notify_one();
    const bool done = waitFor(job->finished, lock, deadline, [&] { return job->done; });
    ++outcomes_[done && !job->thrown ? "drawn" : failureOf(deadline)];
    if (!done) {
        std::erase(jobs_, job);
        giveUp(deadline);
    }
    if (job->thrown) std::rethrow_exception(std::exchange(job->thrown, nullptr));
    return std::move(job->drawn);
}

RenderPool::Status RenderPool::status() const {
    const auto stuckIfDueBefore = Deadline::after(-limits_.stuckSeconds).at;
    const std::scoped_lock lock(mutex_);
    Status status{.waiting = jobs_.size(), .outcomes = outcomes_, .stageSeconds = stageSeconds_};
    for (const Worker& worker : workers_) {
        if (!worker.device) continue;
        status.devices.push_back(*worker.device);
        status.busy += worker.dueAt ? 1 : 0;
        if (worker.lost) status.fault = fmt::format("device {} has lost its context", worker.device->index);
        if (worker.dueAt && *worker.dueAt < stuckIfDueBefore)
            status.fault = fmt::format("a render on device {} is stuck", worker.device->index);
    }
    return status;
}

void RenderPool::admit() {
    const size_t idle =
        std::ranges::count_if(workers_, [](const Worker& worker) { return !worker.dueAt && !worker.lost; });
    const bool allLost = std::ranges::all_of(workers_, &Worker::lost);
    if (!allLost && jobs_.size() < limits_.queuedJobs + idle) return;
    ++outcomes_["refused"];
    throw allLost ? OverloadError("this server has lost its devices") : OverloadError::queueFull();
}

void RenderPool::work(const std::stop_token& stop, Worker& worker, std::promise<void> opened) {
    std::unique_ptr<Painter> painter;
    try {
        painter = worker.open();
    } catch (...) {
        return opened.set_exception(std::current_exception());
    }
    std::unique_lock lock(mutex_);
    worker.device = painter->device();
    opened.set_value();
    arrived_.wait(lock, stop, [this] { return started_; });
    lock.unlock();

    while (!stop.stop_requested() && !painter->isLost()) {
        if (const std::shared_ptr<Job> job = take(stop, worker)) {
            run(*job, *painter);
            finish(*job, worker);
        }
    }
    lock.lock();
    worker.lost = true;
    lock.unlock();  // The driver may take long to let a lost context go.
}

/// Null now and then, so that a context is also found lost while there is nothing to draw.
std::shared_ptr<RenderPool::Job> RenderPool::take(const std::stop_token& stop, Worker& worker) {
    std::unique_lock lock(mutex_);
    const Deadline pause{Deadline::after(kIdleCheckSeconds).at, stop};
    if (!waitFor(arrived_, lock, pause, [this] { return !jobs_.empty(); })) return nullptr;
    std::shared_ptr<Job> job = std::move(jobs_.front());
    jobs_.pop_front();
    worker.dueAt = job->order.deadline.at;
    return job;
}

void RenderPool::run(Job& job, Painter& painter) {
    try {
        const size_t pixels = std::max(pixelsOf(job.order.view), framePixels_ / kMostFramesInHand);
        Gate::Pass memory = frames_.enter(job.order.deadline, pixels);
        const double queueMilliseconds = job.sinceQueued.milliseconds();
        job.order.deadline.check();
        job.drawn = {painter.render(job.order), std::move(memory)};
        job.drawn.frame.stageMilliseconds["queue"] = queueMilliseconds;
    } catch (...) {
        job.thrown = std::current_exception();
    }
}

void RenderPool::finish(Job& job, Worker& worker) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [stage, milliseconds] : job.drawn.frame.stageMilliseconds)
        stageSeconds_[stage] += milliseconds / 1000;
    worker.dueAt.reset();
    job.done = true;
    job.finished.notify_one();
}

}  // namespace verdure::service
