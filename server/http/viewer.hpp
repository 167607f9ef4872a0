#pragma once

#include "render/core/embedded.hpp"
#include "server/http/message.hpp"

namespace verdure {

/// The files of server/viewer/, compiled into the binary.
std::span<const EmbeddedFile> viewerFiles();

namespace http {

inline HttpResponse indexPage() {
    return {.contentType = "text/html; charset=utf-8",
            .body = std::string(findEmbedded("server/viewer/index.html", viewerFiles()).value())};
}

}  // namespace http
}  // namespace verdure
