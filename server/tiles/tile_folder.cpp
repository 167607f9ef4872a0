#include <fmt/core.h>

#include "render/core/durable_file.hpp"
#include "render/core/files.hpp"
#include "render/core/json_reader.hpp"
#include "render/output/codec/json_text.hpp"
#include "server/tiles/tile_store.hpp"

namespace verdure::tiles {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxMetadataBytes = 1 << 20;

class TileFolder final : public TileStore {
public:
    TileFolder(const fs::path& folder, std::string extension, bool isShared)
        : folder_(madeFolder(folder)),
          extension_(std::move(extension)),
          metadataPath_(folder / "metadata.json"),
          isShared_(isShared),
          lock_(folder / ".seeding",
                isShared ? LockFile::Sharing::WithOthersWhoShare : LockFile::Sharing::Alone) {}

    bool isNew() const override { return !fs::exists(metadataPath_) && zoomFolders().empty(); }

    Metadata metadata() const override {
        Metadata all;
        if (!fs::exists(metadataPath_)) return all;
        const auto file = JsonReader::parse(readFile(metadataPath_, kMaxMetadataBytes), metadataPath_);
        for (const auto& member : file.json().items())
            all[member.key()] =
                member.value().is_string() ? member.value().get<std::string>() : member.value().dump();
        return all;
    }

    void begin(const Metadata& metadata) override {
        DurableFile(metadataPath_).replace(jsonText(metadata));
        if (isShared_) return;  // Another shard may be writing just now.
        for (const fs::path& zoom : zoomFolders()) removeUnfinishedFiles(zoom);
    }

    bool has(const Tile& tile) const override {
        // A power cut can leave a file that has its name and no bytes.
        std::error_code missing;
        return fs::file_size(pathOf(tile), missing) > 0 && !missing;
    }

    void put(const std::vector<EncodedTile>& tiles) override {
        for (const auto& [tile, bytes] : tiles) {
            madeFolder(pathOf(tile).parent_path());
            writeFileWhole(pathOf(tile), bytes);
        }
    }

private:
    fs::path pathOf(const Tile& tile) const {
        return folder_ / fmt::format("{}/{}/{}{}.{}", tile.zoom, tile.index.x, tile.index.y,
                                     tile.scale == 2 ? "@2x" : "", extension_);
    }

    std::vector<fs::path> zoomFolders() const {
        std::vector<fs::path> found;
        for (int zoom = 0; zoom <= kMaxTileZoom; ++zoom) {
            if (fs::path path = folder_ / std::to_string(zoom); fs::is_directory(path))
                found.push_back(std::move(path));
        }
        return found;
    }

    /// What `writeFileWhole` leaves when it is killed.
    static void removeUnfinishedFiles(const fs::path& folder) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".partial") fs::remove(entry);
        }
    }

    fs::path folder_;
    std::string extension_;
    fs::path metadataPath_;
    bool isShared_;
    LockFile lock_;  ///< Keeps other seeders out of the folder.
};

}  // namespace

std::unique_ptr<TileStore> openTileFolder(const fs::path& folder, std::string extension, bool isShared) {
    return std::make_unique<TileFolder>(folder, std::move(extension), isShared);
}

}  // namespace verdure::tiles
