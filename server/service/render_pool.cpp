#include "server/service/render_pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "render/core/stopwatch.hpp"

namespace verdure::service {
namespace {

constexpr size_t kMostFramesInHand = 64;
constexpr double kIdleCheckSeconds = 1;
/// These are usual figures, for the tiles of a forest at Full HD and for a picture with its encoding.
constexpr size_t kPreparedOrderBytes = 128 << 20;
constexpr size_t kFramePixelBytes = 8;

size_t preparedShareOf(size_t bytes) {
    return std::max(bytes / 5, std::min(bytes, 2 * kPreparedOrderBytes));
}

/// A small budget gives the painters more than their three fifths, or they would have to let go of their
/// models after every picture of a forest.
size_t paintersShareOf(size_t bytes) {
    constexpr size_t kForestBytes = 1 << 30;
    return std::max(bytes / 5 * 3, std::min(bytes - std::min(bytes, 2 * kPreparedOrderBytes), kForestBytes));
}

std::string kindOf(const gl::DeviceInfo& device) {
    return device.renderer + device.version;
}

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
    const gl::DeviceInfo* device;  ///< Any worker with this kind of device may draw it.
    Gate::Ticket turn;
    PreparedOrder prepared;
    double waitedMilliseconds = 0;  ///< How long it waited for its turn to be prepared.
    Stopwatch sinceQueued;
    bool mayWaitForPlace = true;
    Drawn drawn;
    std::exception_ptr thrown;
    bool done = false;  ///< Until then, the two above are the worker's.
    std::condition_variable_any finished;
};

// Of the memory, the painters may hold three fifths, prepared orders a fifth and finished frames a fifth. The
// caches take whatever those leave. One order may always go ahead alone, since preparing it has checked that
// it fits.
RenderPool::RenderPool(Painters painters, const ServerLimits& limits)
    : limits_(limits),
      prepare_(std::move(painters.prepare)),
      workerBytes_(paintersShareOf(limits.drawingBytes)),
      // Each worker can draw one order while one more is prepared.
      leastOrderBytes_(preparedShareOf(limits.drawingBytes) / (painters.each.size() + 1)),
      prepared_(preparedShareOf(limits.drawingBytes)),
      // There is room for each worker's largest frame, and for smaller ones to pass while it is encoded.
      framePixels_(std::min<size_t>(
          limits.request.megapixels * 1e6 * (static_cast<double>(painters.each.size()) + 0.25),
          limits.drawingBytes / 5 / kFramePixelBytes)),
      frames_(framePixels_) {
    for (OpenPainter& open : painters.each) workers_.push_back({std::move(open)});
    for (const char* outcome : {"drawn", "refused", "abandoned", "timed_out", "failed"}) outcomes_[outcome];
}

RenderPool::~RenderPool() = default;

/// One at a time, so that the first fills the driver's cache of shaders for the others.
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
    const auto differs = [&](const Worker& worker) {
        return kindOf(*worker.device) != kindOf(*workers_.front().device);
    };
    for (const Worker& worker : workers_) {
        if (renderers_.empty() || std::ranges::any_of(workers_, differs))
            renderers_ += kindOf(*worker.device);
    }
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
    prepare(*job);

    std::unique_lock lock(mutex_);
    --unprepared_;
    jobs_.push_back(job);
    arrived_.notify_all();
    const auto isDone = [&] { return job->done; };
    const Deadline patience{std::min(deadline.at, Deadline::after(limits_.placeWaitSeconds).at),
                            deadline.abandoned};
    if (!waitFor(job->finished, lock, patience, isDone)) {
        job->mayWaitForPlace = false;
        arrived_.notify_all();
    }
    const bool done = waitFor(job->finished, lock, deadline, isDone);
    ++outcomes_[done && !job->thrown ? "drawn" : failureOf(deadline)];
    if (!done) {
        std::erase(jobs_, job);
        arrived_.notify_all();
        giveUp(deadline);
    }
    if (job->thrown) std::rethrow_exception(std::exchange(job->thrown, nullptr));
    return std::move(job->drawn);
}

/// Leaves the job counted as unprepared, unless it throws.
void RenderPool::prepare(Job& job) {
    std::unique_lock lock(mutex_);
    admit();
    ++unprepared_;
    job.device = &deviceFor(job.order.view);
    lock.unlock();
    try {
        job.turn = prepared_.enter(job.order.deadline, std::max(kPreparedOrderBytes, leastOrderBytes_));
        job.waitedMilliseconds = job.sinceQueued.milliseconds();
        job.prepared = prepare_(job.order, *job.device);
        prepared_.reweigh(job.turn, std::max(job.prepared.pinnedBytes, leastOrderBytes_));
        job.sinceQueued = {};
    } catch (...) {
        lock.lock();
        --unprepared_;
        ++outcomes_[failureOf(job.order.deadline)];
        throw;
    }
}

/// Kinds of device round differently, so a view always goes to the same kind, or its bytes would vary.
const gl::DeviceInfo& RenderPool::deviceFor(const View& view) const {
    const Camera& camera = view.camera;
    const size_t digest = std::hash<double>()(glm::dot(camera.eye + camera.forward, dvec3(1, kPi, 7)) +
                                              view.sun.azimuthDegrees);
    return workers_[digest % workers_.size()].device.value();
}

