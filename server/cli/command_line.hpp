#pragma once

#include <cstdint>
#include <exception>

namespace verdure::cli {

enum class ExitCode : uint8_t { Done = 0, Failed = 1, BadInput = 2, Differ = 3 };

/// A verdict, and no fault: it needs no message.
struct PicturesDiffer : std::exception {};

/// Runs the command that the arguments name. Throws InputError for bad usage or input.
ExitCode runCommandLine(int argc, const char* const* argv);

}  // namespace verdure::cli
