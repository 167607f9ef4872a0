#pragma once

#include <list>

#include "render/places/place_sources.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/raster_folder.hpp"

namespace verdure::cli {

/// The data that `init` drafts a scene from: the user's files, cut to any --bbox, over the layers of any
/// --at.
class InitData {
public:
    /// Fetches and cuts the rasters. The options must outlive this.
    explicit InitData(const InitOptions& options);

    SceneDraft draft(std::optional<dvec2> origin) const;
    /// Unless this is called, the rasters that were written beside the scene are removed again.
    void keepRasters();

private:
    struct CopiedPlace {
        Place place;
        PlaceSources sources;
        std::filesystem::path folder;
    };

    void cutToBox();
    void copyPlace();

    const InitOptions& options_;
    DataFlags flags_;
    std::optional<CopiedPlace> place_;
    std::list<RasterFolder> folders_;
};

}  // namespace verdure::cli
