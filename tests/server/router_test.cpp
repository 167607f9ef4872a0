#include "server/http/router.hpp"

#include "render/core/error.hpp"
#include "server/service/catalogue.hpp"
#include "server/service/waiting.hpp"
#include "tests/support/catch.hpp"

namespace verdure::http {
namespace {

HttpResponse echo(const HttpRequest& request) {
    const auto answer = [](const HttpRequest&, const Captures& path) {
        return HttpResponse{.body = path[0]};
    };
    return dispatch({{"/echo/{}", Methods::Get, answer}}, request);
}

template <typename Error>
HttpResponse answerTo(const Error& error) {
    const auto fail = [&](const HttpRequest&, const Captures&) -> HttpResponse { throw Error(error); };
    return dispatch({{"/", Methods::Get, fail}}, {.path = "/"});
}

}  // namespace

TEST_CASE("A hole in a pattern takes the rest of one segment") {
    CHECK(matchPath("/a/{}/b.{}", "/a/my scene/b.png") == Captures{"my scene", "png"});
    CHECK(matchPath("/{y}.{format}", "/7.1@2x.png") == Captures{"7.1@2x", "png"});
    CHECK_FALSE(matchPath("/{y}.{format}", "/7"));
    CHECK_FALSE(matchPath("/a/{}", "/a/b/c"));
    CHECK_FALSE(matchPath("/a/{}/b", "/a//b"));
    CHECK_FALSE(matchPath("/long/{}", "/l"));
}

TEST_CASE("A wrong path or method is told apart") {
    CHECK(echo({.path = "/echo/a/"}).body == "a");
    CHECK(echo({.path = "/other"}).status == Status::NotFound);
    const HttpResponse posted = echo({.method = "POST", .path = "/echo/a"});
    CHECK(posted.status == Status::MethodNotAllowed);
    CHECK(posted.headers.at("Allow") == "GET, HEAD");
}

TEST_CASE("An answer that the client has is not sent again") {
    const std::string tag = echo({.path = "/echo/a"}).headers.at("ETag");
    const HttpResponse again = echo({.path = "/echo/a", .ifNoneMatch = "\"other\", W/" + tag});
    CHECK(again.status == Status::NotModified);
    CHECK(again.body.empty());
    CHECK(echo({.path = "/echo/b", .ifNoneMatch = tag}).body == "b");
}

TEST_CASE("Each kind of failure has its status") {
    const HttpResponse bad = answerTo(InputError("too steep", "pitch"));
    CHECK(bad.status == Status::BadRequest);
    CHECK(bad.contentType == "application/problem+json");
    CHECK_THAT(bad.body, mentions(R"("parameter": "pitch")") && mentions(R"("status": 400)"));
    CHECK(answerTo(service::NotFoundError("none")).status == Status::NotFound);
    for (const HttpResponse& busy :
         {answerTo(service::OverloadError("full")), answerTo(DeadlineError("late"))}) {
        CHECK(busy.status == Status::Unavailable);
        CHECK(busy.headers.contains("Retry-After"));
    }
}

TEST_CASE("The server's own faults reveal no path") {
    for (const HttpResponse& fault :
         {answerTo(InputError("/data/dem.tif: cut")), answerTo(DeviceError("/data"))}) {
        CHECK(fault.status == Status::InternalError);
        CHECK_THAT(fault.body, !mentions("/data"));
    }
}

}  // namespace verdure::http
