#include <fmt/core.h>
#include <malloc.h>

#include "render/core/error.hpp"
#include "server/cli/command_line.hpp"

int main(int argc, char** argv) {
    // Left to itself, glibc raises these thresholds, and the scratch of bakes stays in its heaps for good.
    // Any lower, and each 1.4 MB array of a bake is mapped and faulted in afresh, which doubles the kernel's
    // time.
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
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
