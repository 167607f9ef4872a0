// https://github.com/mapbox/mbtiles-spec/blob/master/1.3/spec.md
#include "server/tiles/sqlite.hpp"
#include "server/tiles/tile_store.hpp"

namespace verdure::tiles {
namespace {

/// MBTiles counts rows from the south.
int rowOf(const Tile& tile) {
    return (1 << tile.zoom) - 1 - tile.index.y;
}

class Mbtiles final : public TileStore {
public:
    explicit Mbtiles(const std::filesystem::path& file) : database_(file) {}

    bool isNew() const override { return database_.run("SELECT 1 FROM sqlite_master").empty(); }

    Metadata metadata() const override {
        Metadata all;
        if (database_.run("SELECT 1 FROM pragma_table_info('metadata') WHERE name IN ('name', 'value')")
                .size() < 2)
            return all;
        for (const auto& row : database_.run("SELECT name, value FROM metadata")) all[row[0]] = row[1];
        return all;
    }

    void begin(const Metadata& metadata) override {
        database_.transact([&] {
            database_.run("PRAGMA application_id = 0x4d504258");
            database_.run("CREATE TABLE IF NOT EXISTS metadata (name TEXT PRIMARY KEY, value TEXT)");
            database_.run(
                "CREATE TABLE IF NOT EXISTS tiles (zoom_level INTEGER, tile_column INTEGER, tile_row "
                "INTEGER, "
                "tile_data BLOB, UNIQUE (zoom_level, tile_column, tile_row))");
            for (const auto& [name, value] : metadata)
                database_.run("REPLACE INTO metadata VALUES (?, ?)",
                              {std::string_view(name), std::string_view(value)});
        });
    }

    bool has(const Tile& tile) const override {
        const char* sql = "SELECT 1 FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?";
        return !database_.run(sql, {tile.zoom, tile.index.x, rowOf(tile)}).empty();
    }

    void put(const std::vector<EncodedTile>& tiles) override {
        database_.transact([&] {
            for (const auto& [tile, bytes] : tiles) {
                database_.run("REPLACE INTO tiles VALUES (?, ?, ?, ?)",
                              {tile.zoom, tile.index.x, rowOf(tile), std::span<const char>(bytes)});
            }
        });
    }

private:
    Database database_;
};

}  // namespace

std::unique_ptr<TileStore> openMbtiles(const std::filesystem::path& file) {
    return std::make_unique<Mbtiles>(file);
}

}  // namespace verdure::tiles
