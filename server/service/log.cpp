#include "server/service/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <atomic>

#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"

namespace verdure::service {
namespace {

std::atomic<LogFormat> logFormat = LogFormat::Text;

spdlog::logger loggerWith(const char* pattern, spdlog::pattern_time_type time) {
    spdlog::logger logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger.set_pattern(pattern, time);
    return logger;
}

/// Values are JSON in both formats, so no client's text can start a line of its own.
void log(spdlog::level::level_enum level, std::string_view message, const LogFields& fields) {
    static spdlog::logger json =
        loggerWith(R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%v})", spdlog::pattern_time_type::utc);
    static spdlog::logger text = loggerWith("[%Y-%m-%d %T.%e] [%l] %v", spdlog::pattern_time_type::local);
    const bool isJson = logFormat == LogFormat::Json;
    std::string line = withoutUrlSecrets(std::string(message));
    if (isJson) line = jsonLine(line);
    for (const LogField& field : fields) {
        const std::string value = std::visit([](const auto& held) { return jsonLine(held); }, field.value);
        line +=
            isJson ? fmt::format(",\"{}\":{}", field.name, value) : fmt::format(" {}={}", field.name, value);
    }
    (isJson ? json : text).log(level, line);
}

}  // namespace

void setLogFormat(LogFormat format) {
    logFormat = format;
}

void logInfo(std::string_view message, const LogFields& fields) {
    log(spdlog::level::info, message, fields);
}

void logWarning(std::string_view message, const LogFields& fields) {
    log(spdlog::level::warn, message, fields);
}

void logError(std::string_view message, const LogFields& fields) {
    log(spdlog::level::err, message, fields);
}

}  // namespace verdure::service
