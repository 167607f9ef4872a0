#include <fmt/core.h>

#include "render/core/error.hpp"
#include "server/cli/command_line.hpp"

int main(int argc, char** argv) {
    using verdure::cli::ExitCode;
    const auto fail = [](const std::exception& error, ExitCode code) {
        fmt::print(stderr, "verdure: {}\n", error.what());
        return static_cast<int>(code);
    };
    try {
        return static_cast<int>(verdure::cli::runCommandLine(argc, argv));
    } catch (const verdure::cli::PicturesDiffer&) {
        return static_cast<int>(ExitCode::Differ);
    } catch (const verdure::InputError& error) {
        return fail(error, ExitCode::BadInput);
    } catch (const std::exception& error) {
        return fail(error, ExitCode::Failed);
    }
}
