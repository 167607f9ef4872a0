#pragma once

#include <map>
#include <vector>

#include "render/plants/plant.hpp"
#include "render/plants/stand_model.hpp"
#include "render/terrain/quad.hpp"

namespace verdure {

/// A plant, and the stand around it that shades it.
struct SitedPlant {
    Plant plant;
    Stand stand;
};

/// The part of a quad's forest that a far view needs.
struct Portion {
    float share = 1;  ///< Only the trees whose turn is below this.
    /// The small trees under a closed canopy are a third of all trees, and hardly show from afar.
    bool withOvertopped = true;
};

class QuadSite;

/// A quad's true area, which on a planet varies with the cube's stretch.
inline float squareMetresOf(const Scene& scene, const Quad& quad) {
    return static_cast<float>(square(quad.sizeMetres()) *
                              scene.ground->squareMetresPerUnit(quad.box().centre()));
}

/// Decides where a scene's plants stand, one quad of kPlantLevel at a time. Safe across threads.
class Placement {
public:
    /// The `focus` is for the StandModel, and moves no plant.
    Placement(const Scene& scene, uint32_t seed, std::optional<dvec2> focus = {});

    /// Those that are drawn with a layer in the scene's year. The portion applies to the forest alone.
    std::vector<SitedPlant> plantsIn(PlantLayer layer, const Quad& quad, Portion portion = {}) const;
    /// The quads that hold plants which the scene file places itself.
    std::vector<Quad> quadsOfPlacedPlants() const;

    const Scene& scene() const { return scene_; }
    uint32_t seed() const { return seed_; }
    const StandModel& stands() const { return stands_; }

private:
    bool generatesForest() const;
    /// It is false only where a layer is sure to be empty.
    bool mayHold(PlantLayer layer, const Quad& quad) const;
    /// Returns the plants as the scene's data have them.
    std::vector<SitedPlant> sownIn(PlantLayer layer, const Quad& quad, const QuadSite& site,
                                   Portion portion = {}) const;
    std::vector<SitedPlant> forestIn(const Quad& quad, const QuadSite& site, Portion portion) const;
    void addGenerated(const Quad& quad, const QuadSite& site, Portion portion,
                      std::vector<SitedPlant>& plants) const;
    void addMapped(const Quad& quad, const QuadSite& site, std::vector<SitedPlant>& plants) const;
    std::vector<SitedPlant> placedIn(const Quad& quad, const QuadSite& site) const;

    const Scene& scene_;
    uint32_t seed_;
    StandModel stands_;
    std::map<Quad, std::vector<std::pair<size_t, dvec2>>> placed_;  ///< Index in the file, and place.
};

}  // namespace verdure
