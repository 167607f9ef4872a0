// Parallel loops, which all share one pool of oneTBB threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <vector>

namespace verdure {

/// Sets how many threads share a parallel loop. The default is the number of cores that the process may use.
void limitThreads(size_t count);
size_t threadCount();

/// Calls `work` for each index below `count`, on this thread and the pool's, and rethrows the first
/// exception. While it waits, this thread takes no work from other loops, so it may hold a lock or be making
/// a cached value that they need.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// Work for the pool's threads to start on while this thread does something else.
class Backlog {
public:
    Backlog();
    /// Drops the work that has not started, and waits for the rest.
    ~Backlog();
    Backlog(const Backlog&) = delete;
    Backlog& operator=(const Backlog&) = delete;

    void add(std::function<void()> work);
    /// Helps with what is left, and rethrows the first exception.
    void finish();

private:
    struct Tasks;
    std::unique_ptr<Tasks> tasks_;
};

/// Hands `use` the results of `make(0)` to `make(count - 1)` in order, on this thread. Another thread makes
/// each result while this one uses the one before.
template <typename Make, typename Use>
void makeAhead(size_t count, Make make, Use use) {
    if (count == 0) return;
    auto next = std::async(std::launch::async, make, size_t{0});
    for (size_t index = 0; index < count; ++index) {
        auto result = next.get();
        if (index + 1 < count) next = std::async(std::launch::async, make, index + 1);
        use(index, result);
    }
}

/// Makes a result from each item on other threads, and hands them to `use` in order on this one. Only a few
/// results exist at a time.
template <typename Item, typename Make, typename Use>
void parallelInBatches(const std::vector<Item>& items, Make make, Use use) {
    using Results = std::vector<std::invoke_result_t<Make, const Item&>>;
    const size_t perBatch = std::max<size_t>(threadCount(), 2);
    makeAhead((items.size() + perBatch - 1) / perBatch,
              [&](size_t batch) {
                  Results results(std::min(perBatch, items.size() - batch * perBatch));
                  parallelFor(results.size(),
                              [&](size_t index) { results[index] = make(items[batch * perBatch + index]); });
                  return results;
              },
              [&](size_t batch, Results& results) {
                  for (size_t index = 0; index < results.size(); ++index)
                      use(items[batch * perBatch + index], results[index]);
              });
}

}  // namespace verdure
