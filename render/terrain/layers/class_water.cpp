#include "render/terrain/layers/layers.hpp"

#include "render/core/coarse_lattice.hpp"
#include "render/scene/land/land_cover.hpp"
#include "render/scene/land/planet.hpp"
#include "render/terrain/layers/class_reach.hpp"
#include "render/terrain/layers/shore_profile.hpp"

namespace verdure {
namespace {

class ClassWaterLayer : public LandLayer {
public:
    /// Lays the water's surface over the land, and bends the banks to meet it.
    void shapeGround(const Scene& scene, const GroundInTheMaking& ground) const override {
        const std::vector<Shore> shores = shoresAt(scene, ground.points, ground.spacingMetres);
        for (size_t index = 0; index < shores.size(); ++index) {
            const float inland = -shores[index].metres / scene.landCover->bankMetres;
            if (inland >= 1) continue;
            float& height = ground.heights[index];
            const float surface = surfaceMetres(scene, ground.points[index], shores[index], height);
            const float freedom = 1 - square(1 - saturate(inland));
            height = surface + freedom * (height - surface);
            ground.roughness[index] *= freedom;
        }
    }

    void addWater(const Scene& scene, std::span<const dvec2> points, double spacingMetres,
                  std::span<float> depthsMetres) const override {
        const std::vector<Shore> shores = shoresAt(scene, points, spacingMetres);
        for (size_t index = 0; index < shores.size(); ++index)
            depthsMetres[index] =
                std::max(depthsMetres[index], shelvingDepth(shores[index].metres, spacingMetres));
    }

    /// Takes the trees out of the water, and off the last of its bank.
    void shapeCover(const Scene& scene, const Sites& sites, std::span<float> cover) const override {
        const std::vector<Shore> shores = shoresAt(scene, sites.points, sites.spacingMetres);
        for (size_t index = 0; index < cover.size(); ++index)
            cover[index] *= glm::smoothstep(2.5F, 6.0F, -shores[index].metres);
    }

private:
    virtual std::vector<Shore> shoresAt(const Scene& scene, std::span<const dvec2> points,
                                        double spacingMetres) const = 0;
    virtual float surfaceMetres(const Scene& scene, dvec2 point, const Shore& shore,
                                float landMetres) const = 0;
};

class LakeLayer final : public ClassWaterLayer {
    /// Water that the data's edge cuts off goes on for about this far.
    static constexpr float kBeyondDataMetres = 120;

    std::vector<Shore> shoresAt(const Scene& scene, std::span<const dvec2> points,
                                double spacingMetres) const override {
        std::vector<Shore> shores = scene.landCover->shores.shoresAt(points, spacingMetres);
        if (std::ranges::all_of(shores, [](const Shore& shore) { return shore.metres == Shore::kInland; }))
            return shores;
        const std::vector<float> outside =
            metresOutsideClasses(scene, points, spacingMetres, kAnyDistanceMetres);
        for (size_t index = 0; index < shores.size(); ++index) {
            float& metres = shores[index].metres;
            if (metres <= 0.5F * kBeyondDataMetres - outside[index]) continue;
            const float bays =
                glm::clamp(0.2F * fbm(points[index], scene.file.seed, {260, 4}, spacingMetres), -0.5F, 0.5F);
            metres = std::min(metres, (1 + bays) * kBeyondDataMetres - outside[index]);
        }
        return shores;
    }

    float surfaceMetres(const Scene& scene, dvec2 /*point*/, const Shore& shore,
                        float landMetres) const override {
        const auto bareLand = [&](std::span<const dvec2> points, double spacingMetres) {
            return scene.relief->heightsAt(points, spacingMetres);
        };
        return scene.landCover->lakes({bareLand, scene.elevation.get()}).surfaceMetres(shore, landMetres);
    }
};

class PlanetWaterLayer final : public ClassWaterLayer {
    /// Only the shore's own neighbourhood pays for its finest bays.
    std::vector<Shore> shoresAt(const Scene& scene, std::span<const dvec2> points,
                                double spacingMetres) const override {
        const ShoreField& field = scene.landCover->shores;
        const double cell = planetLatticeUnits(*scene.classes);
        if (spacingMetres >= cell) return field.shoresAt(points, spacingMetres);
        const auto reach = static_cast<float>(field.reachMetres());
        const std::vector<float> rough =
            throughLattice(points, spacingMetres, cell, [&](std::span<const dvec2> at, double spacing) {
                std::vector<float> metres;
                for (const Shore& shore : field.shoresAt(at, spacing))
                    metres.push_back(std::max(shore.metres, -reach));
                return metres;
            });
        const auto nearness = [&](float metres) {
            return static_cast<float>(1 - glm::smoothstep(cell, 2 * cell, double{std::abs(metres)}));
        };
        std::vector<dvec2> near;
        for (size_t index = 0; index < points.size(); ++index) {
            if (nearness(rough[index]) > 0) near.push_back(points[index]);
        }
        const std::vector<Shore> exact = field.shoresAt(near, spacingMetres);
        std::vector<Shore> shores(points.size());
        for (size_t index = 0, next = 0; index < points.size(); ++index) {
            const float share = nearness(rough[index]);
            shores[index].metres =
                share > 0 ? glm::mix(rough[index], exact[next++].metres, share) : rough[index];
        }
        return shores;
    }

    float surfaceMetres(const Scene& scene, dvec2 point, const Shore& /*shore*/,
                        float /*landMetres*/) const override {
        return scene.planet->landformAt(point).floorMetres;
    }
};

}  // namespace

LayerPointer lakeLayer() {
    return std::make_shared<LakeLayer>();
}

LayerPointer planetWaterLayer() {
    return std::make_shared<PlanetWaterLayer>();
}

}  // namespace verdure
