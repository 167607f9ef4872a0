// A file is each field in turn, after its length and its checksum.
#include "render/bake/bake_cache.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "render/core/build.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"

namespace verdure {
namespace {

constexpr size_t kLargestFieldBytes = 64 << 20;

struct FieldHeader {
    uint64_t bytes = 0;
    uint64_t checksum = 0;
    bool operator==(const FieldHeader&) const = default;
};

std::string_view charsOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

FieldHeader headerOf(std::span<const std::byte> bytes) {
    return {bytes.size(), hashBytes(charsOf(bytes))};
}

/// Straight into its place: a fresh page costs more than the read that fills it.
bool readField(std::istream& stream, const BakeField& field) {
    FieldHeader header;
    if (!stream.read(reinterpret_cast<char*>(&header), sizeof(header)) || header.bytes > kLargestFieldBytes)
        return false;
    const std::span<std::byte> room = field.roomFor(header.bytes);
    return stream.read(reinterpret_cast<char*>(room.data()), std::ssize(room)) && headerOf(room) == header;
}

std::string serialise(const std::vector<BakeField>& fields) {
    size_t size = 0;
    for (const BakeField& field : fields) size += sizeof(FieldHeader) + field.bytes.size();
    std::string file;
    file.reserve(size);
    for (const BakeField& field : fields) {
        const FieldHeader header = headerOf(field.bytes);
        file.append(charsOf(std::as_bytes(std::span(&header, 1)))).append(charsOf(field.bytes));
    }
    return file;
}

void trim(const std::filesystem::path& folder, uintmax_t budgetBytes) {
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".bake") files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::sort(files.rbegin(), files.rend());
    uintmax_t kept = 0;
    for (const auto& [time, path] : files) {
        kept += std::filesystem::file_size(path);
        if (kept > budgetBytes) std::filesystem::remove(path);
    }
}

}  // namespace

std::filesystem::path BakeCache::defaultFolder() {
    const auto setting = [](const char* name) {
        const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (setting("XDG_CACHE_HOME").is_absolute()) return setting("XDG_CACHE_HOME") / "verdure/bakes";
    return setting("HOME").is_absolute() ? setting("HOME") / ".cache/verdure/bakes" : "";
}

std::filesystem::path BakeCache::fileOf(uint64_t key) const {
    return folder_ / fmt::format("{:016x}-{:016x}.bake", key, buildHash());
}

bool BakeCache::awaits(uint64_t key) const {
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    return access(folder_.c_str(), W_OK) == 0 && !std::filesystem::exists(fileOf(key), ignored);
}

bool BakeCache::load(uint64_t key, const std::vector<BakeField>& fields) const {
    if (folder_.empty()) return false;
    std::ifstream stream(fileOf(key), std::ios::binary);
    return std::ranges::all_of(fields, [&](const BakeField& field) { return readField(stream, field); });
}

void BakeCache::store(uint64_t key, const std::vector<BakeField>& fields) const {
    if (folder_.empty()) return;
    try {
        std::filesystem::create_directories(folder_);
        writeFileWhole(fileOf(key), serialise(fields));
        trim(folder_, budgetBytes_);
    } catch (const std::runtime_error&) {
        // The folder is read-only or full, or another process is trimming it: the next run bakes again.
    }
}

}  // namespace verdure
