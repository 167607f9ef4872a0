#include "server/cli/tiles.hpp"

#include <fmt/core.h>

#include <future>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/core/parallel.hpp"
#include "render/core/process_memory.hpp"
#include "render/core/text.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/output/frame_format.hpp"
#include "render/renderer.hpp"
#include "render/request/parse.hpp"
#include "render/scene/coordinates.hpp"
#include "render/view/resolve.hpp"
#include "server/cli/named_inputs.hpp"
#include "server/cli/progress.hpp"
#include "server/cli/shard.hpp"
#include "server/tiles/tileset.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;
using tiles::Interval, tiles::TileArea, tiles::TileGroup, tiles::Tileset, tiles::TileStore;

Interval parseZooms(const std::string& text) {
    const auto level = [&](const std::string& part) {
        if (const std::optional<Tile> tile = parseTile(part, "0", "0")) return tile->zoom;
        Argument{"--zoom", text}.failExpecting(
            fmt::format("a level from 0 to {}, or two such as 12-17", kMaxTileZoom));
    };
    const size_t dash = text.find('-');
    const Interval zooms{level(text.substr(0, dash)),
                         level(dash == std::string::npos ? text : text.substr(dash + 1))};
    if (zooms.first > zooms.last) Argument{"--zoom", text}.failExpecting("the lower level first");
    return zooms;
}

/// In degrees, a west edge that lies east of the east edge means a box across the date line (RFC 7946, 5.2).
Box2 lonLatOfBox(const Argument& bbox, const Crs& crs) {
    const std::vector<double> edges = bbox.numbers(4, 4, "xmin,ymin,xmax,ymax");
    Box2 box{{edges[0], edges[1]}, {edges[2], edges[3]}};
    if (crs.inDegrees() && box.min.x > box.max.x) box.max.x += 360;
    if (box.size().x <= 0 || box.size().y <= 0)
        bbox.failExpecting("xmin,ymin,xmax,ymax with each minimum below its maximum");
    if (crs.name() == Crs::lonLat().name()) return box;
    return CrsTransform(crs, Crs::lonLat(), CrsTransform(crs, Crs::lonLat())(box.centre()).x)(box);
}

TileArea areaOf(const Scene& scene, const std::optional<std::string>& bbox, const std::string& crs) {
    TileArea whole(scene.boundsLonLat);
    if (whole.empty()) throw InputError(tiles::kBeyondMercator);
    const Coordinates coordinates(scene, crs);
    if (!bbox) return whole;
    TileArea part = whole.clippedTo(TileArea(lonLatOfBox({"--bbox", *bbox}, coordinates.crs())));
    if (!part.empty()) return part;
    Argument{"--bbox"}.fail(fmt::format("it misses the scene, which spans {} or, with --crs EPSG:4326, {}",
                                        boundsText(scene), boxText(scene.boundsLonLat, Crs::lonLat())));
}

void checkTileCount(const Tileset& tileset, size_t limit) {
    size_t count = 0;
    for (int zoom = tileset.zooms.first; zoom <= tileset.zooms.last; ++zoom)
        count += tileset.area.tileCount(zoom);
    if (count <= limit) return;
    throw InputError(
        fmt::format("the area has {} tiles at these zooms, and the limit is {}; lower --zoom, narrow --bbox "
                    "or raise --max-tiles",
                    count, limit));
}

size_t tilesIn(const std::vector<TileGroup>& groups) {
    size_t count = 0;
    for (const TileGroup& group : groups) count += group.tiles.size();
    return count;
}

void dropTiles(std::vector<TileGroup>& groups, const std::function<bool(const Tile&)>& unwanted) {
    for (TileGroup& group : groups) std::erase_if(group.tiles, unwanted);
    std::erase_if(groups, [](const TileGroup& group) { return group.tiles.empty(); });
}

/// The tiles that may show something, coarsest first. Says how many they are.
std::vector<TileGroup> planOf(const Tileset& tileset) {
    std::vector<TileGroup> plan;
    for (int zoom = tileset.zooms.first; zoom <= tileset.zooms.last; ++zoom) {
        std::vector<TileGroup> level = tileset.area.groups(zoom, tileset.scale);
        dropTiles(level, [&](const Tile& tile) { return !holdsData(tileset.scene, tile); });
        fmt::print(stderr, "Zoom {:2}: {:9}\n", zoom, tilesIn(level));
        std::ranges::move(level, std::back_inserter(plan));
    }
    fmt::print(stderr, "{} tiles in all\n", tilesIn(plan));
    return plan;
}

