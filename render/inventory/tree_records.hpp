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

/// The years in which a row of a list holds. The usual span is all of them.
struct YearSpan {
    int16_t first = INT16_MIN;
    int16_t end = INT16_MAX;  ///< The first year in which it no longer holds.

    bool holds(int year) const { return year >= first && year < end; }
};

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
    float crownRatio = 0;   ///< The share of its height that its crown takes; 0 where the file does not say.
    YearSpan years;
};

/// A tree with a turn and traits that follow from its place alone, and so not from its row.
ListedTree treeAt(dvec2 at);

/// Many short texts at little cost each. Text 0 is empty.
class TextPool {
public:
    uint32_t add(std::string_view text);
    /// Equal texts get one number, so this suits texts that repeat.
    uint32_t addOnce(std::string_view text);
    size_t bytes() const { return bytes_.size(); }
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
    double metresPerUnit = 1;  ///< It is used only if there is no CRS.
    std::string swapFlags;     ///< Those that would swap the axes; empty if none can.
};

/// A row of a list with no coordinates, which stands for many trees.
struct TallyRow {
    double perHectare = 0;
    uint64_t record = 0;  ///< Rows of different years that share it describe the same trees.
    uint32_t stand = 0;
    int year = 0;
};

struct TalliedStand {
    std::string name;
    std::vector<int> years;  ///< Of its surveys, in ascending order. A survey may have found no trees.
};

/// What a list with no coordinates says beside the sizes of its trees.
struct Tally {
    std::vector<TallyRow> rows;  ///< For each of the list's trees.
    std::vector<TalliedStand> stands;
    std::string standColumn;      ///< Empty if no column names the stands.
    bool standsSelected = false;  ///< The user named each of them.
};

struct TreeRecords {
    std::vector<ListedTree> trees;
    TextPool texts;
    Georeference place;
    std::optional<Tally> tally;  ///< Set if the list has no coordinates.
    std::vector<int> years;      ///< Of its surveys, in ascending order. It is empty if the list names none.
    bool opensAtLatest =
        false;           ///< It shows its latest survey unless a year is asked for, and not its first.
    TableLayer reading;  ///< The layer, with all that reading it decided.
};

/// In a tree's `name`, this parts the names from several columns. The first that is known counts.
constexpr char kNameSeparator = '\x1f';

struct MergedStems {
    size_t count = 0;
    size_t ofOtherTrees = 0;  ///< Those that did not have the id of the stem that was kept.
};

/// Of the standing stems that share a position, keeps the largest living one.
MergedStems mergeStems(std::vector<ListedTree>& trees, const TextPool& texts);

}  // namespace verdure
