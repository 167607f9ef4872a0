#include "render/uploads/part_folder.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <utility>

#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/species/import/model_size.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostZipEntries = 2000;

std::vector<std::string> extensionsFor(FlagContent content, const std::string& role) {
    constexpr std::array kKeys{"", "raster", "table", "picture", "legend", "species"};
    const JsonReader kind = embeddedJson("config/uploads.json").at(kKeys.at(static_cast<size_t>(content)));
    std::vector<std::string> extensions;
    for (const JsonReader& item : kind.at(role).items(0, 100)) extensions.push_back(item.text());
    return extensions;
}

std::string lowerExtensionOf(const fs::path& file) {
    return lowerCase(file.extension().string());
}

/// macOS adds such files to every zip.
bool isHidden(const fs::path& name) {
    return std::ranges::any_of(
        name, [](const fs::path& step) { return step.native().starts_with('.') || step == "__MACOSX"; });
}

}  // namespace

PartFolder::PartFolder(const fs::path& upload, std::string part, FlagContent content, size_t& bytesLeft)
    : folder_(upload / part),
      part_(std::move(part)),
      content_(content),
      bytesLeft_(bytesLeft),
      mainExtensions_(extensionsFor(content, "main")),
      besideExtensions_(extensionsFor(content, "beside")) {}

void PartFolder::add(const std::string& fileName, std::string_view bytes) {
    const ModelName model(fileName);
    const bool hasUnit = content_ == FlagContent::Species && !model.unit.empty();
    if (hasUnit) unit_ = ':' + model.unit;
    const fs::path name = checkedName(hasUnit ? model.file.string() : fileName);
    if (lowerExtensionOf(name) == ".zip") return unzip(fileName, bytes);
    write(name, bytes.size(), [&] { return std::exchange(bytes, {}); });
}

std::vector<fs::path> PartFolder::mainFiles() const {
    for (const std::string& extension : mainExtensions_) {
        std::vector<fs::path> found;
        std::ranges::copy_if(files_, std::back_inserter(found),
                             [&](const fs::path& file) { return lowerExtensionOf(file) == extension; });
        // An index of SVS comes with a stand file for each year.
        const auto index = std::ranges::find_if(
            found, [](const fs::path& file) { return lowerCase(file.string()).ends_with("index.svs"); });
        if (index != found.end()) return {*index};
        if (found.empty()) continue;
        expectWhole(found.front());
        return found;
    }
    fail(fmt::format("{} of a kind that may be uploaded; send one of {}, alone or in a .zip",
                     leftOut_.size() == 1 ? fmt::format("'{}' is not", leftOut_.front()) : "it holds no file",
                     fmt::join(mainExtensions_, ", ")));
}

std::vector<std::string> PartFolder::warnings() const {
    std::vector<std::string> lines;
    lines.reserve(leftOut_.size());
    for (const std::string& name : leftOut_)
        lines.push_back(
            fmt::format("{}/{} is left out, since no file of its kind may be uploaded", part_, name));
    const fs::path opened = mainFiles().front();
    for (const fs::path& file : files_) {
        if (lowerExtensionOf(file) == lowerExtensionOf(opened) ||
            !isAmong(lowerExtensionOf(file), mainExtensions_))
            continue;
        lines.push_back(fmt::format("{}/{} is not read, since the part holds {} too", part_,
                                    file.filename().string(), opened.filename().string()));
    }
    return lines;
}

void PartFolder::expectWhole(const fs::path& mainFile) const {
    if (lowerExtensionOf(mainFile) != ".shp") return;
    for (const std::string needed : {".shx", ".dbf"}) {
        if (std::ranges::count(files_, needed, lowerExtensionOf) == 0)
            fail(
                "a Shapefile is several files; send its .shx, .dbf and .prj with it, or all of them in a "
                ".zip");
    }
}

void PartFolder::unzip(const std::string& fileName, std::string_view bytes) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), &archive_read_free);
    const auto checked = [&](la_ssize_t result) {
        if (result >= 0 || result == ARCHIVE_WARN) return result;
        const char* reason = archive_error_string(zip.get());
        fail(fmt::format("'{}' cannot be read as a zip: {}", excerpt(fileName),
                         reason != nullptr ? reason : "it is damaged"));
    };
    // Only the directory at a zip's end says which entries are links.
    checked(archive_read_support_format_zip_seekable(zip.get()));
    checked(archive_read_open_memory(zip.get(), bytes.data(), bytes.size()));
    std::string block(1 << 16, '\0');
    archive_entry* entry = nullptr;
    for (size_t count = 0; checked(archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF; ++count) {
        if (count == kMostZipEntries)
            fail(fmt::format("its zip has more than the limit of {} entries", kMostZipEntries));
        const char* given = archive_entry_pathname(entry);
        const fs::path name = checkedName(given != nullptr ? given : "");
        if (archive_entry_filetype(entry) == AE_IFDIR) continue;
        if (archive_entry_filetype(entry) != AE_IFREG)
            fail(fmt::format("'{}' in its zip is a link, which an upload may not hold", name.string()));
        if (isHidden(name)) continue;
        write(name, archive_entry_size(entry), [&] {
            const la_ssize_t read = archive_read_data(zip.get(), block.data(), block.size());
            return std::string_view(block.data(), checked(read < 0 ? ARCHIVE_FATAL : read));
        });
    }
}

fs::path PartFolder::checkedName(std::string name) const {
    constexpr size_t kMostBytes = 200;
    std::ranges::replace(name, '\\', '/');
    const fs::path path = name;
    const bool isUrlOrDrive = name.find(":/") != std::string::npos;
    if (path.is_absolute() || isUrlOrDrive || std::ranges::count(path, "..") > 0)
        fail(fmt::format("the name '{}' leads outside the upload, as no URL, absolute path or '..' may",
                         excerpt(name)));
    if (name.empty() || name.size() > kMostBytes ||
        std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; }))
        fail(fmt::format("a file's name must have 1 to {} bytes, and no control character", kMostBytes));
    // A scene file can hold only UTF-8. A model names its own files, so those keep their bytes.
    if (!isUtf8(name) &&
        !(content_ == FlagContent::Species && isAmong(lowerExtensionOf(path), besideExtensions_)))
        std::ranges::replace_if(
            name, [](unsigned char letter) { return letter > 127; }, '_');
    return fs::path(name).lexically_normal();
}

void PartFolder::write(const fs::path& name, size_t statedBytes, const Source& source) {
    if (!isAmong(lowerExtensionOf(name), mainExtensions_) &&
        !isAmong(lowerExtensionOf(name), besideExtensions_))
        return leftOut_.push_back(name);
    const fs::path path = folder_ / name;
    if (std::ranges::count(files_, path) > 0) fail(fmt::format("it has two files named '{}'", name.string()));
    expectRoomFor(statedBytes);
    madeFolder(path.parent_path());
    GrowingFile file(path);
    for (std::string_view bytes = source(); !bytes.empty(); bytes = source()) {
        expectRoomFor(bytes.size());  // A zip can lie about its sizes.
        bytesLeft_ -= bytes.size();
        file.add(bytes);
    }
    file.finish();
    files_.push_back(path);
}

void PartFolder::expectRoomFor(size_t bytes) const {
    if (bytes > bytesLeft_)
        fail("unpacked, it is larger than this server's limit for an upload, or than the room in its store");
}

void PartFolder::fail(std::string_view problem) const {
    Argument{part_}.fail(problem);
}

}  // namespace verdure
