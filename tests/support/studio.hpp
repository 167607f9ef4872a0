// Renders views in tests, and measures the pictures.
#pragma once

#include <string_view>

#include "render/renderer.hpp"

namespace verdure::test {

/// A context and a renderer. Any OpenGL error is an exception.
class Studio {
public:
    explicit Studio(const CacheBudgets& budgets = {}) : renderer_(context_, budgets) {}

    Frame frame(const Scene& scene, const View& view, const Deadline& deadline = {}) {
        return renderer_.render(scene, view, deadline);
    }
    Image picture(const Scene& scene, std::string_view query);

private:
    gl::Context context_{{}};
    Renderer renderer_;
};

View viewOf(const Scene& scene, std::string_view query);

Image cropped(const Image& picture, ivec2 origin, ivec2 size);
/// Linear luminance.
float brightnessOf(u8vec4 pixel);
double meanBrightness(const Image& picture);
/// Of a picture of the cover layer, from 0 to 1.
double meanCover(const Image& picture);
/// The mean absolute difference of the colour channels, in levels.
double meanDifference(const Image& a, const Image& b);

}  // namespace verdure::test
