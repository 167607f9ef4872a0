// The queues and the response cache. scripts/sanitize-threads runs these under TSan.
#include <latch>

#include "server/service/render_pool.hpp"
#include "server/service/results.hpp"
#include "tests/server/threads.hpp"
#include "tests/support/catch.hpp"

namespace verdure::service {
namespace {

using test::apart;
using test::Easel;
using test::endedBy;
using test::paintersOf;
using test::until;
using Source = Results::Source;

Results::Make giving(size_t bytes) {
    return [bytes](const Deadline&) { return Result{std::string(bytes, 'x')}; };
}

RenderOrder orderOf(uint32_t seed, const Deadline& deadline = {}, ivec2 sizePixels = {1, 1}) {
    RenderOrder order{.deadline = deadline};
    order.view.seed = seed;
    order.view.camera.sizePixels = sizePixels;
    return order;
}

auto drawApart(RenderPool& pool, uint32_t seed, const Deadline& deadline = {}) {
    return apart([&pool, seed, deadline] { return pool.render(orderOf(seed, deadline)).frame.counters; });
}

}  // namespace

TEST_CASE("A gate lets threads in by weight and in order, and refuses a long line") {
    Gate gate(3, 2);
    Gate::Ticket first = gate.enter({}, 2);
    std::vector<int> order;
    const auto pass = [&](int weight) {
        return apart([&, weight] {
            const Gate::Ticket held = gate.enter({}, weight);
            order.push_back(weight);
        });
    };
    auto heavy = pass(9);
    until([&] { return gate.waiting() == 1; });
    auto light = pass(1);  // It would fit, but is behind.
    until([&] { return gate.waiting() == 2; });
    CHECK_THROWS_AS(gate.enter({}), OverloadError);
    first.reset();
    heavy.get();
    light.get();
    CHECK(order == std::vector{9, 1});
}

TEST_CASE("Whoever gives up at a gate makes way for the next") {
    Gate gate(2);
    const Gate::Ticket held = gate.enter({});
    CHECK_THROWS_AS(gate.enter(Deadline::after(0), 2), DeadlineError);
    std::stop_source client;
    auto heavy = apart([&] { return gate.enter(endedBy(client), 2); });
    until([&] { return gate.waiting() == 1; });
    auto light = apart([&] { return gate.enter({}); });
    until([&] { return gate.waiting() == 2; });
    client.request_stop();
    CHECK_THROWS_AS(heavy.get(), DeadlineError);
    CHECK(light.get() != nullptr);
}

TEST_CASE("Work is shared, and goes on while anyone wants it") {
    Results results(1 << 20);
    std::latch begun(1);
    std::latch released(1);
    const auto make = [&](const Deadline& deadline) {
        begun.count_down();
        released.wait();
        deadline.check();
        return Result{"picture"};
    };
    std::stop_source firstClient;
    auto first = apart([&] { return results.get("a", endedBy(firstClient), make); });
    begun.wait();
    auto second = apart([&] { return results.get("a", {}, giving(1)); });
    until([&] { return results.counters().waiting == 1; });
    firstClient.request_stop();
    released.count_down();

    const Results::Found shared = second.get();
    CHECK(shared.result->body == "picture");
    CHECK(shared.source == Source::Shared);
    CHECK(first.get().result == shared.result);
    CHECK(results.get("a", {}, giving(1)).source == Source::Cached);
}

TEST_CASE("Work that nobody wants is abandoned, and harms no later caller") {
    Results results(1 << 20);
    std::latch begun(1);
    std::latch released(1);
    const auto inner = [&](const Deadline& deadline) {
        begun.count_down();
        released.wait();
        deadline.check();
        return Result{};
    };
    const auto outer = [&](const Deadline& deadline) {
        return *results.get("inner", deadline, inner).result;
    };
    std::stop_source client;
    auto first = apart([&] { return results.get("outer", endedBy(client), outer); });
    begun.wait();
    client.request_stop();
    CHECK(results.get("inner", {}, giving(3)).result->body == "xxx");
    released.count_down();
    CHECK_THROWS_WITH(first.get(), mentions("abandoned"));
}

TEST_CASE("A failure reaches all who share the work, and is not kept") {
    Results results(1 << 20);
    std::future<Results::Found> second;
    const auto fail = [&](const Deadline&) -> Result {
        second = apart([&] { return results.get("a", {}, giving(1)); });
        until([&] { return results.counters().waiting == 1; });
        throw InputError("too steep");
    };
    CHECK_THROWS_AS(results.get("a", {}, fail), InputError);
    CHECK_THROWS_AS(second.get(), InputError);
    CHECK(results.get("a", {}, giving(1)).source == Source::Made);
}

TEST_CASE("A caller who shares work that runs out of time keeps its own deadline") {
    Results results(1 << 20);
    std::future<Results::Found> patient;
    const auto late = [&](const Deadline& deadline) -> Result {
        patient = apart([&] { return results.get("a", {}, giving(3)); });
        until([&] { return results.counters().waiting == 1; });
        giveUp(deadline);
    };
    CHECK_THROWS_AS(results.get("a", Deadline::after(0), late), DeadlineError);
    CHECK(patient.get().result->body == "xxx");
}

TEST_CASE("The response cache keeps to its bytes, and one huge answer does not empty it") {
    Results results(100'000);
    for (int key = 0; key < 50; ++key) results.get(std::to_string(key), {}, giving(10'000));
    CHECK(results.counters().bytes <= 100'000);
    for (int again = 0; again < 2; ++again) {
        const Results::Found huge = results.get("huge", {}, giving(99'000));
        CHECK(huge.source == Source::Made);
        CHECK(huge.result->body.size() == 99'000);
    }
    CHECK(results.get("45", {}, giving(1)).source == Source::Cached);
    CHECK(results.get("0", {}, giving(1)).source == Source::Made);
}

TEST_CASE("A full render queue refuses at once, and drops what is abandoned") {
    Easel easel;
    RenderPool pool(paintersOf({easel.painter()}), {.queuedJobs = 2});
    pool.start();
    auto running = drawApart(pool, 0);
    until([&] { return easel.begun == 1; });
    std::stop_source client;
    auto dropped = drawApart(pool, 2, endedBy(client));
    until([&] { return pool.status().waiting == 1; });
    auto last = drawApart(pool, 3);
    until([&] { return pool.status().waiting == 2; });
    CHECK_THROWS_AS(pool.render(orderOf(4)), OverloadError);

    client.request_stop();
    CHECK_THROWS_AS(dropped.get(), DeadlineError);
    CHECK_NOTHROW(pool.expectRoom());
    easel.permits.release(2);
    CHECK_THROWS_AS(running.get(), DeviceError);
    CHECK(last.get() == Counters{{"seed", 3}, {"turn", 2}});
    CHECK(pool.status().outcomes ==
          Counters{{"drawn", 1}, {"refused", 1}, {"abandoned", 1}, {"timed_out", 0}, {"failed", 1}});
}

TEST_CASE("Workers draw side by side, and the others go on when one is lost") {
    std::array<Easel, 2> easels;
    RenderPool pool(paintersOf({easels[0].painter(), easels[1].painter()}), {});
    pool.start();
    std::array both{drawApart(pool, 1), drawApart(pool, 2)};
    until([&] { return easels[0].begun == 1 && easels[1].begun == 1; });
    CHECK(pool.status().fault.empty());
    easels[0].lost = true;
    for (Easel& easel : easels) easel.permits.release(4);
    for (auto& drawing : both) drawing.get();
    for (uint32_t seed = 3; seed <= 5; ++seed) pool.render(orderOf(seed));
    CHECK(easels[1].begun == 4);
    until([&] { return !pool.status().fault.empty(); });
    CHECK_THAT(pool.status().fault, mentions("lost its context"));
}

TEST_CASE("The next order is prepared on its own thread while one is drawn") {
    Easel easel;
    Painters painters = paintersOf({easel.painter()});
    std::atomic<int> prepared = 0;
    painters.prepare = [&](const RenderOrder&, const gl::DeviceInfo&) {
        ++prepared;
        return PreparedOrder{};
    };
    RenderPool pool(painters, {});
    pool.start();
    std::array three{drawApart(pool, 1), drawApart(pool, 2), drawApart(pool, 3)};
    until([&] { return prepared == 2 && easel.begun == 1 && pool.status().waiting == 2; });
    CHECK(prepared == 2);  // The third waits, since a prepared order holds memory.
    easel.permits.release(3);
    for (auto& drawing : three) drawing.get();
    CHECK(prepared == 3);
}

TEST_CASE("Workers take turns at pictures that do not fit side by side, and idle ones make room") {
    std::array<Easel, 2> easels;
    RenderPool pool(paintersOf({easels[0].painter(), easels[1].painter()}),
                    {.drawingBytes = size_t{2000} << 20});
    pool.start();
    const auto draw = [&](int mebibytes) {
        return apart([&pool, mebibytes] { pool.render(orderOf(1, {}, {mebibytes, 1})); });
    };
    const auto begun = [&] { return easels[0].begun + easels[1].begun; };

    std::array small{draw(500), draw(500)};
    until([&] { return begun() == 2; });
    for (Easel& easel : easels) easel.permits.release();
    for (auto& drawing : small) drawing.get();

    std::array large{draw(1000), draw(1000)};
    until([&] { return begun() == 3 && pool.status().waiting == 1 && easels[1].heldBytes == 0; });
    easels[0].permits.release(2);
    for (auto& drawing : large) drawing.get();
    CHECK(easels[1].begun == 1);
}

TEST_CASE("On a GPU, one order waits for the worker that knows its place, and the others pass it") {
    std::array<Easel, 2> easels;
    for (Easel& easel : easels) easel.isGpu = true;
    RenderPool pool(paintersOf({easels[0].painter(), easels[1].painter()}), {.placeWaitSeconds = 1e6});
    pool.start();
    const auto drawAt = [&](double eastMetres, uint32_t scene = 1) {
        RenderOrder order = orderOf(scene);
        order.view.camera.eye.x = eastMetres;
        return apart([&pool, order] { pool.render(order); });
    };
    easels[1].permits.release(9);
    auto first = drawAt(0);
    until([&] { return easels[0].begun == 1; });
    auto nearby = drawAt(40);
    until([&] { return pool.status().waiting == 1 || easels[1].begun > 0; });
    drawAt(5000).get();
    easels[0].permits.release(9);
    first.get();
    nearby.get();
    CHECK(easels[0].begun == 2);

    for (const double eastMetres : {5040, 5080, 80}) drawAt(eastMetres).get();
    CHECK(easels[0].begun == 3);
    CHECK(easels[1].begun == 3);
    drawAt(80, /*scene=*/2).get();
    CHECK(easels[1].begun == 4);
}

TEST_CASE("An order does not wait long for the worker that knows its place") {
    std::array<Easel, 2> easels;
    for (Easel& easel : easels) easel.isGpu = true;
    RenderPool pool(paintersOf({easels[0].painter(), easels[1].painter()}), {});
    pool.start();
    auto endless = drawApart(pool, 1);
    until([&] { return easels[0].begun == 1; });
    easels[1].permits.release();
    CHECK_NOTHROW(pool.render(orderOf(1, Deadline::after(60))));
    easels[0].permits.release();
    endless.get();
}

TEST_CASE("A view always goes to the same kind of device") {
    std::array<Easel, 2> easels;
    easels[1].renderer = "another";
    for (Easel& easel : easels) easel.permits.release(200);
    RenderPool pool(paintersOf({easels[0].painter(), easels[1].painter()}), {});
    pool.start();
    for (int place = 0; place < 20; ++place) {
        RenderOrder order = orderOf(1);
        order.view.camera.eye.x = place;
        const int before = easels[0].begun;
        std::array<std::future<void>, 4> alike;
        for (auto& drawing : alike) drawing = apart([&] { pool.render(order); });
        for (auto& drawing : alike) drawing.get();
        CHECK((easels[0].begun - before) % 4 == 0);
    }
    CHECK(std::min(easels[0].begun.load(), easels[1].begun.load()) > 0);
}

TEST_CASE("Drawing waits while the frames in hand fill their memory") {
    Easel easel;
    easel.permits.release(9);
    RenderPool pool(paintersOf({easel.painter()}), {.request = {.megapixels = 1}});
    pool.start();
    RenderPool::Drawn large = pool.render(orderOf(1, {}, {1000, 1000}));
    CHECK_NOTHROW(pool.render(orderOf(2, {}, {400, 400})));
    CHECK_THROWS_AS(pool.render(orderOf(3, Deadline::after(0.05), {1000, 1000})), DeadlineError);
    CHECK(easel.begun == 2);
    large.memory.reset();
    CHECK_NOTHROW(pool.render(orderOf(4, {}, {1000, 1000})));
}

TEST_CASE("In a crowd that comes and goes, each who stays gets the right result") {
    constexpr int kClients = 12;
    constexpr int kRequests = 200;
    Easel easel;
    easel.permits.release(2 * kClients * kRequests);
    RenderPool pool(paintersOf({easel.painter(), easel.painter()}), {.queuedJobs = 2 * kClients});
    pool.start();
    Results results(2000);
    const auto ask = [&](uint32_t seed, const Deadline& deadline) {
        const auto make = [&](const Deadline& shared) {
            return Result{std::to_string(pool.render(orderOf(seed, shared)).frame.counters["seed"])};
        };
        return results.get(std::to_string(seed), deadline, make).result->body == std::to_string(seed);
    };
    std::atomic<int> right = 0;
    std::vector<std::future<void>> clients(kClients);
    for (uint32_t client = 0; client < kClients; ++client) {
        clients[client] = apart([&, client] {
            for (uint32_t request = 0; request < kRequests; ++request) {
                const uint32_t seed = 1 + (request + client / 3) % 17;
                std::stop_source leaver;
                auto other = apart([&] { return ask(seed + 1, endedBy(leaver)); });
                right += ask(seed, {}) ? 1 : 0;
                leaver.request_stop();
            }
        });
    }
    for (auto& client : clients) client.get();
    CHECK(right == kClients * kRequests);
    CHECK(results.counters().evictions > 0);
}

}  // namespace verdure::service
