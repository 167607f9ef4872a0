// The server's log, on standard error. Safe across threads.
#pragma once

#include <string_view>

namespace verdure::service {

void logInfo(std::string_view line);
void logWarning(std::string_view line);
void logError(std::string_view line);

}  // namespace verdure::service
