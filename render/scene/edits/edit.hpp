// Strokes of the brush, in a scene's ground space. See docs/edits.md.
#pragma once

#include <optional>
#include <span>

#include "render/geo/area.hpp"
#include "render/geo/box_index.hpp"
#include "render/scene/scene.hpp"

namespace verdure {

enum class EditOp : uint8_t { Plant, Paint, Thin, Clear };
enum class EditedPlants : uint8_t { Trees, Shrubs, Grass };

struct Edit {
    uint32_t number;  ///< Its id, once it is saved. The ids of the plants that it adds come from it.
    EditOp op;
    EditedPlants plants;
    Area area;  ///< A point, for one plant. On a planet a stroke is one edit for each face that it touches.
    uint32_t seed = 0;  ///< Decides which plants it fells, and where painted plants stand.
    std::string uid;    ///< The sender's own name for it; empty if it has none.
    std::string speciesName;
    size_t species = 0;
    std::optional<float> heightMetres;
    std::optional<float> crownDiameterMetres;
    std::optional<float> dbhCentimetres;
    float perHectare = 0;
    float keep = 0;        ///< The share that it leaves.
    bool flowers = false;  ///< Whether painted grass is in flower.
    uint64_t digest = 0;   ///< Of all the above.

    bool removes() const { return op == EditOp::Thin || op == EditOp::Clear; }
    bool addsPlants() const { return !removes() && plants != EditedPlants::Grass; }
    bool usesChance() const { return op != EditOp::Clear && plants != EditedPlants::Grass; }
    bool fells() const { return removes() && plants == EditedPlants::Trees; }
};

constexpr Box2 kEverywhere{dvec2(-1e12), dvec2(1e12)};

/// A plant's id has room for this many edits' numbers.
constexpr uint32_t kMaxEditNumber = (1U << 22) - 1;
/// An edit changes the shade this far beyond its area.
constexpr double kEditShadeMetres = 7;

/// Edits in the order in which they apply, found by place.
class EditList {
public:
    EditList(std::vector<Edit> edits, std::optional<size_t> stumpSpecies);

    const std::vector<Edit>& all() const { return edits_; }
    /// Set if any edit fells trees.
    std::optional<size_t> stumpSpecies() const { return stumpSpecies_; }
    /// In their order.
    std::vector<const Edit*> touching(const Box2& box) const;

private:
    std::vector<Edit> edits_;
    std::optional<size_t> stumpSpecies_;
    BoxIndex boxes_;
};

/// These give none for a scene with no edits.
std::span<const Edit> editsOf(const Scene& scene);
std::span<const Edit> editsNumbered(const Scene& scene, uint32_t number);
std::vector<const Edit*> editsTouching(const Scene& scene, const Box2& box);

/// The scene's revision, changed only by the edits that touch a box: what tiles there are keyed by.
uint64_t revisionWithin(const Scene& scene, const Box2& box);
/// Changed by every edit.
uint64_t editedRevision(const Scene& scene);

}  // namespace verdure
