#include "render/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace verdure {

void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    const auto drain = [&] {
        try {
            for (size_t index = next++; index < count; index = next++) work(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    static const size_t kCores = std::thread::hardware_concurrency();
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < std::min(count, kCores); ++thread) {
        others.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (std::future<void>& other : others) other.get();
}

}  // namespace verdure
