#include "render/drafting/woods_draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "render/core/error.hpp"
#include "render/geo/raster/raster_summary.hpp"
#include "render/inventory/canopy_file.hpp"
#include "render/request/values.hpp"
#include "render/scene/land/cover_scale.hpp"

namespace verdure {
namespace {

double fullCoverValue(const DataFlags& flags, std::vector<std::string>& assumptions) {
    if (!flags.coverMax.empty()) return Argument{"cover-max", flags.coverMax}.number(kFullCoverValues);
    const CoverScale scale = likelyCoverScale(RasterFile(flags.cover, coverRange(kFullCoverValues.high)));
    const double full = scale.fullValues.front();
    if (scale.fullValues.size() > 1) {
        throw InputError(
            fmt::format("{}: its values run up to {:g}, which is too high for percent; give the value of "
                        "full cover, such as "
                        "--cover-max {:g}, or --cover-max 100 if the higher ones are codes",
                        flags.cover, scale.highest, full));
    }
    assumptions.push_back(
        fmt::format("the cover runs from 0 to {:g}, since it reaches {:.3g}; --cover-max changes that", full,
                    scale.highest));
    return full;
}

}  // namespace

void stateCover(const DataFlags& flags, const GroundDraft& draft) {
    if (flags.cover.empty()) {
        if (!flags.coverMax.empty()) throw InputError("--cover-max is that of a --cover, and there is none");
        return;
    }
    const double full = fullCoverValue(flags, draft.assumptions);
    // Summing it up refuses a file that is all void, or cut short.
    const RasterSummary summary{RasterFile(flags.cover, coverRange(full))};
    OrderedJson& cover = draft.json["forest"]["cover"] = {{"file", draft.fromSceneFolder(flags.cover)}};
    if (full == 1) {
        cover["unit"] = "fraction";
    } else {
        cover["max"] = full;
    }
}

void stateCanopy(const DataFlags& flags, const GroundDraft& draft) {
    if (flags.trees.canopyHeight.empty()) {
        if (!flags.canopyNodata.empty())
            throw InputError("--canopy-nodata is that of a --canopy-height, and there is none");
        return;
    }
    OrderedJson& keys = draft.json["canopy_height"];
    CanopyLayer layer{flags.trees.canopyHeight, keys.value("unit", "")};
    if (!flags.canopyNodata.empty()) layer.nodata = nodataOf("canopy-nodata", flags.canopyNodata);
    const std::unique_ptr<RasterFile> canopy = openCanopyFile(layer);
    const std::vector<double> codes = canopy->reading().nodata.value_or(std::vector<double>());
    keys["nodata"] = codes;
    if (!layer.nodata && !codes.empty()) {
        draft.assumptions.push_back(fmt::format(
            "canopy values of {} are codes, and no tree grows on them; --canopy-nodata changes that",
            fmt::join(codes, ", ")));
    }
    if (!layer.unit.empty() || canopy->declaresUnit()) return;
    const bool feet = canopy->reading().metresPerUnit.has_value();
    if (!feet) checkUnitIsClear(flags, *canopy, "--canopy-unit");
    keys["unit"] = feet ? "ft" : "m";
    draft.assumptions.push_back(
        fmt::format("the canopy's heights are in {}; --canopy-unit changes that",
                    feet ? "ft, as its CRS is, since they are very tall for metres" : "m"));
}

}  // namespace verdure
