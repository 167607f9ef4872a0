#include <fmt/core.h>

#include <algorithm>

#include "server/cli/commands.hpp"
#include "server/service/painter.hpp"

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
        "/dev/nvidia*.\n"
        "- An NVIDIA container needs NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility.\n"
        "- On GKE, LD_LIBRARY_PATH must include /usr/local/nvidia/lib64.\n"
        "- A MIG slice of an A100 or H100 has no OpenGL. Use a whole GPU.\n"
        "- For Intel or AMD, give the container /dev/dri and the group that owns /dev/dri/renderD*.\n");
    if (anyWorks(/*software=*/true)) return;
    fmt::print("To draw on the CPU, install Mesa's llvmpipe: on Debian, libegl-mesa0 and libgl1-mesa-dri.\n");
}

}  // namespace

void doctor(const gl::DeviceChoice& device) {
    fmt::print("verdure {}\n", VERDURE_VERSION);
    reportDevices();
    for (const gl::DeviceChoice& one : gl::eachDeviceOf(device))
        fmt::print("Drew a test frame on {}\n", service::openTestedPainter(one)->device().summary());
}

}  // namespace verdure::cli
