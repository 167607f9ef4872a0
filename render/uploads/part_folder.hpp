#pragma once

#include <filesystem>
#include <functional>

#include "render/drafting/data_flag_table.hpp"

namespace verdure {

/// The files that were sent under one part's name, loose or in zips. It writes only those that
/// config/uploads.json allows for the part, and only inside its own folder. Faults are InputErrors that blame
/// the part.
class PartFolder {
public:
    /// It takes what it writes off `bytesLeft`, which all the parts of an upload share.
    PartFolder(const std::filesystem::path& upload, std::string part, FlagContent content, size_t& bytesLeft);

    /// A zip is unpacked.
    void add(const std::string& fileName, std::string_view bytes);

    /// The files to open. There is at least one.
    std::vector<std::filesystem::path> mainFiles() const;
    /// The unit that followed a model's name, with its colon, as in ":cm". It is empty if none did.
    const std::string& unit() const { return unit_; }
    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// They tell of each file that was sent but is not read.
    std::vector<std::string> warnings() const;
    FlagContent content() const { return content_; }

private:
    /// Each call gives some more of a file's bytes, and then none.
    using Source = std::function<std::string_view()>;

    void unzip(const std::string& fileName, std::string_view bytes);
    std::filesystem::path checkedName(std::string name) const;
    void write(const std::filesystem::path& name, size_t statedBytes, const Source& source);
    void expectWhole(const std::filesystem::path& mainFile) const;
    void expectRoomFor(size_t bytes) const;
    [[noreturn]] void fail(std::string_view problem) const;

    std::filesystem::path folder_;
    std::string part_;
    FlagContent content_;
    size_t& bytesLeft_;
    std::vector<std::string> mainExtensions_;
    std::vector<std::string> besideExtensions_;
    std::vector<std::filesystem::path> files_;
    std::vector<std::string> leftOut_;
    std::string unit_;
};

}  // namespace verdure
