#include "render/core/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <optional>
#include "render/core/machine.hpp"

namespace verdure {
namespace {

constexpr auto kParallelism = tbb::global_control::max_allowed_parallelism;

/// oneTBB counts the host's cores, and knows nothing of a container's quota.
std::optional<tbb::global_control>& threadLimit() {
    static std::optional<tbb::global_control> limit(std::in_place, kParallelism, allowanceOfProcess().cores);
    return limit;
}

}  // namespace

void limitThreads(size_t count) {
    threadLimit().emplace(kParallelism, count);
}

size_t threadCount() {
    threadLimit();
    return tbb::global_control::active_value(kParallelism);
}

// Each calling thread has an arena of its own, and the pool's threads move among them. One shared arena could
// fill up with threads that wait for a cached value, and shut out the thread that is making it.
void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    if (count == 1) return work(0);
    threadLimit();
    // A loop that is part of another would be cut short, with no exception, when the other fails. What it
    // had half made could then be cached.
    tbb::task_group_context ownExceptions(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(size_t{0}, count, std::cref(work), ownExceptions); });
}

struct Backlog::Tasks {
    tbb::task_group_context context{tbb::task_group_context::isolated};
    tbb::task_group group{context};
};

Backlog::Backlog() : tasks_(std::make_unique<Tasks>()) {
    threadLimit();
}

Backlog::~Backlog() {
    tasks_->group.cancel();
    try {
        tasks_->group.wait();
    } catch (...) {
        return;  // Nobody wants the work any more, nor to hear that it failed.
    }
}

void Backlog::add(std::function<void()> work) {
    tasks_->group.run(std::move(work));
}

void Backlog::finish() {
    tasks_->group.wait();
}

}  // namespace verdure
