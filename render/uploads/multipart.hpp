// The body of a form, as RFC 7578 has it. cpp-httplib has a reader too, but it matches headers with a regular
// expression that a long line overflows, and it would run inside the server.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace verdure {

struct FormPart {
    std::string name;
    std::optional<std::string> fileName;  ///< It is empty for a part that is plain text.
    std::string_view content;             ///< It points into the body.
};

/// It is empty unless the Content-Type is that of a multipart form.
std::string boundaryOf(std::string_view contentType);

/// Throws InputError, blaming "body", for a form that is malformed or cut short, or that has too many parts.
std::vector<FormPart> partsOfForm(std::string_view body, const std::string& boundary);

}  // namespace verdure
