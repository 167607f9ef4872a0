// The part of a drafted scene that comes from tree lists, stands and canopy heights.
#pragma once

#include <functional>

#include "render/drafting/tree_flags.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

/// Writes the flags as keys. Throws InputError for those that are malformed or lack their file.
void stateTrees(const TreeFlags& flags, const std::function<std::string(const std::string&)>& fromSceneFolder,
                OrderedJson& json);

/// Writes what reading the tables decided, so that it holds whenever the scene opens. Throws InputError for
/// any question that they leave open.
void stateReadings(const Scene& land, OrderedJson& json);

/// Sets the forest's cover where the inventory settles it. False if it does not.
bool coverFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions);

/// Sets the forest's species to those that the inventory names. False if it names none.
bool speciesFromInventory(const Scene& land, OrderedJson& forest, std::vector<std::string>& assumptions);

/// Says how tall the forest's species are drawn, where no data give their heights.
void explainTreeHeights(const Scene& land, std::vector<std::string>& assumptions);

}  // namespace verdure
