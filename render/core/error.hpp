#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace verdure {

/// The caller's fault: HTTP 400, exit code 2. The message says what was wrong and what would be right.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& message, std::string parameter = {})
        : std::runtime_error(message), parameter_(std::move(parameter)) {}

    /// The request parameter at fault; empty if the fault lies in a file.
    const std::string& parameter() const { return parameter_; }

private:
    std::string parameter_;
};

/// No OpenGL device works, or one reported an error.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A render was stopped because its time ran out.
class DeadlineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace verdure
