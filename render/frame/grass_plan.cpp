#include "render/frame/grass_plan.hpp"

#include <glm/packing.hpp>

#include "render/core/parallel.hpp"
#include "render/frame/quadtree.hpp"

namespace verdure {
namespace {

constexpr float kCoarseningStep = 1.25F;
/// Clumps are thinned, and widened to match, where they would stand closer than this on the screen.
constexpr float kLeastSpacingPixels = 5;
constexpr float kMostWidening = 2.4F;
/// A blade is about two thirds of a pixel wide here.
constexpr float kBladePixelsPerMetre = 135;
/// The limit on clumps also limits the quads, as if each held at least this many.
constexpr size_t kLeastClumpsPerQuad = 50;

struct GrassQuad {
    const GrassHost* host;
    size_t layer;
    Quad quad;
    float share;  ///< No clump of a higher rank shows anywhere on it.
};

struct Sighted {
    gpu::PlannedClump clump;
    float pixelsPerMetre;
    bool asBlades;
};

Box2 inHost(const Quad& quad, const GrassHost& host) {
    const Quad& leaf = host.tile->key.quad;
    return {(quad.box().min - leaf.origin()) / leaf.sizeMetres(),
            (quad.box().max - leaf.origin()) / leaf.sizeMetres()};
}

Box3 boundsOf(const Quad& quad, const GrassHost& host, const GrassLayer& layer) {
    const Box2 uv = inHost(quad, host);
    const ivec2 first(uv.min * double{gpu::kTileCells});
    const ivec2 last(glm::ceil(uv.max * double{gpu::kTileCells}));
    Box3 inPatch;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            inPatch.add({glm::clamp(dvec2(x, y) / double{gpu::kTileCells}, uv.min, uv.max),
                         host.tile->heights.at(x, y)});
    }
    return worldBounds(host.patch, inPatch)
        .grown(gpu::kTallestClump * layer.heightMetres + layer.spreadMetres);
}

class GrassPlanner {
public:
    GrassPlanner(const Frustum& frustum, const GrassRules& rules, float fineness)
        : frustum_(frustum), rules_(rules), fineness_(fineness) {}

    /// False if there would be too many clumps.
    bool select(std::span<const GrassHost> hosts) {
        for (const GrassHost& host : hosts) {
            for (size_t layer = 0; layer < rules_.scene.file.grass.size(); ++layer) {
                const float tallest = rules_.scene.file.grass[layer].heightMetres;
                if (gpu::shareAsClumps(tallest * fineness_ * host.mostPixelsPerMetre) > 0)
                    descend(host, layer, host.tile->key.quad);
            }
        }
        return !isFull();
    }

    GrassPlan plan() const {
        std::vector<std::vector<Sighted>> byQuad(quads_.size());
        parallelFor(quads_.size(), [&](size_t index) {
            rules_.deadline.check();
            const GrassQuad& quad = quads_[index];
            byQuad[index] = sight(quad, *clumpTileOf(rules_.scene, rules_.seed, quad.layer, quad.quad));
        });
        std::vector<Sighted> all;
        for (const std::vector<Sighted>& some : byQuad) all.insert(all.end(), some.begin(), some.end());
        std::stable_sort(all.begin(), all.end(), [](const Sighted& a, const Sighted& b) {
            return a.pixelsPerMetre > b.pixelsPerMetre;
        });

        GrassPlan plan{.fineness = fineness_};
        plan.clumps.reserve(all.size());
        for (const Sighted& each : all) {
            if (!each.asBlades) continue;
            plan.clumps.push_back(each.clump);
            plan.bladePixelsPerMetre.push_back(each.pixelsPerMetre);
        }
        for (const Sighted& each : all) {
            if (!each.asBlades) plan.clumps.push_back(each.clump);
        }
        return plan;
    }

private:
    bool isFull() const {
        return quads_.size() > rules_.maxClumps / kLeastClumpsPerQuad ||
               expected_ > static_cast<double>(rules_.maxClumps);
    }

