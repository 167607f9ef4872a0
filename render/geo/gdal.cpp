#include "render/geo/gdal.hpp"

#include <cpl_conv.h>
#include <gdal.h>

#include <mutex>

namespace verdure {
namespace {

/// GDAL would wait for a server for ever, and never ask twice. The environment's own values stand.
void limitWaitsForServers() {
    for (const auto& [option, value] : {std::pair("GDAL_HTTP_CONNECTTIMEOUT", "6"),
                                        {"GDAL_HTTP_LOW_SPEED_TIME", "8"},
                                        {"GDAL_HTTP_LOW_SPEED_LIMIT", "1000"},
                                        {"GDAL_HTTP_MAX_RETRY", "2"},
                                        {"GDAL_HTTP_RETRY_DELAY", "0.25"}}) {
        if (CPLGetConfigOption(option, nullptr) == nullptr) CPLSetConfigOption(option, value);
    }
}

}  // namespace

void startGdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        constexpr GIntBig kCacheBytes = 64 << 20;  // The default is 5% of the machine's memory.
        GDALSetCacheMax64(kCacheBytes);
        CPLSetErrorHandler(CPLQuietErrorHandler);  // Callers put CPLGetLastErrorMsg into their own errors.
        limitWaitsForServers();
        GDALAllRegister();
    });
}

}  // namespace verdure
