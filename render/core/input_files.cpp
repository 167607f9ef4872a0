#include "render/core/input_files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <mutex>
#include <optional>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/core/upload_paths.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

struct Inputs {
    fs::path fence;
    std::map<std::string, fs::path> filesByIdentity;
    std::map<fs::path, std::vector<std::string>> extensionsByFolder;
};

struct Ledger {
    std::mutex mutex;
    std::optional<Inputs> inputs;  ///< Empty unless an InputWatch exists.
};

Ledger& ledger() {
    static Ledger shared;
    return shared;
}

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

/// Equal for all the names of one file, and for all the ways to spell a name that is still free.
std::string identityOf(const fs::path& file) {
    const fs::path path = resolved(file);
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return path.string();
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

}  // namespace

InputWatch::InputWatch(fs::path fence) {
    const std::scoped_lock lock(ledger().mutex);
    if (ledger().inputs) throw std::logic_error("two runs cannot both keep a list of their inputs");
    ledger().inputs = Inputs{std::move(fence)};
}

InputWatch::~InputWatch() {
    const std::scoped_lock lock(ledger().mutex);
    ledger().inputs.reset();
}

void expectNoInput(const fs::path& output) {
    const std::scoped_lock lock(ledger().mutex);
    const auto& [fence, files, folders] = ledger().inputs.value();
    if (const auto input = files.find(identityOf(output)); input != files.end()) {
        throw InputError(fmt::format("{}: the output would overwrite the input {}; choose another name",
                                     output.string(), input->second.string()));
    }
    const auto folder = folders.find(resolved(output).parent_path());
    if (folder == folders.end() || !isAmong(lowerCase(output.extension().string()), folder->second)) return;
    throw InputError(fmt::format("{}: the output would become a tile of the input {}; choose another folder",
                                 output.string(), folder->first.string()));
}

void noteInputFile(const fs::path& file) {
    const std::scoped_lock lock(ledger().mutex);
    std::optional<Inputs>& inputs = ledger().inputs;
    if (!inputs || file.empty()) return;
    if (!inputs->fence.empty() && !liesWithin(inputs->fence, file))
        throw InputError(
            fmt::format("it names '{}', which is no part of the upload", excerpt(file.filename().string())));
    inputs->filesByIdentity.try_emplace(identityOf(file), file);
}

void noteInputFolder(const fs::path& folder, std::vector<std::string> extensions) {
    const std::scoped_lock lock(ledger().mutex);
    if (auto& inputs = ledger().inputs) inputs->extensionsByFolder[resolved(folder)] = std::move(extensions);
}

}  // namespace verdure
