// The program's commands, and the flags that each takes.
#pragma once

#include <CLI/App.hpp>
#include <functional>
#include <vector>

namespace verdure::cli {

struct Command {
    CLI::App* flags;
    std::function<void()> run;  ///< It reads what parsing has put in the flags' variables.
};

std::vector<Command> addCommands(CLI::App& program);

}  // namespace verdure::cli
