#pragma once

#include <string>
#include <vector>

namespace verdure {

/// The data flags that name the user's own trees. As typed; empty where not given.
struct TreeFlags {
    std::string list;
    std::string stands;
    std::string canopyHeight;
    std::string canopyUnit;
    std::string speciesMap;
    std::vector<std::string> columns;
    std::string encoding;
    std::string table;
    std::vector<std::string> selections;
    std::vector<std::string> statuses;
    std::string speciesCodes;
    std::string plotSize;

    bool nameFiles() const { return !(list + stands + canopyHeight).empty(); }
};

}  // namespace verdure
