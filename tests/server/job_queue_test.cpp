#include "server/service/job_queue.hpp"

#include <latch>

#include "tests/support/catch.hpp"

namespace verdure::service {

TEST_CASE("A full queue refuses at once, and runs in order what it took") {
    std::latch started(1);
    std::latch released(1);
    std::vector<int> order;
    {
        JobQueue queue(2);
        queue.submit([&] {
            started.count_down();
            released.wait();
        });
        started.wait();
        for (const int job : {1, 2}) queue.submit([&order, job] { order.push_back(job); });
        CHECK(queue.waiting() == 2);
        CHECK_THROWS_AS(queue.submit([&] { order.push_back(3); }), OverloadError);
        released.count_down();
    }
    CHECK(order == std::vector{1, 2});
}

TEST_CASE("All jobs run on one other thread, which outlives their exceptions") {
    JobQueue queue(1);
    const auto thread = [] { return std::this_thread::get_id(); };
    const std::thread::id first = queue.run(thread);
    CHECK_THROWS_WITH(queue.run([]() -> int { throw std::runtime_error("broken"); }), "broken");
    CHECK(queue.run(thread) == first);
    CHECK(first != thread());
}

}  // namespace verdure::service
