#pragma once

#include <string>
#include <vector>

#include "render/drafting/ground_flags.hpp"
#include "render/drafting/tree_flags.hpp"

namespace verdure {

/// The flags hold the text that was typed, and are empty where none was given.
struct DataFlags {
    std::string dem;
    GroundFlags ground;
    std::string cover;
    std::string coverMax;
    std::string canopyNodata;
    std::string landCover;
    std::string legend;
    std::string grassMap;
    std::string size;
    std::string waterLevel;
    TreeFlags trees;
    std::string roads;
    std::string rivers;
    std::vector<std::string> species;
    std::string region;
    std::string surface;
    std::string crs;
    std::string location;
    std::string seed;
    std::string year;

    /// The first file that they name; empty if there is none.
    std::string firstFile() const;
    bool nameData() const;
    /// Opens each file as typed, so that an InputError names the user's path and not a scene's key.
    void check() const;
};

}  // namespace verdure