RenderPool::Status RenderPool::status() const {
    const auto stuckIfDueBefore = Deadline::after(-limits_.stuckSeconds).at;
    const std::scoped_lock lock(mutex_);
    Status status{
        .waiting = unprepared_ + jobs_.size(), .outcomes = outcomes_, .stageSeconds = stageSeconds_};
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
    if (!allLost && unprepared_ + jobs_.size() < limits_.queuedJobs + idle) return;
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
        if (const std::shared_ptr<Job> job = take(stop, worker, *painter)) {
            run(*job, *painter);
            finish(*job, worker, painter->hostBytes());
        }
    }
    lock.lock();
    worker.lost = true;
    arrived_.notify_all();
    lock.unlock();  // The driver may take long to let a lost context go.
}

/// It gives null now and then, so that a context is also found lost while there is nothing to draw.
std::shared_ptr<RenderPool::Job> RenderPool::take(const std::stop_token& stop, Worker& worker,
                                                  Painter& painter) {
    std::unique_lock lock(mutex_);
    std::shared_ptr<Job> job;
    const Deadline pause{Deadline::after(kIdleCheckSeconds).at, stop};
    waitFor(arrived_, lock, pause, [&] { return (job = jobFor(worker)) || worker.mustRelease; });
    bool releases = std::exchange(worker.mustRelease, false);
    if (job) {
        std::erase(jobs_, job);
        const size_t busyBytes = bytesOfBusyWorkers();
        releases = releases || busyBytes + painter.hostBytesAfter(job->prepared) > workerBytes_;
        worker.hostBytes = releases ? job->prepared.hostBytes : painter.hostBytesAfter(job->prepared);
        worker.dueAt = job->order.deadline.at;
        worker.lastTookAt = Deadline::Clock::now();
        if (!job->device->software) worker.places.add(job->prepared.vantage);
        size_t keptBytes = busyBytes + worker.hostBytes;
        for (Worker& idle : workers_) {
            if (idle.dueAt || idle.hostBytes == 0) continue;
            idle.mustRelease = keptBytes + idle.hostBytes > workerBytes_;
            keptBytes += idle.mustRelease ? 0 : idle.hostBytes;
        }
        arrived_.notify_all();
    } else if (releases) {
        worker.hostBytes = 0;
    }
    lock.unlock();
    if (releases) painter.release();
    return job;
}

/// Jobs are taken in their order, but those that wait for a busy worker let the others pass. A job also waits
/// while it does not fit beside those that are being drawn.
std::shared_ptr<RenderPool::Job> RenderPool::jobFor(const Worker& worker) const {
    std::set<const Worker*> promised;
    for (const std::shared_ptr<Job>& job : jobs_) {
        if (kindOf(*job->device) != kindOf(*worker.device)) continue;
        const Worker* fittest = fittestFor(*job, promised);
        if (fittest != nullptr && fittest->dueAt) {
            promised.insert(fittest);
            continue;
        }
        const size_t busyBytes = bytesOfBusyWorkers();
        const bool fits = busyBytes == 0 || busyBytes + job->prepared.hostBytes <= workerBytes_;
        return fittest == &worker && fits ? job : nullptr;
    }
    return nullptr;
}

/// On a GPU, the fittest worker holds the tiles of the job's place, and the job waits a moment for it if it
/// is busy. Failing that, it is the one that has been idle longest, whose places matter least. On the CPU, it
/// is the idle worker that holds most, which is the likeliest to have the job's models. Under a light load,
/// the others then hold nothing.
const RenderPool::Worker* RenderPool::fittestFor(const Job& job,
                                                 const std::set<const Worker*>& promised) const {
    const auto knowsPlace = [&](const Worker& worker) { return worker.places.has(job.prepared.vantage); };
    const auto fitness = [&](const Worker& worker) {
        return std::tuple(knowsPlace(worker), !worker.dueAt, worker.hostBytes,
                          -worker.lastTookAt.time_since_epoch());
    };
    const Worker* fittest = nullptr;
    for (const Worker& worker : workers_) {
        if (worker.lost || promised.contains(&worker) || kindOf(*worker.device) != kindOf(*job.device))
            continue;
        if (worker.dueAt && !(job.mayWaitForPlace && knowsPlace(worker))) continue;
        if (fittest == nullptr || fitness(worker) > fitness(*fittest)) fittest = &worker;
    }
    return fittest;
}

size_t RenderPool::bytesOfBusyWorkers() const {
    size_t bytes = 0;
    for (const Worker& worker : workers_) bytes += worker.dueAt ? worker.hostBytes : 0;
    return bytes;
}

void RenderPool::run(Job& job, Painter& painter) {
    try {
        const size_t pixels = std::max(pixelsOf(job.order.view), framePixels_ / kMostFramesInHand);
        Gate::Ticket memory = frames_.enter(job.order.deadline, pixels);
        const double queueMilliseconds = job.waitedMilliseconds + job.sinceQueued.milliseconds();
        job.order.deadline.check();
        auto reserved = std::make_unique<Reservation>("frames", job.prepared.frameBytes);
        job.drawn = {painter.draw(job.order, job.prepared), std::move(memory), std::move(reserved)};
        job.drawn.frame.stageMilliseconds["queue"] = queueMilliseconds;
    } catch (...) {
        job.thrown = std::current_exception();
    }
    job.prepared = {};
    job.turn.reset();
}

void RenderPool::finish(Job& job, Worker& worker, size_t hostBytes) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [stage, milliseconds] : job.drawn.frame.stageMilliseconds)
        stageSeconds_[stage] += milliseconds / 1000;
    worker.dueAt.reset();
    worker.hostBytes = hostBytes;
    worker.mustRelease = hostBytes > workerBytes_;  // Otherwise the next order has no room to be prepared.
    arrived_.notify_all();
    job.done = true;
    job.finished.notify_one();
}

}  // namespace verdure::service
