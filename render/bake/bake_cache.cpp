// A file is a checksum, then the shape, then each array after its length.
#include "render/bake/bake_cache.hpp"

#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"

namespace verdure {
namespace {

constexpr size_t kLargestFileBytes = 64 << 20;

template <typename Bake, typename Visit>
void forEachArray(Bake& bake, Visit visit) {
    visit(bake.coverage);
    visit(bake.albedo);
    visit(bake.normal);
    visit(bake.openness);
    visit(bake.vertexOpenness);
}

std::string serialise(const PlantBake& bake) {
    std::string bytes(sizeof(uint64_t), '\0');
    const auto put = [&](const auto* items, size_t count) {
        bytes.append(reinterpret_cast<const char*>(items), count * sizeof(*items));
    };
    put(&bake.shape, 1);
    forEachArray(bake, [&](const auto& items) {
        const uint64_t count = items.size();
        put(&count, 1);
        put(items.data(), count);
    });
    const uint64_t checksum = hashBytes(std::string_view(bytes).substr(sizeof(uint64_t)));
    std::memcpy(bytes.data(), &checksum, sizeof(checksum));
    return bytes;
}

PlantBake parse(std::string_view bytes) {
    const auto take = [&](auto* items, size_t count) {
        if (count > bytes.size() / sizeof(*items)) throw InputError("a bake is cut short");
        std::memcpy(items, bytes.data(), count * sizeof(*items));
        bytes.remove_prefix(count * sizeof(*items));
    };
    uint64_t checksum = 0;
    take(&checksum, 1);
    if (checksum != hashBytes(bytes)) throw InputError("a bake is damaged");
    PlantBake bake{};
    take(&bake.shape, 1);
    forEachArray(bake, [&](auto& items) {
        uint64_t count = 0;
        take(&count, 1);
        items.resize(count);
        take(items.data(), count);
    });
    return bake;
}

std::optional<PlantBake> load(const std::filesystem::path& file) {
    try {
        return parse(readFile(file, kLargestFileBytes));
    } catch (const InputError&) {
        return std::nullopt;
    }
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

PlantBake BakeCache::get(uint64_t key, const std::function<PlantBake()>& bake) const {
    if (folder_.empty()) return bake();
    const std::filesystem::path file = folder_ / fmt::format("{:016x}-v{}.bake", key, kBakeVersion);
    if (std::optional<PlantBake> stored = load(file)) return std::move(*stored);
    PlantBake fresh = bake();
    store(file, fresh);
    return fresh;
}

void BakeCache::store(const std::filesystem::path& file, const PlantBake& bake) const {
    try {
        std::filesystem::create_directories(folder_);
        writeFileWhole(file, serialise(bake));
        trim(folder_, budgetBytes_);
    } catch (const std::runtime_error&) {
        // The folder is read-only or full, or another process is trimming it: the next run bakes again.
    }
}

}  // namespace verdure
