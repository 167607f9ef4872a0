#include <fmt/core.h>

#include <algorithm>

#include "render/core/error.hpp"
#include "render/renderer.hpp"
#include "render/view/portrait.hpp"
#include "server/cli/commands.hpp"
#include "server/http/listener.hpp"

namespace verdure::cli {
namespace {

void reportDevices() {
    const std::vector<gl::DeviceInfo> devices = gl::listDevices();
    for (const gl::DeviceInfo& device : devices) fmt::print("{}\n", device.summary());
    const auto anyWorks = [&](bool software) {
        return std::any_of(devices.begin(), devices.end(), [&](const gl::DeviceInfo& device) {
            return device.fault.empty() && device.software == software;
        });
    };
    if (anyWorks(/*software=*/false)) return;
    fmt::print(
        "No GPU works. To use one, install its driver with EGL, and give this user access to /dev/dri or\n"
        "/dev/nvidia*. An NVIDIA container needs NVIDIA_DRIVER_CAPABILITIES to include 'graphics'.\n");
    if (anyWorks(/*software=*/true)) return;
    fmt::print("To draw on the CPU, install Mesa's llvmpipe: on Debian, libegl-mesa0 and libgl1-mesa-dri.\n");
}

void drawTestFrame(const gl::Context& context) {
    const Portrait portrait("spruce");
    const View view = portrait.view({.widthPixels = 64,
                                     .heightPixels = 64,
                                     .quality = Quality::Draft,
                                     .background = Background{Background::Kind::Transparent}});
    const Image image = Renderer(context).render(portrait.scene(), view).image;
    const auto isGreen = [](u8vec4 pixel) { return pixel.a > 0 && pixel.g > pixel.b; };
    if (image.at(0, 0).a != 0 || std::none_of(image.values().begin(), image.values().end(), isGreen)) {
        throw DeviceError("the test frame does not show its tree; update the driver, or use --device cpu");
    }
}

}  // namespace

void doctor(const gl::DeviceChoice& device) {
    fmt::print("verdure {}\n", VERDURE_VERSION);
    if (const std::string warning = http::httpLibraryWarning(); !warning.empty())
        fmt::print("Warning: {}\n", warning);
    reportDevices();
    const gl::Context context(device);
    drawTestFrame(context);
    fmt::print("Drew a test frame on {}\n", context.device().summary());
}

}  // namespace verdure::cli
