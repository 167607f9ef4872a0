// The commands, free of the parser that fills their options. Each throws InputError for bad input.
#pragma once

#include "render/drafting/scene_draft.hpp"
#include "render/gl/device.hpp"
#include "render/places/place.hpp"
#include "server/cli/edit_flags.hpp"
#include "server/cli/resources.hpp"
#include "server/http/access.hpp"
#include "server/service/limits.hpp"

namespace verdure::cli {

struct ServeOptions {
    std::vector<std::string> scenes;
    std::string host = "127.0.0.1";
    int port = 8080;
    bool online = false;  ///< Whether it may fetch places.
    PlaceSettings places;
    http::AccessSettings access;
    std::string logFormat = "auto";
    gl::DeviceChoice device;
    int workersPerDevice = 1;
    Resources resources;
    std::string store;  ///< The folder of uploaded scenes. If it is empty, none are kept.
    service::ServerLimits limits;
};
/// Returns on SIGINT or SIGTERM, and reloads the scenes on SIGHUP.
void serve(const ServeOptions& options);

struct RenderOptions {
    std::vector<std::string> inputs;
    DataFlags data;  ///< These may take the place of inputs.
    PlaceSettings places;
    Arguments view;
    EditFlags edits;
    std::string batch;
    bool overwrite = false;            ///< Whether a batch also draws the pictures that are up to date.
    std::vector<std::string> dataset;  ///< The formats of a training set.
    std::optional<std::string> minPixels;
    std::optional<std::string> shard;
    bool allViews = false;
    std::string contactSheet;
    bool commonScale = false;
    std::string output;
    std::string format;  ///< Empty to go by the output's extension.
    gl::DeviceChoice device;
    bool verbose = false;
};
void render(const RenderOptions& given);

struct ViewsOptions {
    std::string scene;
    PlaceSettings places;
    EditFlags edits;
    std::string kind = "drone";
    std::string count = "100";
    std::string seed = "1";
    bool variesForest = false;
    Arguments view;  ///< What every line has in common.
    std::string output;
};
void writeViews(const ViewsOptions& options);

struct CompareOptions {
    std::string first;
    std::string second;
    std::optional<std::string> tolerance;
    std::string maxPercent = "0";
    std::string difference;
};
/// Throws PicturesDiffer once it has said how.
void compare(const CompareOptions& options);

struct BakeOptions {
    std::vector<std::string> inputs;  ///< With none, the built-in scenes.
    PlaceSettings places;
};
void bake(const BakeOptions& options);

struct InitOptions {
    DataFlags data;
    std::string bbox;
    std::string at;
    std::string radius;
    PlaceSettings places;
    std::string output;
    bool overwrite = false;  ///< Whether to replace a file that was edited by hand.
};
void init(const InitOptions& options);

struct ExportOptions {
    EditFlags edits;
    std::string scene;
    PlaceSettings places;
    Arguments query;               ///< `bbox`, `crs`, `seed` and `year`.
    Arguments portrait;            ///< The parameters that choose the plant of a species.
    std::string plants = "trees";  ///< What a table lists.
    std::string output;
};
void exportScene(const ExportOptions& options);

struct CheckOptions {
    std::string input;
    PlaceSettings places;
};
void check(const CheckOptions& options);

/// Throws DeviceError, with advice, if the chosen device cannot draw.
void doctor(const gl::DeviceChoice& device);

}  // namespace verdure::cli