    /// Seen at a slant, rows of clumps close up and hide each other.
    float thinning(const GrassLayer& layer, float pixelsPerMetre, double sine) const {
        const float spacing =
            layer.spacingMetres * pixelsPerMetre * std::sqrt(std::max(static_cast<float>(sine), 0.15F));
        const float ratio = std::min(spacing / kLeastSpacingPixels, 1.0F);
        return ratio * std::sqrt(ratio);
    }

    double sineOfView(const dvec3& point) const {
        const Camera& camera = frustum_.camera();
        return std::abs(camera.orthographic ? camera.forward.z : glm::normalize(point - camera.eye + 1e-6).z);
    }

    void descend(const GrassHost& host, size_t index, const Quad& quad) {
        const GrassLayer& layer = rules_.scene.file.grass[index];
        const Box3 bounds = boundsOf(quad, host, layer);
        const auto scale = static_cast<float>(fineness_ * frustum_.mostPixelsPerMetre(bounds));
        const float shown = gpu::shareAsClumps(layer.heightMetres * scale);
        if (isFull() || shown == 0 || !frustum_.sees(bounds)) return;
        if (quad.level < clumpLevelOf(rules_.scene, index)) {
            for (int child = 0; child < 4; ++child) descend(host, index, quad.child(child));
            return;
        }
        const dvec3 nearest = bounds.nearest(frustum_.camera().eye);
        const double sine =
            std::max(sineOfView({dvec2(nearest), bounds.min.z}), sineOfView({dvec2(nearest), bounds.max.z}));
        quads_.push_back({&host, index, quad, shown * thinning(layer, scale, sine)});
        expected_ += quads_.back().share * layer.driftShare * square(quad.sizeMetres() / layer.spacingMetres);
    }

    std::vector<Sighted> sight(const GrassQuad& quad, const ClumpTile& tile) const {
        const GrassLayer& layer = rules_.scene.file.grass[quad.layer];
        const Box2 box = inHost(quad.quad, *quad.host);
        std::vector<Sighted> sighted;
        for (const Clump& clump : tile.clumps) {
            if (clump.rank >= quad.share) break;
            const dvec2 uv = box.min + box.size() * dvec2(clump.inQuad);
            const dvec3 foot =
                quad.host->patch.worldAt(uv, quad.host->tile->heights.bilinear(uv * double{gpu::kTileCells}));
            const auto scale = static_cast<float>(fineness_ * frustum_.pixelsPerMetreAt(foot));
            const float thinned = thinning(layer, scale, sineOfView(foot));
            const float share = thinned * gpu::shareAsClumps(layer.heightMetres * scale);
            const float width = layer.spreadMetres * std::min(1 / std::sqrt(thinned), kMostWidening);
            if (clump.rank >= share ||
                !frustum_.sees(Box3{foot, foot}.grown(width + gpu::kTallestClump * layer.heightMetres)))
                continue;
            // A clump grows in over the last of its range, so that none pops up as the camera nears.
            const float growth = std::min(1.0F, share + 5 * (1 - clump.rank / share));
            sighted.push_back(
                {{.foot = foot - frustum_.camera().eye,
                  .traits = clump.traits,
                  .inHost = glm::packUnorm2x16(uv),
                  .hostAndLayer = static_cast<uint32_t>(quad.host->terrainIndex | quad.layer << 16),
                  .heightMetres = growth * layer.heightMetres,
                  .widthMetres = width},
                 scale,
                 layer.blades && scale > kBladePixelsPerMetre * (0.7F + 0.6F * unitFloat(clump.traits))});
        }
        return sighted;
    }

    const Frustum& frustum_;
    const GrassRules& rules_;
    float fineness_;
    std::vector<GrassQuad> quads_;
    double expected_ = 0;
};

}  // namespace

GrassPlan planGrass(std::span<const GrassHost> hosts, const Frustum& frustum, const GrassRules& rules) {
    float fineness = rules.fineness;
    for (size_t coarsenings = 0;; ++coarsenings, fineness /= kCoarseningStep) {
        GrassPlanner planner(frustum, rules, fineness);
        if (coarsenings < rules.leastCoarsenings || !planner.select(hosts)) continue;
        GrassPlan plan = planner.plan();
        plan.coarsenings = coarsenings;
        return plan;
    }
}

}  // namespace verdure
