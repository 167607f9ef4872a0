#pragma once

#include <deque>
#include <future>
#include <set>
#include <thread>

#include "render/core/memory_budget.hpp"
#include "server/service/gate.hpp"
#include "server/service/limits.hpp"
#include "server/service/painter.hpp"

namespace verdure::service {

/// Prepares each order on the thread that brings it, and then queues it for the workers, which each have a
/// thread and a painter. It is safe across threads.
class RenderPool {
public:
    struct Drawn {
        Frame frame;  ///< The wait is its stage "queue".
        /// Its share of the memory for frames, so that drawing cannot run far ahead of encoding.
        Gate::Ticket memory;
        std::unique_ptr<Reservation> reserved;
    };
    struct Status {
        std::vector<gl::DeviceInfo> devices;  ///< Those that have been opened.
        std::string fault;                    ///< Empty unless a worker is stuck or its context lost.
        size_t waiting = 0;
        size_t busy = 0;
        std::map<std::string, uint64_t> outcomes;
        std::map<std::string, double> stageSeconds;
    };

    RenderPool(Painters painters, const ServerLimits& limits);
    /// No render may be waiting.
    ~RenderPool();
    RenderPool(const RenderPool&) = delete;
    RenderPool& operator=(const RenderPool&) = delete;

    /// Opens the painters, and throws what any of them does.
    void start();

    /// Throws OverloadError if `render` now would: better before a request is prepared than after.
    void expectRoom();
    /// Throws OverloadError at once if the queue is full. Throws DeadlineError as soon as the time is up or
    /// the order abandoned, even if its worker is stuck.
    Drawn render(RenderOrder order);

    Status status() const;
    /// Once started: the kinds of device and driver, on which a picture's bytes depend.
    const std::string& renderers() const { return renderers_; }

private:
    struct Job;
    struct Worker {
        OpenPainter open;
        std::optional<gl::DeviceInfo> device;
        std::optional<Deadline::Clock::time_point> dueAt;  ///< The deadline of the job in hand.
        size_t hostBytes = 0;  ///< What its painter holds, or will once it has drawn the job in hand.
        RecentPlaces places;   ///< It stays empty on the CPU, where uploading is the least of the work.
        Deadline::Clock::time_point lastTookAt;
        bool mustRelease = false;
        bool lost = false;
        std::jthread thread;
    };

    void admit();
    const gl::DeviceInfo& deviceFor(const View& view) const;
    void prepare(Job& job);
    void work(const std::stop_token& stop, Worker& worker, std::promise<void> opened);
    std::shared_ptr<Job> take(const std::stop_token& stop, Worker& worker, Painter& painter);
    std::shared_ptr<Job> jobFor(const Worker& worker) const;
    const Worker* fittestFor(const Job& job, const std::set<const Worker*>& promised) const;
    size_t bytesOfBusyWorkers() const;
    void run(Job& job, Painter& painter);
    void finish(Job& job, Worker& worker, size_t hostBytes);

    ServerLimits limits_;
    decltype(Painters::prepare) prepare_;
    size_t workerBytes_;  ///< What all the painters may hold between them.
    size_t leastOrderBytes_;
    Gate prepared_;  ///< A prepared order keeps its tiles in memory until it is drawn.
    size_t framePixels_;
    Gate frames_;
    mutable std::mutex mutex_;
    std::condition_variable_any arrived_;
    size_t unprepared_ = 0;
    std::deque<std::shared_ptr<Job>> jobs_;
    bool started_ = false;
    std::string renderers_;
    std::map<std::string, uint64_t> outcomes_;
    std::map<std::string, double> stageSeconds_;
    std::deque<Worker> workers_;  ///< Last, so that they are joined before the rest goes.
};

}  // namespace verdure::service