bool namesMbtiles(const std::string& output) {
    const fs::path path = output;
    std::error_code ignored;
    if (output.empty()) throw InputError("-o: it is empty; give a .mbtiles file or a folder");
    if (fs::is_directory(path, ignored) || !path.has_extension()) return false;
    if (lowerCase(path.extension().string()) != ".mbtiles")
        throw InputError(fmt::format("{}: end its name with .mbtiles, or with / for a folder", output));
    expectFolderFor(path);
    return true;
}

std::vector<tiles::EncodedTile> encoded(const Tileset& tileset, const TileGroup& group,
                                        const Image& picture) {
    std::vector<tiles::EncodedTile> all;
    all.reserve(group.tiles.size());
    for (const Tile& tile : group.tiles) {
        const Frame frame{group.metatile.cut(picture, tile)};
        all.push_back(
            {tile, encodeFrame({tileset.scene, View{}, frame}, frameFormatNamed(tileset.extension).value())});
    }
    return all;
}

/// While one metatile is drawn, other threads prepare the next, and encode and store the last.
void draw(const Tileset& tileset, const std::vector<TileGroup>& plan, const gl::Context& context,
          TileStore& store, Progress& progress) {
    const auto keep = [&](const TileGroup* group, const Image& picture) {
        store.put(encoded(tileset, *group, picture));
        progress.advance(group->tiles.size());
    };
    std::future<void> keeping;
    Renderer renderer(context);
    const auto prepare = [&](size_t index) {
        return prepareFor(context.device(), tileset.scene,
                          resolveTileView(tileset.scene, plan[index].metatile, tileset.request));
    };
    makeAhead(plan.size(), prepare, [&](size_t index, std::shared_ptr<const PreparedPicture>& picture) {
        Frame frame = renderer.draw(*std::exchange(picture, nullptr));
        settleProcessMemory();
        if (keeping.valid()) keeping.get();
        keeping = std::async(std::launch::async, keep, &plan[index], std::move(frame.image));
    });
    if (keeping.valid()) keeping.get();
}

void seed(const Tileset& tileset, std::vector<TileGroup> plan, const gl::Context& context, TileStore& store) {
    const size_t total = tilesIn(plan);
    dropTiles(plan, [&](const Tile& tile) { return store.has(tile); });
    const size_t held = total - tilesIn(plan);
    if (held > 0) fmt::print(stderr, "{} of {} tiles exist already\n", held, total);
    if (plan.empty()) return;
    fmt::print(stderr, "Drawing on {}\n", context.device().summary());
    Progress progress(total, "tiles", held);
    draw(tileset, plan, context, store, progress);
}

}  // namespace

void seedTiles(const TilesOptions& options) {
    Arguments view = options.view;
    const std::optional<Argument> crsFlag = takeArgument(view, "crs");
    const std::string crs = crsFlag ? crsFlag->crsCode() : "";
    const Request request = parseRequest(view);
    checkTileRequest(request);
    const Interval zooms = parseZooms(options.zoom);
    const std::string extension = tiles::tileExtension({"--format", options.format});
    const auto scale = static_cast<int>(Argument{"--scale", options.scale}.integer({1, 2}));
    const size_t limit = Argument{"--max-tiles", options.maxTiles}.integer({1, 1e9});
    const Shard shard(options.shard);
    const bool isMbtiles = namesMbtiles(options.output);

    const InputWatch watch;
    const auto scene =
        mapInYearOf(options.edits.appliedTo(sceneOfInput(options.scene, options.places), crs), request);
    expectNoInput(isMbtiles ? fs::path(options.output) : fs::path(options.output) / "metadata.json");
    printWarnings(*scene);
    const Tileset tileset{*scene, request, areaOf(*scene, options.bbox, crs), zooms, extension, scale};
    checkTileCount(tileset, limit);
    std::vector<TileGroup> plan = planOf(tileset);
    if (plan.empty()) throw InputError("the scene has no data in this area");
    // A metatile is drawn whole, so its tiles go to one shard.
    std::erase_if(plan, [&](const TileGroup& group) { return !shard.takes(&group - plan.data()); });
    if (shard.isGiven()) fmt::print(stderr, "{} of them are this shard's\n", tilesIn(plan));
    if (options.dryRun) return;

    const gl::Context context(options.device);
    const auto store = isMbtiles
                           ? tiles::openMbtiles(options.output)
                           : tiles::openTileFolder(options.output, extension, /*isShared=*/shard.isGiven());
    store->begin(tiles::metadataAfterAdding(tileset, *store, options.output));
    seed(tileset, std::move(plan), context, *store);
    fmt::print(stderr, "Wrote {}\n", options.output);
}

}  // namespace verdure::cli
