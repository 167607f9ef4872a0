#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <thread>
#include <vector>

namespace verdure {

/// Calls `work` for each index below `count`, on all cores, and rethrows the first exception. This thread
/// calls `first`, if there is one, before it joins the others.
void parallelFor(size_t count, const std::function<void(size_t)>& work,
                 const std::function<void()>& first = {});

/// Makes a result from each item on all cores, and hands them to `use` in order on this thread.
/// Only a few results exist at a time.
template <typename Item, typename Make, typename Use>
void parallelInBatches(const std::vector<Item>& items, Make make, Use use) {
    const size_t batch = 2 * size_t{std::max(std::thread::hardware_concurrency(), 2U)};
    for (size_t first = 0; first < items.size(); first += batch) {
        std::vector<std::invoke_result_t<Make, const Item&>> results(std::min(batch, items.size() - first));
        parallelFor(results.size(), [&](size_t index) { results[index] = make(items[first + index]); });
        for (size_t index = 0; index < results.size(); ++index) use(items[first + index], results[index]);
    }
}

}  // namespace verdure
