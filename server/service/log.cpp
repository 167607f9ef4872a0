#include "server/service/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace verdure::service {
namespace {

void log(spdlog::level::level_enum level, std::string_view line) {
    static spdlog::logger logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger.log(level, line);
}

}  // namespace

void logInfo(std::string_view line) {
    log(spdlog::level::info, line);
}

void logWarning(std::string_view line) {
    log(spdlog::level::warn, line);
}

void logError(std::string_view line) {
    log(spdlog::level::err, line);
}

}  // namespace verdure::service
