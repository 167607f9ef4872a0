#include "render/bake/plant_bake.hpp"

#include "render/bake/mip_chain.hpp"
#include "render/bake/model_surface.hpp"
#include "render/bake/silhouette.hpp"
#include "render/plants/stand_model.hpp"

namespace verdure {
namespace {

struct Atlas {
    static constexpr ivec2 kSize{gpu::kAtlasTexels};
    Grid<float> coverage{kSize, 0};
    Grid<vec4> albedo{kSize, vec4(0)};
    Grid<vec4> normal{kSize, vec4(0)};
    Grid<vec4> openness{kSize, vec4(0)};
};

/// Each sample of a row that meets the model, and what lies there.
void readRow(const ModelSurface& surface, const Hits& hits, int y,
             std::vector<std::pair<int, ModelSurface::Texel>>& row) {
    row.clear();
    for (int x = 0; x < hits.size().x; ++x) {
        if (hits.meets(x, y)) row.push_back({x, {}});
    }
    for (auto& [x, texel] : row)
        texel = surface.read(hits.triangle.at(x, y), {hits.second.at(x, y), hits.third.at(x, y)});
}

void paintView(const ModelSurface& surface, const gpu::ModelRecord& model, const ViewFrame& view,
               const Hits& hits, Atlas& atlas) {
    constexpr float kWeight = 1.0F / square(kSamplesPerTexel);
    const vec3 plane = gpu::cardNormal(model, view.axes[2]) * view.axes;
    std::vector<std::pair<int, ModelSurface::Texel>> row;
    for (int y = 0; y < hits.size().y; ++y) {
        readRow(surface, hits, y, row);
        for (const auto& [x, texel] : row) {
            const ModelSurface::Point point = surface.at(texel, view.axes[2]);
            const vec2 across =
                view.cornerMetres + (vec2(x, y) + 0.5F) / (kSamplesPerTexel * model.texelsPerMetre);
            const float depth =
                (glm::dot(plane, vec3(across, hits.nearness.at(x, y))) - gpu::cardAdvanceMetres(model)) /
                gpu::bakedDepthRangeMetres(model);
            const ivec2 at = view.atlasCorner + ivec2(x, y) / kSamplesPerTexel;
            atlas.coverage.at(at.x, at.y) += kWeight;
            atlas.albedo.at(at.x, at.y) += kWeight * point.albedo;
            atlas.normal.at(at.x, at.y) += kWeight * vec4(point.normal, depth);
            atlas.openness.at(at.x, at.y) += kWeight * point.openness;
        }
    }
}

gpu::BakedView describeView(const ViewLayout& layout, const ViewFrame& view, const Silhouette& silhouette) {
    return {.metres = {view.cornerMetres, vec2(view.texels) / layout.texelsPerMetre},
            .atlas = vec4(view.atlasCorner, view.texels) / float{gpu::kAtlasTexels},
            .splat = silhouette.splat,
            .insets = silhouette.insets};
}

BakedShape describe(const PlantModel& model, const ViewLayout& layout, const std::vector<Hits>& hits) {
    BakedShape shape{};
    for (int index = 0; index < gpu::kViews; ++index) {
        const Silhouette silhouette = silhouetteOf(hits[index]);
        shape.views[index] = describeView(layout, layout.views[index], silhouette);
        const float area = silhouette.area * shape.views[index].metres.z * shape.views[index].metres.w;
        if (index < gpu::viewsInRow(0))
            shape.sideSquareMetres += area / static_cast<float>(gpu::viewsInRow(0));
        if (index == gpu::kViews - 1) shape.topSquareMetres = area;
    }
    const float crown = model.size.crownDiameterMetres;
    const float filled = std::sqrt(shape.topSquareMetres / (kCrownFill * kPiF / 4));
    shape.model = {
        .heightMetres = model.size.heightMetres,
        .crownMetres = crown,
        .filledCrownMetres = model.hasCrown ? glm::clamp(filled, 0.7F * crown, 1.4F * crown) : crown,
        .dbhCentimetres = model.size.dbhCentimetres,
        .centreMetres = layout.centre.z,
        .radiusMetres = layout.radiusMetres,
        .texelsPerMetre = layout.texelsPerMetre};
    return shape;
}

vec4 encodeOpenness(vec4 fit) {
    return encodeSigned(fit / gpu::kOpennessRange);
}

/// Openness is stored without its finest level, which saves nearly a quarter of a bake. What that level would
/// have added to the light goes into the albedo instead.
void shadeByFinestOpenness(Atlas& atlas) {
    constexpr float kLightWhenHidden = 0.2F;
    const auto lightAt = [&](int x, int y) {
        return kLightWhenHidden * atlas.coverage.at(x, y) + std::max(atlas.openness.at(x, y).w, 0.0F);
    };
    for (int y = 0; y < gpu::kAtlasTexels; y += 2) {
        for (int x = 0; x < gpu::kAtlasTexels; x += 2) {
            const vec4 light(lightAt(x, y), lightAt(x + 1, y), lightAt(x, y + 1), lightAt(x + 1, y + 1));
            const vec4 covered(atlas.coverage.at(x, y), atlas.coverage.at(x + 1, y),
                               atlas.coverage.at(x, y + 1), atlas.coverage.at(x + 1, y + 1));
            for (int corner = 0; corner < 4; ++corner) {
                if (covered[corner] <= 0) continue;
                const float mean = glm::dot(light, vec4(1)) / glm::dot(covered, vec4(1));
                atlas.albedo.at(x + corner % 2, y + corner / 2) *=
                    vec4(vec3(light[corner] / covered[corner] / mean), 1);
            }
        }
    }
}

}  // namespace

std::vector<BakeField> fieldsOf(PlantBake& bake) {
    return {BakeField::ofRecord(bake.shape),   BakeField::ofArray(bake.coverage),
            BakeField::ofArray(bake.albedo),   BakeField::ofArray(bake.normal),
            BakeField::ofArray(bake.openness), BakeField::ofArray(bake.vertexOpenness)};
}

PlantBake bakePlant(const PlantModel& model, const std::vector<PlantMaterial>& materials) {
    const ViewLayout layout = layOutViews(model);
    const std::vector<Hits> hits = rasteriseViews(model, materials, layout);
    const Openness openness = measureOpenness(model, layout, hits);

    PlantBake bake{.shape = describe(model, layout, hits)};
    const ModelSurface surface(model, materials, openness);
    Atlas atlas;
    for (int view = 0; view < gpu::kViews; ++view)
        paintView(surface, bake.shape.model, layout.views[view], hits[view], atlas);
    shadeByFinestOpenness(atlas);
    bake.coverage = coverageMips(atlas.coverage, gpu::kAtlasMips);
    bake.albedo = meanMips({std::move(atlas.albedo), atlas.coverage}, gpu::kAtlasMips, encodeAlbedo);
    bake.normal = meanMips({std::move(atlas.normal), atlas.coverage}, gpu::kAtlasMips, encodeSigned);
    bake.openness =
        meanMips(halved({std::move(atlas.openness), atlas.coverage}), gpu::kAtlasMips - 1, encodeOpenness);
    for (const std::vector<vec4>& part : openness) {
        for (const vec4& fit : part) bake.vertexOpenness.push_back(quantised(encodeOpenness(fit)));
    }
    return bake;
}

}  // namespace verdure
