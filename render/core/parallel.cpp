#include "render/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace verdure {

void parallelFor(size_t count, const std::function<void(size_t)>& work, const std::function<void()>& first) {
    std::atomic<size_t> next = 0;
    const auto drain = [&](const std::function<void()>& before) {
        try {
            if (before) before();
            for (size_t index = next++; index < count; index = next++) work(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    static const size_t kCores = std::thread::hardware_concurrency();
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < std::min(count + (first ? 1 : 0), kCores); ++thread) {
        others.push_back(std::async(std::launch::async, drain, nullptr));
    }
    drain(first);
    for (std::future<void>& other : others) other.get();
}

}  // namespace verdure
