#pragma once

#include <string>
#include <string_view>

#include "render/core/stopwatch.hpp"

namespace verdure::cli {

/// Such as "8 s", "3 min 20 s" or "2 h 05 min".
std::string durationText(double seconds);

struct ProgressState {
    size_t total = 0;
    size_t done = 0;
    size_t doneBefore = 0;  ///< By an earlier run: part of `done`, but no sign of the speed.
    double elapsedSeconds = 0;
};

/// Such as "[#####---------------]  25%  10/40 tiles, 1 min 30 s left".
std::string progressText(const ProgressState& state, std::string_view unit);

/// A bar on standard error, with an estimate. A terminal gets one line that changes, and a log a new line
/// every ten seconds and at the end. For one thread at a time.
class Progress {
public:
    /// `unit` is a plural, such as "tiles".
    Progress(size_t total, std::string unit, size_t doneBefore = 0);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance(size_t count = 1);

    /// Prints a line without breaking the bar.
    void say(std::string_view line);

private:
    void show();

    ProgressState state_;
    std::string unit_;
    bool onTerminal_;
    double shownAtSeconds_ = 0;
    Stopwatch stopwatch_;
};

}  // namespace verdure::cli
