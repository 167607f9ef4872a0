#pragma once

namespace verdure {

/// Registers GDAL's drivers, bounds its cache and silences it. Call before any other use; repeats are free.
void startGdal();

}  // namespace verdure
