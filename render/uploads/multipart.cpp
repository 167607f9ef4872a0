#include "render/uploads/multipart.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/request/values.hpp"

namespace verdure {
namespace {

constexpr size_t kMostParts = 500;
constexpr size_t kMostHeadBytes = 8192;
constexpr std::string_view kLineEnd = "\r\n";

[[noreturn]] void refuse(std::string_view problem) {
    Argument{"body"}.fail(problem);
}

/// Of a field's value such as `form-data; name="dem"`, by their names in lower case. Browsers and curl escape
/// no character with a backslash.
std::map<std::string, std::string> parametersOf(std::string_view value) {
    std::map<std::string, std::string> parameters;
    std::istringstream rest{std::string(value)};
    for (std::string name; rest.ignore(kMostHeadBytes, ';') && std::getline(rest, name, '=');) {
        std::string text;
        if ((rest >> std::ws).peek() == '"') {
            std::getline(rest.ignore(), text, '"');
        } else {
            while (rest.peek() != ';' && rest.peek() != EOF) text += static_cast<char>(rest.get());
        }
        parameters.try_emplace(lowerCase(trimmed(name)), trimmed(text));
    }
    return parameters;
}

/// `text` runs from the end of one boundary to the start of the next.
FormPart partIn(std::string_view text) {
    const size_t headEnd = text.substr(0, kMostHeadBytes).find("\r\n\r\n");
    if (headEnd == std::string_view::npos) refuse("the headers of a part are missing or too long");
    const std::string_view head = text.substr(0, headEnd);
    const size_t field = lowerCase(head).find("\r\ncontent-disposition:");
    const std::string_view line = field == std::string::npos ? "" : head.substr(field + kLineEnd.size());
    std::map<std::string, std::string> parameters = parametersOf(line.substr(0, line.find(kLineEnd)));
    if (parameters["name"].empty()) refuse("a part has no name");
    return {parameters["name"],
            parameters.contains("filename") ? std::optional(parameters["filename"]) : std::nullopt,
            text.substr(headEnd + 2 * kLineEnd.size())};
}

}  // namespace

std::string boundaryOf(std::string_view contentType) {
    constexpr size_t kMostLetters = 200;
    if (!lowerCase(contentType).starts_with("multipart/form-data")) return "";
    const std::string boundary = parametersOf(contentType)["boundary"];
    return boundary.size() <= kMostLetters ? boundary : "";
}

std::vector<FormPart> partsOfForm(std::string_view body, const std::string& boundary) {
    const std::string mark = fmt::format("{}--{}", kLineEnd, boundary);
    const std::string_view firstMark = std::string_view(mark).substr(kLineEnd.size());
    const size_t first = body.find(firstMark);
    if (first == std::string_view::npos) refuse("it does not hold the boundary that its Content-Type names");
    body.remove_prefix(first + firstMark.size());
    std::vector<FormPart> parts;
    while (!body.starts_with("--")) {
        const size_t end = body.find(mark);
        if (end == std::string_view::npos) refuse("it is cut short: its last boundary is missing");
        if (parts.size() == kMostParts)
            refuse(fmt::format("it has more than the limit of {} parts", kMostParts));
        parts.push_back(partIn(body.substr(0, end)));
        body.remove_prefix(end + mark.size());
    }
    return parts;
}

}  // namespace verdure
