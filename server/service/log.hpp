// The server's log, on standard error: an event a line. Safe across threads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace verdure::service {

enum class LogFormat : uint8_t { Json, Text };
void setLogFormat(LogFormat format);

struct LogField {
    const char* name;
    std::variant<std::string, int64_t> value;
};
using LogFields = std::vector<LogField>;

void logInfo(std::string_view message, const LogFields& fields = {});
void logWarning(std::string_view message, const LogFields& fields = {});
void logError(std::string_view message, const LogFields& fields = {});

}  // namespace verdure::service
