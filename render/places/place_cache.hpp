#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "render/core/durable_file.hpp"

namespace verdure {

/// A folder of the cache. No process evicts it while this, or a copy, exists.
struct CachedFolder {
    std::filesystem::path path;
    std::shared_ptr<const Descriptor> hold;
};

/// Keeps folders of files on disk, under names. A folder appears whole or not at all, and never changes. It
/// is safe across threads and processes.
class PlaceCache {
public:
    /// It is verdure/places under XDG_CACHE_HOME, or else under ~/.cache. Past the budget, the folders that
    /// were used longest ago go. Throws std::runtime_error if it cannot be made.
    explicit PlaceCache(uintmax_t budgetBytes);

    std::optional<CachedFolder> find(const std::string& name) const;

    /// Waits for the sole right to make the folders whose names start like this.
    [[nodiscard]] LockFile lock(const std::string& name) const;

    /// `fill` writes the files into the folder that it is given. The caller must hold the lock.
    CachedFolder add(const std::string& name,
                     const std::function<void(const std::filesystem::path&)>& fill) const;

private:
    void trim() const;

    std::filesystem::path folder_;
    uintmax_t budgetBytes_;
};

}  // namespace verdure
