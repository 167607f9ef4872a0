// An orthophoto as the ground's colour. See docs/gis.md.
#pragma once

#include "render/scene/scene.hpp"

namespace verdure {

struct PhotoSample {
    vec3 reflectance{0};
    float share = 0;  ///< 1 on the photo, and 0 beyond it and in its voids.

    /// Returns 0 on what looks bare, and 1 on what looks like leaves.
    float greenness() const;
};

/// Safe across threads.
class Imagery {
public:
    explicit Imagery(std::shared_ptr<const GroundRaster> raster);

    /// Without detail finer than `spacingMetres`.
    std::vector<PhotoSample> at(std::span<const dvec2> points, double spacingMetres) const;

private:
    std::shared_ptr<const GroundRaster> raster_;
    mutable Cache<RasterPyramid::Key, Image> blocks_{"photo_blocks"};
};

ImageryLayer readImageryLayer(const JsonReader& object);

/// A photo with no georeference is stretched over `sceneBounds`, if other layers give the scene those.
std::unique_ptr<RasterFile> openPhoto(const std::filesystem::path& path,
                                      std::optional<double> sizeMetres = {},
                                      std::optional<Box2> sceneBounds = {});

}  // namespace verdure
