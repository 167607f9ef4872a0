#include "render/output/codec/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

namespace verdure {
namespace {

la_ssize_t append(archive* /*zip*/, void* bytes, const void* more, size_t count) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), count);
    return static_cast<la_ssize_t>(count);
}

}  // namespace

std::string encodeZip(const std::map<std::string, std::string>& files) {
    std::string bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(),
                                                                      &archive_write_free);
    const auto check = [](la_ssize_t status) {
        if (status < ARCHIVE_OK) throw std::runtime_error("cannot encode a ZIP archive");
    };
    check(archive_write_set_format_zip(zip.get()));
    check(archive_write_zip_set_compression_store(zip.get()));  // Pictures are compressed already.
    check(archive_write_set_bytes_per_block(zip.get(), 0));
    check(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
    for (const auto& [name, content] : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  &archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
        check(archive_write_header(zip.get(), entry.get()));
        check(archive_write_data(zip.get(), content.data(), content.size()));
    }
    check(archive_write_close(zip.get()));
    return bytes;
}

}  // namespace verdure
