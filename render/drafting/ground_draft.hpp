// The part of a drafted scene that comes from the DEM's flags, imagery and clumps.
#pragma once

#include <functional>

#include "render/drafting/data_flags.hpp"
#include "render/output/codec/json_text.hpp"

namespace verdure {

struct GroundDraft {
    OrderedJson& json;
    std::vector<std::string>& assumptions;
    std::function<std::string(const std::string&)> fromSceneFolder;
};

/// Opens each file as typed, so that an InputError names the user's path and flag.
void stateGround(const DataFlags& flags, const GroundDraft& draft);

/// Made-up woods would hide what a photo shows. If that rules them out, this says so among the assumptions.
bool leavesPhotoBare(const DataFlags& flags, std::vector<std::string>& assumptions);

}  // namespace verdure
