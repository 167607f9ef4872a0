// The one table of data flags. The command line, uploads and the OpenAPI document all read it.
#pragma once

#include <variant>

#include "render/drafting/data_flags.hpp"
#include "render/request/values.hpp"

namespace verdure {

/// What a flag's value is. All but the first name files, though a legend or a species may be built in.
enum class FlagContent : uint8_t { Text, Raster, Table, Picture, Legend, Species };

struct DataFlag {
    std::string name;
    std::variant<std::string*, std::vector<std::string>*> value;  ///< A flag that has a list may repeat.
    std::string form;
    std::string help;
    FlagContent content = FlagContent::Text;
};

/// The rows point into `data`.
std::vector<DataFlag> dataFlagsOf(DataFlags& data);

/// Where data and a view are given together, `crs` and `seed` serve both. A CRS that is more than a code
/// serves only the data, and is taken out of the view.
void shareViewParameters(Arguments& view, DataFlags& data);

}  // namespace verdure
