// A file is each field in turn, compressed with Zstandard, after its length and its checksum.
#include "render/bake/bake_cache.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>

#include "render/core/build.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"

namespace verdure {
namespace {

constexpr size_t kLargestFieldBytes = 64 << 20;

struct FieldHeader {
    uint64_t packedBytes = 0;
    uint64_t checksum = 0;
};

bool readField(std::istream& stream, const BakeField& field) {
    FieldHeader header;
    if (!stream.read(reinterpret_cast<char*>(&header), sizeof(header)) ||
        header.packedBytes > kLargestFieldBytes)
        return false;
    std::string packed(header.packedBytes, '\0');
    if (!stream.read(packed.data(), std::ssize(packed)) || hashBytes(packed) != header.checksum) return false;
    const uint64_t bytes = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (bytes > kLargestFieldBytes) return false;
    const std::span<std::byte> room = field.roomFor(bytes);
    return ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size()) == room.size();
}

std::string pack(std::span<const std::byte> bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

std::string serialise(const std::vector<BakeField>& fields) {
    std::string file;
    for (const BakeField& field : fields) {
        const std::string packed = pack(field.bytes);
        const FieldHeader header{packed.size(), hashBytes(packed)};
        file.append(reinterpret_cast<const char*>(&header), sizeof(header)).append(packed);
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
