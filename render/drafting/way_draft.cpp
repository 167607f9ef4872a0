#include "render/drafting/way_draft.hpp"

#include <fmt/format.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/feature_file.hpp"
#include "render/inventory/keys.hpp"

namespace verdure {
namespace {

bool hasColumn(const std::string& file, const std::string& choice) {
    const std::string name = keyOf(choice.substr(0, choice.find(':')));
    return !file.empty() &&
           std::ranges::count(FeatureFile({file}, TableShapes::Lines).columns(), name, keyOf) > 0;
}

/// A width's column is for whichever of the two files has it.
void stateColumn(const DataFlags& flags, const std::string& role, const std::string& choice,
                 OrderedJson& json) {
    const bool ofRivers = role == "width" && hasColumn(flags.rivers, choice);
    if (ofRivers) json["rivers"]["columns"][role] = choice;
    if (hasColumn(flags.roads, choice) || (choice.empty() && !flags.roads.empty())) {
        json["roads"]["columns"][role] = choice;
    } else if (!ofRivers) {
        throw InputError(fmt::format("--column {}: no file of --roads{} has the attribute '{}'", role,
                                     role == "width" ? " or --rivers" : "", excerpt(choice)));
    }
}

}  // namespace

TreeFlags stateWays(const DataFlags& flags, const GroundDraft& draft) {
    if (!flags.roads.empty()) draft.json["roads"]["file"] = draft.fromSceneFolder(flags.roads);
    if (!flags.rivers.empty()) draft.json["rivers"]["file"] = draft.fromSceneFolder(flags.rivers);
    TreeFlags trees = flags.trees;
    trees.columns.clear();
    for (const std::string& typed : flags.trees.columns) {
        const size_t equals = typed.find('=');
        const std::string role = lowerCase(typed.substr(0, equals));
        if (equals != std::string::npos && (role == "width" || role == "surface")) {
            stateColumn(flags, role, typed.substr(equals + 1), draft.json);
        } else {
            trees.columns.push_back(typed);
        }
    }
    return trees;
}

}  // namespace verdure
