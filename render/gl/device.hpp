// OpenGL with no display, through EGL's device platform.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace verdure::gl {

struct DeviceChoice {
    /// "auto" (a GPU if one works, else the CPU), "cpu", an index or a UUID.
    std::string device = "auto";
    bool requireGpu = false;
};

struct DeviceInfo {
    int index = 0;
    bool software = false;
    std::string renderer;
    std::string version;
    std::string uuid;   ///< Empty if the driver gives none.
    std::string fault;  ///< Why the device cannot be used; empty if it can.

    /// Only llvmpipe itself takes the path that is tuned for it. Any other driver takes a GPU's, even on a
    /// CPU.
    bool isLlvmpipe() const { return renderer.starts_with("llvmpipe"); }

    /// One line for a log, such as "device 0 (CPU): llvmpipe, OpenGL 4.5".
    std::string summary() const;
};

/// Tries every EGL device. Call it on a thread that has no context: it leaves none current.
std::vector<DeviceInfo> listDevices();

/// One choice for each device in a list between commas, or for each GPU in "all". With no GPU, "all" is
/// "auto". Call it as listDevices.
std::vector<DeviceChoice> eachDeviceOf(const DeviceChoice& choice);

/// llvmpipe draws cut-outs faster with the alpha test, which only the compatibility profile has. Shaders take
/// their other short cuts for it in that profile too. The picture is the same either way.
enum class Profile : uint8_t {
    Fastest,  ///< Compatibility on llvmpipe, and else core.
    Core,
};

/// Sets the environment variables that drivers read. Opening a device does this too, but a program should do
/// it before it starts threads, which may be reading the environment.
void configureDrivers();

/// Says where the drivers' warnings go. By default they go to standard error. Each context passes on a
/// warning only once.
void onDriverWarning(std::function<void(const std::string&)> report);

class Session;

/// An OpenGL 4.5 context with no window, current on the thread that made it.
class Context {
public:
    /// Throws InputError if the choice names no device, and DeviceError if none that it allows works.
    explicit Context(const DeviceChoice& choice, Profile profile = Profile::Fastest);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const DeviceInfo& device() const { return device_; }

    /// Throws DeviceError if an OpenGL command has failed since the last call. A warning is no failure.
    void checkErrors() const;
    /// Whether the device has been reset, after which nothing can be drawn.
    bool isLost() const;

private:
    std::unique_ptr<Session> session_;
    DeviceInfo device_;
};

}  // namespace verdure::gl
