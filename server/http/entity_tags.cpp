#include "server/http/entity_tags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/core/hash.hpp"
#include "server/http/fields.hpp"

namespace verdure::http {

std::string entityTag(std::string_view identity) {
    return fmt::format("\"{:016x}\"", hashBytes(identity));
}

std::string gzipTag(const std::string& tag) {
    return tag.substr(0, tag.size() - 1) + "-gzip\"";
}

bool clientHolds(const HttpRequest& request, const std::string& tag) {
    const auto names = [&](const std::string& one) {
        return request.ifNoneMatch.find(one) != std::string::npos;
    };
    return request.onlyReads() && (names(tag) || (request.acceptsGzip && names(gzipTag(tag))));
}

bool matchesStrongly(std::string_view ifMatch, const std::string& revision) {
    const std::string tag = '"' + revision + '"';
    return std::ranges::any_of(itemsOf(ifMatch), [&](const std::string& item) {
        return item == "*" || item == revision || item == tag || item == gzipTag(tag);
    });
}

void expectRevision(const std::string& ifMatch, const std::string& revision) {
    if (ifMatch.empty() || matchesStrongly(ifMatch, revision)) return;
    const bool isWeak = ifMatch.find("W/\"" + revision) != std::string::npos;
    throw Refusal(Status::PreconditionFailed,
                  isWeak ? fmt::format("If-Match cannot take a weak tag; send \"{}\" with no W/", revision)
                         : fmt::format("the scene has changed; its revision is now {}", revision));
}

}  // namespace verdure::http
