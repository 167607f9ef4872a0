#include "server/cli/command_flags.hpp"

#include <CLI/CLI.hpp>

#include "render/drafting/data_flag_table.hpp"
#include "render/request/parameters.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/examples.hpp"
#include "server/cli/tiles.hpp"
#include "server/uploads/drafter_process.hpp"

namespace verdure::cli {
namespace {

std::string flagOf(std::string parameter) {
    std::replace(parameter.begin(), parameter.end(), '_', '-');
    return "--" + parameter;
}

std::string headingOf(ParameterGroup group) {
    switch (group) {
        case ParameterGroup::Camera:
        case ParameterGroup::Lens:
            return "Camera";
        case ParameterGroup::Conditions:
            return "Time and weather";
        case ParameterGroup::Portrait:
            return "Portraits";
        case ParameterGroup::Size:
        case ParameterGroup::Picture:
        case ParameterGroup::Animation:
            break;
    }
    return "Picture";
}

void addViewFlag(CLI::App& command, const Parameter& parameter, Arguments& arguments) {
    const auto keep = [&](const std::string& text) { arguments.push_back({parameter.name, text}); };
    command.add_option_function<std::string>(flagOf(parameter.name), keep, parameter.help)
        ->type_name(parameter.form)
        ->group(headingOf(parameter.group));
}

void addViewFlags(CLI::App& command, Arguments& arguments) {
    for (const Parameter& parameter : viewParameters()) addViewFlag(command, parameter, arguments);
}

/// The flags are still read, so that the refusal can say why they do not apply.
void hideViewFlags(CLI::App& command, std::initializer_list<ParameterGroup> groups) {
    for (const Parameter& parameter : viewParameters()) {
        if (std::ranges::count(groups, parameter.group) > 0)
            command.get_option(flagOf(parameter.name))->group("");
    }
}

void addDataFlags(CLI::App& command, DataFlags& data) {
    for (const DataFlag& flag : dataFlagsOf(data)) {
        const auto add = [&](auto* value) {
            return command.add_option(flagOf(flag.name), *value, flag.help);
        };
        CLI::Option* option =
            std::visit(add, flag.value)->type_name(flag.form)->group("Data")->allow_extra_args(false);
        if (flag.content == FlagContent::Species) option->delimiter(',');
    }
}

void addShardFlag(CLI::App& command, std::optional<std::string>& shard) {
    command
        .add_option("--shard", shard, "Draws only part I, counted from 0, of N, into a folder that all share")
        ->type_name("I/N");
}

void addEditFlags(CLI::App& command, EditFlags& edits) {
    command
        .add_option("--edits", edits.files, "Edits as JSON, or a plan of polygons or lines; it may repeat")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command
        .add_option("--op", edits.ops,
                    "What a plan's attributes leave out: an op such as clear or road, or an edit's JSON")
        ->type_name("OP")
        ->allow_extra_args(false);
}

void addPlaceFlags(CLI::App& command, PlaceSettings& places) {
    command.add_option("--mirror", places.mirror, "A URL or folder that stands for https:// in the sources")
        ->type_name("BASE")
        ->envname("VERDURE_MIRROR")
        ->group("Places");
    command.add_option("--sources", places.sourcesFile, "Sources of your own, as JSON")
        ->type_name("FILE")
        ->envname("VERDURE_SOURCES")
        ->group("Places");
}

void addDeviceFlags(CLI::App& command, gl::DeviceChoice& choice) {
    command.add_option("--device", choice.device, "A GPU if one works, the CPU, or one that 'doctor' lists")
        ->type_name("auto|cpu|N|UUID")
        ->envname("VERDURE_DEVICE");
    command.add_flag("--require-gpu", choice.requireGpu, "Fail rather than draw on the CPU")
        ->envname("VERDURE_REQUIRE_GPU");
}

void addResourceFlags(CLI::App& command, Resources& resources) {
    command
        .add_option("--memory", resources.memory,
                    "For everything, such as 1500M; by default half of all, up to 8G")
        ->type_name("SIZE")
        ->envname("VERDURE_MEMORY");
    command.add_option("--threads", resources.threads, "By default, as many as the container's quota allows")
        ->type_name("N")
        ->envname("VERDURE_THREADS")
        ->check(CLI::Range(1, 1024).description(""));
}

template <typename Options>
struct Described {
    CLI::App& flags;
    Options& options;
};

/// The commands that have been added to the program so far.
struct Commands {
    CLI::App& program;
    std::vector<Command> list;

