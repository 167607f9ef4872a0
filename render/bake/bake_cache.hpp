#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

namespace verdure {

/// Refers to one record or array of a bake, as bytes.
struct BakeField {
    template <typename Record>
    static BakeField ofRecord(Record& record) {
        const auto bytes = std::as_writable_bytes(std::span(&record, 1));
        return {bytes, [bytes](size_t /*size*/) { return bytes; }};
    }
    template <typename Item>
    static BakeField ofArray(std::vector<Item>& items) {
        return {std::as_bytes(std::span(items)), [&items](size_t size) {
                    items.resize(size / sizeof(Item));
                    return std::as_writable_bytes(std::span(items));
                }};
    }

    std::span<const std::byte> bytes;
    std::function<std::span<std::byte>(size_t)> roomFor;
};

/// Each other type of bake has an overload beside it.
template <typename Texel>
std::vector<BakeField> fieldsOf(std::vector<Texel>& texels) {
    return {BakeField::ofArray(texels)};
}

/// Keeps bakes on disk under a digest of their content. A missing, damaged or read-only folder costs only
/// time.
class BakeCache {
public:
    /// With an empty `folder`, nothing is kept. Past the budget, the oldest files go.
    explicit BakeCache(std::filesystem::path folder = defaultFolder(),
                       uintmax_t budgetBytes = uintmax_t{4} << 30)
        : folder_(std::move(folder)), budgetBytes_(budgetBytes) {}

    /// verdure/bakes under XDG_CACHE_HOME, or else under ~/.cache.
    static std::filesystem::path defaultFolder();

    template <typename Make>
    std::invoke_result_t<Make> get(uint64_t key, Make make) const {
        std::invoke_result_t<Make> bake{};
        if (load(key, fieldsOf(bake))) return bake;
        bake = make();
        store(key, fieldsOf(bake));
        return bake;
    }

private:
    std::filesystem::path fileOf(uint64_t key) const;
    bool load(uint64_t key, const std::vector<BakeField>& fields) const;
    void store(uint64_t key, const std::vector<BakeField>& fields) const;

    std::filesystem::path folder_;
    uintmax_t budgetBytes_;
};

}  // namespace verdure
