#include "server/http/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "render/core/text.hpp"
#include "server/http/entity_tags.hpp"
#include "server/http/fields.hpp"

namespace verdure::http {
namespace {

constexpr size_t kLeastBytes = 1400;     // A smaller answer fits in one packet as it is.
constexpr size_t kQuickBytes = 1 << 20;  // This much takes some milliseconds.

std::string gzip(std::string_view bytes) {
    constexpr int kGzipWindowBits = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindowBits, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ended(&stream, deflateEnd);
    std::string packed;
    std::string block(1 << 16, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.avail_in == 0) {
            stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
            stream.avail_in = static_cast<uInt>(std::min(bytes.size(), kQuickBytes));
            bytes.remove_prefix(stream.avail_in);
        }
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = static_cast<uInt>(block.size());
        status = deflate(&stream, bytes.empty() ? Z_FINISH : Z_NO_FLUSH);
        packed.append(block, 0, block.size() - stream.avail_out);
    }
    return packed;
}

}  // namespace

bool allowsGzip(std::string_view acceptEncoding) {
    bool allowsAny = false;
    for (const std::string& item : itemsOf(lowerCase(acceptEncoding))) {
        const std::vector<std::string> parts = itemsOf(item, ';');
        const bool isAllowed =
            !parts.back().starts_with("q=0") || parts.back().find_first_of("123456789") != std::string::npos;
        if (parts[0] == "gzip") return isAllowed;
        if (parts[0] == "*") allowsAny = isAllowed;
    }
    return allowsAny;
}

void compress(const HttpRequest& request, HttpResponse& response, service::Gate& cores,
              const Deadline& deadline) {
    const bool isText =
        response.contentType.ends_with("json") || response.contentType.starts_with("text/csv");
    // The answer to a save is left alone, so that nothing can fail once the edits are on the disk.
    const bool isRead = response.status == Status::Ok || response.status == Status::NotModified;
    if (!isText || !isRead || request.method == "DELETE") return;
    appendItem(response.headers["Vary"], "Accept-Encoding");
    if (!request.acceptsGzip) return;

    const auto tag = response.headers.find("ETag");
    const bool isLarge = response.bytes().size() >= kLeastBytes;
    if (isLarge) {
        const auto core = response.bytes().size() > kQuickBytes ? cores.enter(deadline) : nullptr;
        response.body = gzip(response.bytes());
        response.sharedBody.reset();
        response.headers["Content-Encoding"] = "gzip";
    }
    if (tag == response.headers.end()) return;
    const std::string packedTag = gzipTag(tag->second);
    if (isLarge || clientHolds(request, packedTag)) tag->second = packedTag;
}

}  // namespace verdure::http
