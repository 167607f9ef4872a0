#include "render/geo/gdal.hpp"

#include <cpl_conv.h>
#include <gdal.h>

#include <mutex>

namespace verdure {

void startGdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        constexpr GIntBig kCacheBytes = 64 << 20;  // The default is 5% of the machine's memory.
        GDALSetCacheMax64(kCacheBytes);
        CPLSetErrorHandler(CPLQuietErrorHandler);  // Callers put CPLGetLastErrorMsg into their own errors.
        GDALAllRegister();
    });
}

}  // namespace verdure
