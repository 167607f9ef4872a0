#include "server/cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "server/cli/command_flags.hpp"
#include "server/cli/config_file.hpp"
#include "server/cli/examples.hpp"
#include "server/cli/file_kinds.hpp"

namespace verdure::cli {
namespace {

/// CLI11 would refuse these itself, but without a suggestion.
void refuseExtras(const CLI::App& command) {
    const std::vector<std::string> extras = command.remaining();
    if (extras.empty()) return;
    const std::string typed = extras.front().substr(0, extras.front().find('='));
    const bool isFlag = typed.starts_with('-');
    std::vector<std::string> known;
    if (isFlag) {
        for (const CLI::Option* option : command.get_options()) {
            if (option->nonpositional()) known.push_back(option->get_name());
        }
    } else {
        for (const CLI::App* subcommand : command.get_subcommands({}))
            if (!subcommand->get_group().empty()) known.push_back(subcommand->get_name());
    }
    if (known.empty()) throw InputError(fmt::format("'{}' is one argument too many", typed));
    throw InputError(
        fmt::format("unknown {} '{}'; {}", isFlag ? "flag" : "command", typed, suggestion(typed, known)));
}

/// Fills in what neither a flag nor the environment has set. CLI11's own files would override the latter.
void applyConfigFile(CLI::App& command) {
    const CLI::Option* file = command.get_option_no_throw("--config");
    if (file == nullptr || file->empty()) return;
    std::map<std::string, CLI::Option*> options;
    for (CLI::Option* option : command.get_options()) {
        std::string name = option->get_single_name();
        std::replace(name.begin(), name.end(), '-', '_');
        if (option != file && option != command.get_help_ptr()) options[name] = option;
    }
    const std::string path = file->results().front();
    for (const auto& [name, words] : readConfigFile(path, keysOf(options))) {
        if (!options[name]->empty() || words.empty()) continue;
        try {
            options[name]->add_result(words)->run_callback();
        } catch (const std::runtime_error& error) {
            throw InputError(fmt::format("{}: key '{}': {}", path, name, error.what()));
        }
    }
}

/// Throws a better error, if this one came of giving an option the wrong kind of file.
void blameWrongKindOfFile(const CLI::App& command, const InputError& error) {
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& file : option->results()) {
            const std::string better = explainWrongKind(error, option->get_single_name(), file);
            if (!better.empty()) throw InputError(better);
        }
    }
}

void run(const CLI::App& program, const Command& command) {
    refuseExtras(program);
    refuseExtras(*command.flags);
    applyConfigFile(*command.flags);
    try {
        command.run();
    } catch (const InputError& error) {
        blameWrongKindOfFile(*command.flags, error);
        throw;
    }
}

}  // namespace

ExitCode runCommandLine(int argc, const char* const* argv) {
    CLI::App app("Verdure renders vegetation, with no display and with or without a GPU.", "verdure");
    app.set_version_flag("--version", "verdure " VERDURE_VERSION);
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(38);
    for (const Command& command : addCommands(app))
        command.flags->callback([&app, command] { run(app, command); });
    app.footer(examplesOf(""));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitCode::Done : ExitCode::BadInput;
    }
    if (!app.get_subcommands().empty()) return ExitCode::Done;
    refuseExtras(app);
    fmt::print(stderr, "{}", app.help());
    return ExitCode::BadInput;
}

}  // namespace verdure::cli
