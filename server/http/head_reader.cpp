#include "server/http/head_reader.hpp"

#include "render/core/text.hpp"
#include "server/http/fields.hpp"

namespace verdure::http {

ssize_t HeadReader::read(char* bytes, size_t count) {
    while (isInHead_ && passedBytes_ == passing_.size()) {
        const bool isRequestLine = passing_.empty();
        const std::string line = readLine();
        isInHead_ = line.ends_with('\n') && line != "\r\n";
        if (isRequestLine || keep(line)) passing_ += line;
    }
    if (passedBytes_ == passing_.size()) return connection_.read(bytes, count);
    const size_t given = passing_.copy(bytes, count, passedBytes_);
    passedBytes_ += given;
    return static_cast<ssize_t>(given);
}

std::string HeadReader::field(const std::string& lowerCaseName) const {
    const auto found = fields_.find(lowerCaseName);
    return found == fields_.end() ? std::string() : found->second;
}

std::string HeadReader::readLine() {
    std::string line;
    for (char letter = 0; letter != '\n' && connection_.read(&letter, 1) > 0;) line += letter;
    return line;
}

bool HeadReader::keep(std::string_view line) {
    static const std::vector<std::string> kFraming{
        "connection", "content-encoding", "content-length", "expect", "host", "transfer-encoding"};
    const size_t colon = line.find_first_of(": \t");
    if (!line.ends_with("\r\n") || colon == std::string_view::npos || line[colon] != ':') return true;
    const std::string name = lowerCase(line.substr(0, colon));
    appendItem(fields_[name], trimmed(line.substr(colon + 1)));
    return isAmong(name, kFraming);
}

}  // namespace verdure::http
