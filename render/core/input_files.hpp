// The one place that knows which files a run reads, so that no output replaces one of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace verdure {

/// While it exists, it learns of every input that any thread reads. A command makes one before it opens
/// anything, and only one may exist at a time. A server has none, and so keeps no list.
class InputWatch {
public:
    /// Given a `fence`, noting any file outside that folder throws InputError, so the file is never read.
    explicit InputWatch(std::filesystem::path fence = {});
    ~InputWatch();
    InputWatch(const InputWatch&) = delete;
    InputWatch& operator=(const InputWatch&) = delete;
};

/// Throws InputError if writing `output` would change an input that has been read so far, by any name or
/// link. An InputWatch must exist.
void expectNoInput(const std::filesystem::path& output);

/// Whatever opens an input calls this; `readFile` does. The file need not exist, if it would be read once it
/// did.
void noteInputFile(const std::filesystem::path& file);

/// Every file in the folder that has one of these extensions, in lower case, is read: even a new one.
void noteInputFolder(const std::filesystem::path& folder, std::vector<std::string> extensions);

}  // namespace verdure
