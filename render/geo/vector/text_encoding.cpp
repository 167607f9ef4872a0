#include "render/geo/vector/text_encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <cstdint>

#include "render/core/error.hpp"
#include "render/core/text.hpp"

namespace verdure {

std::string utf8From(std::string_view bytes, const std::string& encoding, const std::string& file) {
    constexpr size_t kMostGrowth = 3;  // One byte of a code page can become three of UTF-8.
    std::string text(kMostGrowth * bytes.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) {
        throw InputError(
            fmt::format("{}: no encoding is named '{}'; give one such as windows-1252, latin1 or utf-16",
                        file, excerpt(encoding)));
    }
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    size_t unread = bytes.size();
    size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw InputError(fmt::format("{}: byte {} is not {} text; check --encoding", file,
                                     bytes.size() - unread + 1, encoding));
    }
    text.resize(text.size() - room);
    return text;
}

}  // namespace verdure