    template <typename Options>
    Described<Options> add(const char* name, const char* help, void (*run)(const Options&)) {
        // A server sets its own limits, since they depend on how many workers it has.
        constexpr bool kTakesLimits = !std::is_same_v<Options, ServeOptions>;
        const auto options = std::make_shared<Options>();
        const auto resources = std::make_shared<Resources>();
        CLI::App* flags = program.add_subcommand(name, help)->footer(examplesOf(name));
        if (kTakesLimits) addResourceFlags(*flags, *resources);
        list.push_back({flags, [options, resources, run] {
                            if (kTakesLimits) {
                                resources->limitThreads();
                                resources->limitMemory(1);
                            }
                            run(*options);
                        }});
        return {*flags, *options};
    }
};

/// A flag that the environment can also set: VERDURE_MAX_QUEUE for "max_queue".
template <typename T>
CLI::Option* addSetting(CLI::App& command, const std::string& name, T& value, const char* help) {
    std::string variable = "VERDURE_";
    for (const unsigned char letter : name) variable += static_cast<char>(std::toupper(letter));
    return command.add_option(flagOf(name), value, help)->envname(variable)->capture_default_str();
}

void addLimits(CLI::App& command, service::ServerLimits& limits) {
    const auto add = [&]<typename T>(const char* name, T& value, double low, double high, const char* help) {
        const auto inRange = [=](const std::string& text) {
            Argument{flagOf(name), text}.number({low, high});
            return std::string();
        };
        addSetting(command, name, value, help)->check(inRange)->group("Limits");
    };
    add("max_side", limits.request.sidePixels, 1, 32768, "Pixels along a picture's longer side");
    add("max_megapixels", limits.request.megapixels, 0.01, 1000, "In a picture");
    add("max_plant_rows", limits.request.plantRows, 1, 1e9, "In plants.csv");
    add("max_edits", limits.request.edits, 1, 1e6, "In a request, and saved with a scene");
    add("max_body", limits.bodyBytes, 1, 1e9, "Bytes in a request's body");
    add("max_upload", limits.uploadBytes, 1, 1e12,
        "Bytes in the body of an upload; it may unpack to four times that");
    add("max_upload_megapixels", limits.uploadMegapixels, 0.01, 1e6, "In each raster of an upload");
    add("max_store", limits.storeBytes, 1, 1e15, "Bytes of all uploaded scenes");
    add("max_json_depth", limits.jsonLevels, 1, kMaxJsonDepth, "Levels of JSON in a request's body");
    add("max_queue", limits.queuedJobs, 1, 1024, "Renders that may wait");
    add("render_timeout", limits.renderSeconds, 1e-6, 1e6, "Seconds for a render, with its wait");
    add("stuck_timeout", limits.stuckSeconds, 0, 1e6,
        "Seconds past its deadline until a render fails /healthz");
    add("max_connections", limits.connections, 4, 65536, "Beyond them, slow and idle ones are closed");
    add("client_timeout", limits.clientSeconds, 0.01, 1e5, "Seconds to send a request, or to stay silent");
    add("cache_bytes", limits.cacheBytes, 0, 1e12, "Of answers and metatiles that are kept");
}

void addAccess(CLI::App& command, http::AccessSettings& access) {
    const auto add = [&](const char* name, auto& value, const char* form, const char* help) {
        return addSetting(command, name, value, help)->type_name(form)->default_str("")->group("Access");
    };
    add("token", access.token, "SECRET", "The bearer token that lets clients save edits and send files");
    command.add_flag("--private", access.isPrivate, "All but health checks need the token or the key")
        ->envname("VERDURE_PRIVATE")
        ->group("Access");
    add("key", access.key, "SECRET", "Makes the server private; as key= in a URL, it lets clients read");
    add("cors", access.origins, "A,B|*", "The origins whose pages may read the answers")
        ->delimiter(',')
        ->allow_extra_args(false);
    add("public_url", access.publicUrl, "URL", "Where clients reach the server, if a proxy is between");
}

void addServe(Commands& commands) {
    auto [flags, options] = commands.add("serve", "Serve scenes over HTTP", serve);
    flags.add_option("scenes", options.scenes,
                     "Scene files, folders of them or places; by default the built-in scenes");
    addSetting(flags, "store", options.store, "The folder that keeps uploaded scenes; replicas may share it")
        ->type_name("FOLDER");
    addSetting(flags, "host", options.host, "The address to listen on");
    addSetting(flags, "port", options.port, "0 takes any that is free")->check(CLI::Range(0, 65535));
    flags.add_option("--config", "Settings as JSON; flags and the environment override it")
        ->type_name("FILE")
        ->envname("VERDURE_CONFIG");
    addSetting(flags, "log_format", options.logFormat, "auto is text on a terminal, and else JSON")
        ->check(CLI::IsMember({"auto", "json", "text"}));
    addDeviceFlags(flags, options.device);
    flags.get_option("--device")
        ->type_name("auto|cpu|all|A,B")
        ->description("The best device, the CPU, every GPU, or indices or UUIDs that 'doctor' lists");
    addSetting(flags, "workers_per_device", options.workersPerDevice, "Pictures drawn at once on each")
        ->check(CLI::Range(1, 32));
    addResourceFlags(flags, options.resources);
    flags.add_flag("--online", options.online, "Allow places such as @11.2,47.4, and fetch their data")
        ->envname("VERDURE_ONLINE")
        ->group("Places");
    addPlaceFlags(flags, options.places);
    addAccess(flags, options.access);
    addLimits(flags, options.limits);
}

void addRender(Commands& commands) {
    auto [flags, options] = commands.add("render", "Draw pictures with no server", render);
    flags.add_option("input", options.inputs,
                     "Scene files, built-in scenes, places as @LON,LAT, species or plant models");
    flags.add_option("-o,--output", options.output, "A file, or a folder if it ends with /");
    flags.add_option("--format", options.format, "By default the output's extension, or png in a folder")
        ->type_name("png|jpg|webp|tif|apng|json|zip");
    flags
        .add_option("--batch", options.batch,
                    "A JSON object of view parameters a line. Pictures that are up to date are skipped")
        ->type_name("FILE");
    flags.add_flag("--overwrite", options.overwrite, "Draw every picture of a batch again");
    flags
        .add_option("--dataset", options.dataset,
                    "Writes the batch as a training set: coco, yolo, colmap or nerf")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    flags
        .add_option("--min-pixels", options.minPixels,
                    "A dataset leaves out trees that show less; 10 by default")
        ->type_name("N");
    addShardFlag(flags, options.shard);
    flags.add_flag("--all-views", options.allViews, "A picture of each view that a scene has saved");
    flags.add_option("--contact-sheet", options.contactSheet, "All the pictures on one, small and captioned")
        ->type_name("FILE");
    flags.add_flag("--common-scale", options.commonScale,
                   "The contact sheet shows all its plants at one scale");
    addEditFlags(flags, options.edits);
    flags.add_flag("-v,--verbose", options.verbose, "Report each frame's stages and counters");
    addDeviceFlags(flags, options.device);
    addViewFlags(flags, options.view);
    addPlaceFlags(flags, options.places);
    addDataFlags(flags, options.data);
}

void addViews(Commands& commands) {
    auto [flags, options] =
        commands.add("views", "Write cameras and weather for 'render --batch'", writeViews);
    flags.add_option("scene", options.scene, "A scene file, a built-in scene or @LON,LAT")->required();
    flags.add_option("-o,--output", options.output, "The file to write, with a JSON object on each line")
        ->required();
    flags.add_option("--kind", options.kind, "drone by default")->type_name("drone|ground|orbit|path");
    flags.add_option("--count", options.count, "100 by default")->type_name("N");
    flags.add_option("--seed", options.seed, "Another seed gives other views; 1 by default")->type_name("N");
    flags.add_flag("--vary-forest", options.variesForest,
                   "Also varies the mix, cover and height of generated woods");
    addEditFlags(flags, options.edits);
    for (const Parameter& parameter : viewParameters()) {
        if (parameter.name != "seed") addViewFlag(flags, parameter, options.view);
    }
    hideViewFlags(flags, {ParameterGroup::Camera, ParameterGroup::Animation, ParameterGroup::Portrait});
    addPlaceFlags(flags, options.places);
}

/// A server runs this itself, so the help leaves it out.
void addDraftUpload(Commands& commands) {
    const auto command = commands.add<std::string>(uploads::kDrafterCommand, "", uploads::runDrafter);
    command.flags.group("")->add_option("job", command.options)->required();
}

void addCompare(Commands& commands) {
    auto [flags, options] = commands.add("compare", "Compare two pictures; exits 3 if they differ", compare);
    flags.add_option("first", options.first, "A PNG, JPEG, WebP or TIFF")->required();
    flags.add_option("second", options.second, "Another")->required();
    flags
        .add_option("--tolerance", options.tolerance,
                    "How far a channel may be off: 3 of 255 levels, or 0 in data")
        ->type_name("N");
    flags
        .add_option("--max-percent", options.maxPercent,
                    "Of the pixels, which may be further off; 0 by default")
        ->type_name("N");
    flags.add_option("--diff", options.difference, "A picture to write, with those pixels in red")
        ->type_name("FILE");
}

void addBake(Commands& commands) {
    auto [flags, options] = commands.add("bake", "Prepare plants now, so that no first picture waits", bake);
    flags.add_option("input", options.inputs,
                     "Scenes, places, species or plant models; by default the built-in scenes");
    addPlaceFlags(flags, options.places);
}

void addInit(Commands& commands) {
    auto [flags, options] = commands.add("init", "Write a scene file for your data, or for a place", init);
    flags.add_option("-o,--output", options.output, "The scene file to write")->required();
    flags.add_flag("--overwrite", options.overwrite, "Replace it even if it was edited by hand");
    addDataFlags(flags, options.data);
    flags.add_option("--crs", options.data.crs, "For files that carry none")->type_name("CRS")->group("Data");
    flags.add_option("--year", options.data.year, "That of the data, from which trees grow; 2026 by default")
        ->type_name("YEAR")
        ->group("Data");
    flags.add_option("--seed", options.data.seed, "1 by default")->type_name("N")->group("Data");
    flags
        .add_option("--bbox", options.bbox, "Cuts the rasters to a box, in --crs or else the first raster's")
        ->type_name("XMIN,YMIN,XMAX,YMAX")
        ->group("Data");
    flags.add_option("--at", options.at, "Fetches the layers that no other flag gives, from open data")
        ->type_name("LON,LAT")
        ->group("Places");
    flags.add_option("--radius", options.radius, "How far the full detail reaches; 5000 by default")
        ->type_name("METRES")
        ->group("Places");
    addPlaceFlags(flags, options.places);
}

void addTiles(Commands& commands) {
    auto [flags, options] = commands.add("tiles", "Seed map tiles into MBTiles or a folder", seedTiles);
    flags.add_option("scene", options.scene, "A scene file, a built-in scene or @LON,LAT")->required();
    flags.add_option("-o,--output", options.output, "A .mbtiles file or a folder; tiles in it are skipped")
        ->required();
    flags.add_option("--zoom", options.zoom, "Levels from 0 to 22")->type_name("A[-B]")->required();
    flags.add_option("--bbox", options.bbox, "In --crs; by default, the whole scene")
        ->type_name("XMIN,YMIN,XMAX,YMAX");
    flags.add_option("--format", options.format, "png by default")->type_name("png|jpg|webp");
    flags.add_option("--scale", options.scale, "2 for @2x tiles of 512 pixels")->type_name("1|2");
    flags.add_option("--max-tiles", options.maxTiles, "Refuse an area of more")
        ->type_name("N")
        ->capture_default_str();
    addShardFlag(flags, options.shard);
    flags.add_flag("--dry-run", options.dryRun, "Only count the tiles");
    addEditFlags(flags, options.edits);
    addDeviceFlags(flags, options.device);
    addViewFlags(flags, options.view);
    addPlaceFlags(flags, options.places);
    using enum ParameterGroup;
    hideViewFlags(flags, {Camera, Lens, Size, Animation, Portrait});
    flags.get_option("--layers")->group("");
    flags.get_option("--layer")->type_name("color|cover")->description("What the tiles hold");
    flags.get_option("--crs")->group("Options")->description("Of --bbox and --edits; by default the scene's");
}

void addExport(Commands& commands) {
    const auto command = commands.add(
        "export", "Write a scene's plants as a table or a GLB, or a species as a GLB", exportScene);
    ExportOptions& options = command.options;
    command.flags.add_option("input", options.scene, "A scene file, a built-in scene, @LON,LAT or a species")
        ->required();
    command.flags.add_option("-o,--output", options.output, "A .csv, .geojson, .gpkg or .glb file")
        ->required();
    command.flags
        .add_option("--plants", options.plants, "What a table lists: trees, or clumps of grass and flowers")
        ->type_name("trees|grass");
    const auto add = [&](const char* name, const char* form, const char* help) {
        const auto keep = [&options, name](const std::string& text) {
            options.query.push_back({name, text});
        };
        command.flags.add_option_function<std::string>(flagOf(name), keep, help)->type_name(form);
    };
    add("bbox", "XMIN,YMIN,XMAX,YMAX", "By default, the whole scene");
    add("crs", "CODE", "Of the box and the positions; by default the scene's");
    add("seed", "N", "Redraws generated plants");
    add("year", "YEAR", "The year whose forest is written; by default the scene's");
    for (const Parameter& parameter : viewParameters()) {
        if (parameter.group == ParameterGroup::Portrait)
            addViewFlag(command.flags, parameter, options.portrait);
    }
    addEditFlags(command.flags, options.edits);
    addPlaceFlags(command.flags, options.places);
}

void addCheck(Commands& commands) {
    auto [flags, options] = commands.add("check", "Open a scene, a species or a model, and sum it up", check);
    flags
        .add_option("input", options.input,
                    "A scene file, a built-in scene, @LON,LAT, a species or a plant model")
        ->required();
    addPlaceFlags(flags, options.places);
}

void addDoctor(Commands& commands) {
    auto [flags, choice] = commands.add("doctor", "List the devices, and draw a test frame", doctor);
    addDeviceFlags(flags, choice);
}

}  // namespace

std::vector<Command> addCommands(CLI::App& program) {
    Commands commands{program};
    for (const auto add : {addServe, addRender, addInit, addViews, addTiles, addExport, addCheck, addCompare,
                           addBake, addDoctor, addDraftUpload})
        add(commands);
    return std::move(commands.list);
}

}  // namespace verdure::cli
