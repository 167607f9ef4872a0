// Renders views in tests, and measures the pictures.
#pragma once

#include <string_view>

#include "render/renderer.hpp"

namespace verdure::test {

/// A context and a renderer. Any OpenGL error is an exception.
class Studio {
public:
    /// With a policy that streams its commands, it has the profile of a GPU too.
    explicit Studio(const std::optional<DrawingPolicy>& policy = {})
        : context_({}, policy && policy->submission == gl::Submission::Streamed ? gl::Profile::Core
                                                                                : gl::Profile::Fastest),
          renderer_(context_, policy) {}

    Renderer& renderer() { return renderer_; }
    Frame frame(const Scene& scene, const View& view, const Deadline& deadline = {}) {
        return renderer_.draw(*prepareFor(context_.device(), scene, view, deadline), deadline);
    }
    Image picture(const Scene& scene, std::string_view query);

private:
    gl::Context context_;
    Renderer renderer_;
};

/// Tests measure light by its pictures, so the exposure is fixed unless the query says otherwise.
View viewOf(const Scene& scene, std::string_view query);

Image cropped(const Image& picture, ivec2 origin, ivec2 size);
/// Linear luminance.
float brightnessOf(u8vec4 pixel);
double meanBrightness(const Image& picture);
vec3 meanColour(const Image& picture);
/// Of a picture of the cover layer, from 0 to 1.
double meanCover(const Image& picture);
/// The mean absolute difference of the colour channels, in levels.
double meanDifference(const Image& a, const Image& b);

size_t countOf(const Frame& frame, PixelClass wanted);

/// The centres of the pixels (x, y) for which `holds`, row by row.
template <typename Predicate>
std::vector<dvec2> pixelsWhere(const Image& picture, Predicate holds) {
    std::vector<dvec2> pixels;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (holds(x, y)) pixels.emplace_back(x + 0.5, y + 0.5);
        }
    }
    return pixels;
}

}  // namespace verdure::test
