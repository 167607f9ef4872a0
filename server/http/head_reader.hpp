#pragma once

#include <map>
#include <string>

#include "server/http/connection.hpp"

namespace verdure::http {

/// Keeps a request's header fields, and passes on to cpp-httplib only those that frame the message. The
/// library would decode %41 in a value, and refuse both a field of over 8 KiB and a Range that is not in
/// bytes.
class HeadReader {
public:
    explicit HeadReader(Connection& connection) : connection_(connection) {}

    /// As Connection::read does, for the head and then for the body.
    ssize_t read(char* bytes, size_t count);

    /// Empty if it was not sent. The values of a repeated field are joined with commas.
    std::string field(const std::string& lowerCaseName) const;

private:
    std::string readLine();
    /// True if the library needs the line too. One that is not a field is for the library to judge.
    bool keep(std::string_view line);

    Connection& connection_;
    std::map<std::string, std::string> fields_;
    std::string passing_;
    size_t passedBytes_ = 0;
    bool isInHead_ = true;
};

}  // namespace verdure::http
