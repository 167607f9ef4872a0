#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "render/view/tile_view.hpp"

namespace verdure::tiles {

/// The names and values of MBTiles' table of metadata.
using Metadata = std::map<std::string, std::string>;

struct EncodedTile {
    Tile tile;
    std::string bytes;
};

/// Where seeded tiles are kept. A kill at any moment leaves whole tiles only.
class TileStore {
public:
    virtual ~TileStore() = default;

    /// Whether it holds neither tiles nor metadata, ours or another program's.
    virtual bool isNew() const = 0;
    virtual Metadata metadata() const = 0;
    /// Makes it ready for tiles. Until then nothing that it holds is changed.
    virtual void begin(const Metadata& metadata) = 0;

    virtual bool has(const Tile& tile) const = 0;
    virtual void put(const std::vector<EncodedTile>& tiles) = 0;
};

/// MBTiles 1.3. Throws InputError if the file is no database, or cannot be written.
std::unique_ptr<TileStore> openMbtiles(const std::filesystem::path& file);

/// {z}/{x}/{y}[@2x].{extension} and metadata.json. Waits while another process has the folder open,
/// unless both share it.
std::unique_ptr<TileStore> openTileFolder(const std::filesystem::path& folder, std::string extension,
                                          bool isShared);

}  // namespace verdure::tiles
