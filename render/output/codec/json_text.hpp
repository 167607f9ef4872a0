#pragma once

#include <nlohmann/json.hpp>

namespace verdure {

/// Members stay in the order they were written in, which is the order to read them in.
using OrderedJson = nlohmann::ordered_json;

/// Indented, with a last newline. Bytes of users' text that are not UTF-8 become U+FFFD.
inline std::string jsonText(const OrderedJson& value) {
    return value.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

/// The same on one line, with no newline.
inline std::string jsonLine(const OrderedJson& value) {
    return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace verdure
