// The commands, free of the parser that fills their options. Each throws InputError for bad input.
#pragma once

#include "render/drafting/scene_draft.hpp"
#include "render/gl/device.hpp"
#include "server/cli/edit_flags.hpp"
#include "server/cli/resources.hpp"
#include "server/http/access.hpp"
#include "server/service/limits.hpp"

namespace verdure::cli {

struct ServeOptions {
    std::vector<std::string> scenes;
    std::string host = "127.0.0.1";
    int port = 8080;
    http::AccessSettings access;
    std::string logFormat = "auto";
    gl::DeviceChoice device;
    int workersPerDevice = 1;
    Resources resources;
    service::ServerLimits limits;
};
/// Returns on SIGINT or SIGTERM, and reloads the scenes on SIGHUP.
void serve(const ServeOptions& options);

struct RenderOptions {
    std::vector<std::string> inputs;
    DataFlags data;  ///< In place of inputs.
    Arguments view;
    EditFlags edits;
    std::string batch;
    bool overwrite = false;  ///< Whether a batch also draws the pictures that are up to date.
    bool allViews = false;
    std::string contactSheet;
    std::string output;
    std::string format;  ///< Empty to go by the output's extension.
    gl::DeviceChoice device;
    bool verbose = false;
};
void render(const RenderOptions& options);

struct CompareOptions {
    std::string first;
    std::string second;
    std::optional<std::string> tolerance;
    std::string maxPercent = "0";
    std::string difference;
};
/// Throws PicturesDiffer once it has said how.
void compare(const CompareOptions& options);

/// With no inputs, it bakes the plants of the built-in scenes.
void bake(const std::vector<std::string>& inputs);

struct InitOptions {
    DataFlags data;
    std::string output;
    bool overwrite = false;  ///< Whether to replace a file that was edited by hand.
};
void init(const InitOptions& options);

struct ExportOptions {
    EditFlags edits;
    std::string scene;
    Arguments query;               ///< `bbox`, `crs` and `seed`.
    std::string plants = "trees";  ///< What a table lists.
    std::string output;
};
void exportScene(const ExportOptions& options);

void check(const std::string& input);

/// Throws DeviceError, with advice, if the chosen device cannot draw.
void doctor(const gl::DeviceChoice& device);

}  // namespace verdure::cli
