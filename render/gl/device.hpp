#pragma once

#include <memory>
#include <string>

namespace verdure::gl {

struct DeviceChoice {
    std::string device = "auto";
    bool requireGpu = false;
};

/// An OpenGL 4.5 core context with no window, current on the thread that made it.
class Context {
public:
    explicit Context(const DeviceChoice& choice);
    ~Context();

    /// Throws DeviceError if OpenGL has reported an error since the last call.
    void checkErrors() const;
};

}  // namespace verdure::gl
