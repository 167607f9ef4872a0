#include "server/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

namespace verdure::cli {
namespace {

constexpr size_t kBarCells = 20;
constexpr double kTerminalPeriodSeconds = 0.1;
constexpr double kLogPeriodSeconds = 10;
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string timeText(const ProgressState& state) {
    if (state.done >= state.total) return " in " + durationText(state.elapsedSeconds);
    if (state.done <= state.doneBefore) return "";
    const double secondsEach = state.elapsedSeconds / static_cast<double>(state.done - state.doneBefore);
    return fmt::format(", {} left",
                       durationText(secondsEach * static_cast<double>(state.total - state.done)));
}

}  // namespace

std::string durationText(double seconds) {
    const int64_t whole = std::llround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string progressText(const ProgressState& state, std::string_view unit) {
    const size_t percent = state.done >= state.total ? 100 : 100 * state.done / state.total;
    return fmt::format("[{:-<{}}] {:3}%  {}/{} {}{}", std::string(percent * kBarCells / 100, '#'), kBarCells,
                       percent, state.done, state.total, unit, timeText(state));
}

Progress::Progress(size_t total, std::string unit, size_t doneBefore)
    : state_{total, doneBefore, doneBefore}, unit_(std::move(unit)), onTerminal_(isatty(STDERR_FILENO) != 0) {
    if (onTerminal_) show();
}

Progress::~Progress() {
    if (onTerminal_) std::fputc('\n', stderr);
}

void Progress::advance(size_t count) {
    state_.done += count;
    state_.elapsedSeconds = stopwatch_.milliseconds() / 1000;
    const double periodSeconds = onTerminal_ ? kTerminalPeriodSeconds : kLogPeriodSeconds;
    if (state_.done >= state_.total || state_.elapsedSeconds - shownAtSeconds_ >= periodSeconds) show();
}

void Progress::say(std::string_view line) {
    fmt::print(stderr, "{}{}\n", onTerminal_ ? kEraseLine : "", line);
    if (onTerminal_) show();
}

void Progress::show() {
    shownAtSeconds_ = state_.elapsedSeconds;
    fmt::print(stderr, "{}{}{}", onTerminal_ ? kEraseLine : "", progressText(state_, unit_),
               onTerminal_ ? "" : "\n");
}

}  // namespace verdure::cli
