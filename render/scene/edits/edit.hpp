// Strokes of the brush, in a scene's ground space. See docs/edits.md.
#pragma once

#include <optional>
#include <span>

#include "render/geo/area.hpp"
#include "render/geo/box_index.hpp"
#include "render/scene/land/ways.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

enum class EditOp : uint8_t { Plant, Paint, Thin, Clear, Road };
enum class EditedPlants : uint8_t { Trees, Shrubs, Grass };

/// One species of a planting, or one of those that a felling takes.
struct EditSpecies {
    std::string name;  ///< As it was given.
    float share = 1;   ///< Of the planting. The shares add up to 1.
    /// Into the scene's species. A felling may name what only a tree list knows, and then has none.
    std::optional<size_t> index;
};

struct Edit {
    uint32_t number;  ///< Its id, once it is saved. The ids of the plants that it adds come from it.
    EditOp op;
    EditedPlants plants;
    Area area;  ///< A point, for one plant. On a planet a stroke is one edit for each face that it touches.
    uint32_t seed = 0;  ///< Decides which plants it fells, and where painted plants stand.
    std::string uid;    ///< The sender's own name for it; empty if it has none.
    int year = 0;
    std::vector<EditSpecies> species;  ///< A felling that has none takes them all.
    vec2 dbhRangeCentimetres{0, std::numeric_limits<float>::infinity()};  ///< Of the trees that it fells.
    bool regrows = true;  ///< Whether trees come back by themselves after a felling.
    std::vector<WayPointer> roads;
    std::optional<float> heightMetres;
    std::optional<float> crownDiameterMetres;
    std::optional<float> dbhCentimetres;
    float perHectare = 0;
    float keep = 0;        ///< The share that it leaves.
    bool flowers = false;  ///< Whether painted grass is in flower.
    uint64_t digest = 0;   ///< A hash of all the above.

    bool removes() const { return op == EditOp::Thin || op == EditOp::Clear; }
    bool addsPlants() const { return op <= EditOp::Paint && plants != EditedPlants::Grass; }
    bool usesChance() const { return op < EditOp::Clear && plants != EditedPlants::Grass; }
    bool fells() const { return removes() && plants == EditedPlants::Trees; }
    /// Whether a felling goes by species or diameter.
    bool selects() const {
        return !species.empty() || dbhRangeCentimetres.x > 0 || std::isfinite(dbhRangeCentimetres.y);
    }
};

constexpr Box2 kEverywhere{dvec2(-1e12), dvec2(1e12)};

/// A plant's id has room for this many edits' numbers.
constexpr uint32_t kMaxEditNumber = (1U << 22) - 1;
/// An edit changes the shade this far beyond its area.
constexpr double kEditShadeMetres = 7;

/// Edits in the order of their numbers, found by place.
class EditList {
public:
    explicit EditList(std::vector<Edit> edits);

    const std::vector<Edit>& all() const { return edits_; }
    /// Those that have happened by a year. They are in the order of their years, and within a year in that of
    /// the list.
    std::vector<const Edit*> touching(const Box2& box, int year) const;

private:
    std::vector<Edit> edits_;
    BoxIndex boxes_;
};

/// These give none for a scene with no edits.
std::span<const Edit> editsOf(const Scene& scene);
std::span<const Edit> editsNumbered(const Scene& scene, uint32_t number);
/// Returns the edits that touch the box and have happened by the scene's year.
std::vector<const Edit*> editsTouching(const Scene& scene, const Box2& box);

/// The roads that edits have built by the scene's year. It is null if there are none.
std::shared_ptr<const WayNetwork> roadsOfEdits(const Scene& scene);

/// What tiles within a box are keyed by. It is the scene's revision, changed only by the year and by the
/// edits that touch the box.
uint64_t revisionWithin(const Scene& scene, const Box2& box);
/// What the shape of the ground is keyed by. Of the edits, only roads change it.
uint64_t groundRevision(const Scene& scene);
/// It is changed by every edit, even one that has yet to happen.
uint64_t editedRevision(const Scene& scene);

}  // namespace verdure
