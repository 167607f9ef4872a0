#pragma once

#include <map>
#include <string>

#include "render/core/stopwatch.hpp"
#include "render/gl/objects.hpp"
#include "render/gl/submission.hpp"

namespace verdure::gl {

/// Splits a frame's time among its stages. Stepwise it waits for the device at each, since llvmpipe's timer
/// queries read 0 for dispatches. Streamed, a stage has only the CPU's time, and the device's is given
/// apart from it.
class StageClock {
public:
    StageClock(std::map<std::string, double>& milliseconds, Submission submission)
        : milliseconds_(milliseconds), submission_(submission) {}

    /// Charges the time since the last call to `stage`.
    void finished(const std::string& stage);
    /// The same, for a stage that gives the device no work.
    void planned(const std::string& stage);
    /// When streamed, waits for the device and adds its time for each stage, such as `gpu_shade`, and their
    /// sum as `gpu`. They include any waits for commands.
    void close();

private:
    struct Stamp {
        Name query;
        std::string stage;
        bool endsWork;
    };

    void charge(const std::string& stage, bool gaveWork);

    std::map<std::string, double>& milliseconds_;
    Submission submission_;
    Stopwatch stopwatch_;
    std::vector<Stamp> stamps_;
};

}  // namespace verdure::gl
