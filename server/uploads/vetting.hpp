#pragma once

#include "render/uploads/upload_form.hpp"

namespace verdure::uploads {

/// Looks at each file before any work is spent on it. Throws InputError, naming the file, for a raster of too
/// many pixels, and for a file that would have GDAL or PROJ open another as soon as they read it.
void vet(const UploadForm& form, double mostMegapixels);

}  // namespace verdure::uploads
