#include "server/http/api.hpp"
#include "tests/server/threads.hpp"
#include "tests/support/catch.hpp"

namespace verdure::http {
namespace {

struct Rig {
    test::Easel easel;
    service::Service service{{}, test::paintersOf({easel.painter()}), {.stuckSeconds = 0}};
    std::promise<void> opened;
    ConnectionCounters connections;
    Api api{service, {}, connections, opened.get_future().share()};

    void open() {
        service.renders.start();
        opened.set_value();
    }
    Status statusOf(const char* path) { return api.answer({.path = path}).status; }
};

}  // namespace

TEST_CASE("A server that is starting is alive but not ready, and other requests wait for it") {
    Rig rig;
    auto early = test::apart([&] { return rig.statusOf("/v1/species"); });
    CHECK(rig.statusOf("/healthz") == Status::Ok);
    CHECK(rig.statusOf("/readyz") == Status::Unavailable);
    rig.open();
    CHECK(rig.statusOf("/readyz") == Status::Ok);
    CHECK(early.get() == Status::Ok);
}

TEST_CASE("A stuck render frees its client at the deadline, and fails the probes until it ends") {
    Rig rig;
    rig.open();
    for (double seconds = 0.01; rig.easel.begun == 0; seconds *= 2)
        CHECK_THROWS_AS(rig.service.renders.render({.deadline = Deadline::after(seconds)}), DeadlineError);
    CHECK_THAT(rig.api.answer({.path = "/healthz"}).body, mentions("stuck"));
    CHECK(rig.statusOf("/healthz") == Status::Unavailable);
    CHECK(rig.statusOf("/readyz") == Status::Unavailable);
    rig.easel.permits.release();
    test::until([&] { return rig.service.renders.status().busy == 0; });
    CHECK(rig.statusOf("/healthz") == Status::Ok);
}

TEST_CASE("A context that is lost while idle fails the probes, and renders are refused") {
    Rig rig;
    rig.open();
    rig.easel.lost = true;
    test::until([&] { return rig.statusOf("/healthz") != Status::Ok; });
    CHECK_THAT(rig.api.answer({.path = "/readyz"}).body, mentions("lost its context"));
    CHECK_THROWS_AS(rig.service.renders.render({}), service::OverloadError);
}

}  // namespace verdure::http
