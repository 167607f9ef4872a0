// Verdure as a library: a scene and view parameters in, a picture out. This is its whole public interface.
//
//     find_package(verdure REQUIRED)
//     target_link_libraries(your_program PRIVATE verdure::render)
//
// Bad input throws std::invalid_argument, which says what would be right. Any other failure, such as the lack
// of a device, throws std::runtime_error.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace verdure::v1 {

/// View parameters, named and written as in a URL: {{"eye", "0,0,50"}, {"wind_speed", "8"}}.
using Parameters = std::map<std::string, std::string>;

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< sRGB with straight alpha, row by row from the top.
};

/// Sets one budget for all that Verdure keeps in this process: its caches, and what its renderers hold. The
/// default is half of what the container or the machine allows, up to 8 GiB.
void limitMemory(std::size_t bytes);

/// Immutable. Copies share its data, and any thread may use it.
class Scene {
public:
    /// Opens a scene file, a built-in scene, a species or a plant model, as `verdure render` does.
    explicit Scene(const std::string& input);

private:
    friend class Renderer;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// An OpenGL context, which keeps what makes later pictures faster, so use it for many. It belongs to the
/// thread that made it, which may hold no other context: a second Renderer there, or a call from another
/// thread, throws std::logic_error.
class Renderer {
public:
    /// `device` is "auto" (a GPU if one works, else the CPU), "cpu", or an index that `verdure doctor` lists.
    explicit Renderer(const std::string& device = "auto");
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The pixels of a colour picture.
    Picture draw(const Scene& scene, const Parameters& view = {});

    /// The bytes of a file, of any layer. `format` is "png", "jpg", "webp", "tif", "apng", "json" or "zip".
    std::string encode(const Scene& scene, const Parameters& view = {}, const std::string& format = "png");

private:
    class Device;
    std::unique_ptr<Device> device_;
};

}  // namespace verdure::v1
