#pragma once

#include <deque>
#include <future>
#include <thread>

#include "server/service/gate.hpp"
#include "server/service/limits.hpp"
#include "server/service/painter.hpp"

namespace verdure::service {

/// One queue of renders, and a thread for each device that takes from it. Safe across threads.
class RenderPool {
public:
    struct Drawn {
        Frame frame;  ///< The wait is its stage "queue".
        /// Its share of the memory for frames, so that drawing cannot run far ahead of encoding.
        Gate::Pass memory;
    };
    struct Status {
        std::vector<gl::DeviceInfo> devices;  ///< Those that have been opened.
        std::string fault;                    ///< Empty unless a worker is stuck or its context lost.
        size_t waiting = 0;
        size_t busy = 0;
        std::map<std::string, uint64_t> outcomes;
        std::map<std::string, double> stageSeconds;
    };

    RenderPool(std::vector<OpenPainter> painters, const ServerLimits& limits);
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
        bool lost = false;
        std::jthread thread;
    };

    void admit();
    void work(const std::stop_token& stop, Worker& worker, std::promise<void> opened);
    std::shared_ptr<Job> take(const std::stop_token& stop, Worker& worker);
    void run(Job& job, Painter& painter);
    void finish(Job& job, Worker& worker);

    ServerLimits limits_;
    size_t framePixels_;
    Gate frames_;
    mutable std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<std::shared_ptr<Job>> jobs_;
    bool started_ = false;
    std::string renderers_;
    std::map<std::string, uint64_t> outcomes_;
    std::map<std::string, double> stageSeconds_;
    std::deque<Worker> workers_;  ///< Last, so that they are joined before the rest goes.
};

}  // namespace verdure::service
