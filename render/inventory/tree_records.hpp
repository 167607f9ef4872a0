// Single trees, whatever file they came from.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "render/geo/crs.hpp"
#include "render/inventory/settings.hpp"
#include "render/species/species.hpp"

namespace verdure {

constexpr size_t kMaxListedTrees = 5'000'000;

enum class TreeStatus : uint8_t { Live, Dead, Fallen };
constexpr std::array<std::string_view, 3> kStatusNames{"live", "dead", "fallen"};

struct ListedTree {
    static constexpr uint8_t kAnyVariant = 255;

    dvec2 at{0};       ///< Its foot: in the file's coordinates when read, and in the ground space in a scene.
    PlantSize size{};  ///< 0 where the file does not say. The height of a fallen tree is its length.
    float yawRadians = 0;  ///< For a fallen tree, from its foot to its top.
    vec2 lean{0};
    uint32_t traits = 0;
    uint32_t number = 0;         ///< Its place among the file's trees, from 1.
    uint32_t sourceId = 0;       ///< These three are in a TextPool.
    uint32_t name = 0;           ///< What decides its species.
    uint32_t sourceSpecies = 0;  ///< The same, unless the list is an export.
    uint8_t species = 0;         ///< Into the inventory's, once it is in a scene.
    uint8_t variant = kAnyVariant;
    TreeStatus status = TreeStatus::Live;
    bool detected = false;  ///< It comes from canopy heights.
};

/// A tree with a turn and traits that follow from its place alone, and so not from its row.
ListedTree treeAt(dvec2 at);

/// Many short texts at little cost each. Text 0 is empty.
class TextPool {
public:
    uint32_t add(std::string_view text);
    /// For texts that repeat: equal ones get one number.
    uint32_t addOnce(std::string_view text);
    std::string_view operator[](uint32_t number) const { return bytes_.c_str() + number; }

private:
    std::string bytes_{'\0'};
    std::map<std::string, uint32_t, std::less<>> known_;
};

/// Where a file's coordinates lie.
struct Georeference {
    enum class Frame : uint8_t {
        Layers,  ///< With no CRS, they are those of the scene's other files.
        Scene,   ///< An export: with no CRS, they are the scene's own.
        Plot,    ///< Metres on a plot that has no place on Earth.
    };

    std::string file;
    std::optional<Crs> crs;
    Frame frame = Frame::Layers;
    Box2 bounds;
    double metresPerUnit = 1;  ///< With no CRS.
    std::string swapFlags;     ///< Those that would swap the axes; empty if none can.
};

struct TreeRecords {
    std::vector<ListedTree> trees;
    TextPool texts;
    Georeference place;
    std::vector<float>
        crownRatios;     ///< By a tree's number. It is 0, or missing, where the file does not say.
    TableLayer reading;  ///< The layer, with all that reading it decided.
};

/// In a tree's `name`, this parts the names from several columns. The first that is known counts.
constexpr char kNameSeparator = '\x1f';

struct MergedStems {
    size_t count = 0;
    size_t ofOtherTrees = 0;  ///< Those that did not have the id of the stem that was kept.
};

/// Of the standing stems that share a position, keeps the largest living one.
MergedStems mergeStems(TreeRecords& records);

}  // namespace verdure
