#include "server/http/problem.hpp"

#include "render/core/error.hpp"
#include "render/core/file_watch.hpp"
#include "render/core/text.hpp"
#include "render/geo/remote_files.hpp"
#include "render/output/codec/json_text.hpp"
#include "server/service/catalogue.hpp"
#include "server/service/log.hpp"
#include "server/service/waiting.hpp"

namespace verdure::http {
namespace {

const char* titleOf(Status status) {
    switch (status) {
        case Status::Unauthorized:
            return "Unauthorized";
        case Status::Forbidden:
            return "Forbidden";
        case Status::RequestTimeout:
            return "Request Timeout";
        case Status::HeadersTooLarge:
            return "Request Header Fields Too Large";
        case Status::Conflict:
            return "Conflict";
        case Status::PreconditionFailed:
            return "Precondition Failed";
        case Status::NotFound:
            return "Not Found";
        case Status::MethodNotAllowed:
            return "Method Not Allowed";
        case Status::ContentTooLarge:
            return "Content Too Large";
        case Status::UriTooLong:
            return "URI Too Long";
        case Status::InternalError:
            return "Internal Server Error";
        case Status::Unavailable:
            return "Service Unavailable";
        case Status::InsufficientStorage:
            return "Insufficient Storage";
        default:
            return "Bad Request";
    }
}

HttpResponse ownFault(const std::exception& error, const std::string& requestId) {
    service::logError(error.what(), {{"id", requestId}});
    return problem(Status::InternalError, "the server could not answer; its log says why");
}

}  // namespace

HttpResponse problem(Status status, const std::string& detail, const std::string& parameter) {
    OrderedJson body{
        {"type", "about:blank"}, {"title", titleOf(status)}, {"status", status}, {"detail", detail}};
    if (!parameter.empty()) body["parameter"] = parameter;
    HttpResponse response{
        status, "application/problem+json", jsonText(body), {{"Cache-Control", "no-store"}}};
    if (status == Status::Unavailable) response.headers.emplace("Retry-After", "2");
    if (status == Status::Unauthorized) response.headers.emplace("WWW-Authenticate", "Bearer");
    return response;
}

HttpResponse problemOf(const std::exception_ptr& thrown, const std::string& requestId) {
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        // With no parameter to blame, one of a scene's files has gone bad.
        if (error.parameter().empty()) return ownFault(error, requestId);
        return problem(Status::BadRequest, error.what(), error.parameter());
    } catch (const Refusal& refusal) {
        return problem(refusal.status(), refusal.what());
    } catch (const service::NotFoundError& error) {
        return problem(Status::NotFound, error.what());
    } catch (const service::ForeignSceneError& error) {
        return problem(Status::Conflict, error.what());
    } catch (const service::BrokenSceneError& error) {
        return problem(Status::InternalError, withoutUrlSecrets(error.what()));
    } catch (const service::OverloadError& error) {
        return problem(Status::Unavailable, error.what());
    } catch (const service::OfflineError& error) {
        return problem(Status::Forbidden, error.what());
    } catch (const SourceError& error) {
        return problem(Status::Unavailable, error.what());
    } catch (const ChangedFileError& error) {
        return problem(Status::Unavailable, error.what());
    } catch (const DeadlineError& error) {
        return problem(Status::Unavailable, error.what());
    } catch (const std::exception& error) {
        return ownFault(error, requestId);
    }
}

}  // namespace verdure::http
