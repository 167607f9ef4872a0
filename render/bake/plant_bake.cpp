#include "render/bake/plant_bake.hpp"

#include "render/bake/mip_chain.hpp"
#include "render/bake/openness.hpp"
#include "render/bake/silhouette.hpp"
#include "render/bake/tangents.hpp"
#include "render/plants/stand_model.hpp"

namespace verdure {
namespace {

struct Texel {
    vec4 albedo;
    vec4 normal;
    vec4 openness;
};

/// Works out what a hit shows, as the mesh shaders would.
class Surfaces {
public:
    Surfaces(const PlantModel& model, const std::vector<PlantMaterial>& materials, const Openness& openness)
        : model_(model), materials_(materials), openness_(openness) {
        for (const PlantPart& part : model.parts) tangents_.push_back(tangentsOf(part));
    }

    Texel at(const Hit& hit, vec3 toViewer) const {
        const PlantPart& part = model_.parts[hit.part];
        const uint32_t* corners = &part.levels[0].indices[hit.firstIndex];
        const auto blend = [&](const auto& valueOf) {
            return valueOf(corners[0]) * (1 - hit.weights.x - hit.weights.y) +
                   valueOf(corners[1]) * hit.weights.x + valueOf(corners[2]) * hit.weights.y;
        };
        const auto field = [&](auto member) {
            return blend([&](uint32_t index) { return part.vertices[index].*member; });
        };
        const PlantMaterial& material = materials_[part.material];
        const vec2 uv = field(&PlantVertex::uv);

        const vec3 facing = glm::normalize(field(&PlantVertex::normal) + 1e-9F);
        const vec4 tangent = tangents_[hit.part][corners[0]];
        const vec3 bump = vec3(texelAt(material.normal, uv)) / 127.5F - 1.0F;
        const float side = isTwoSided(part.shape) && glm::dot(facing, toViewer) < 0 ? -1 : 1;
        vec3 normal =
            side * (mat3(vec3(tangent), tangent.w * glm::cross(facing, vec3(tangent)), facing) * bump);
        if (material.foliage)
            normal = glm::mix(normal, field(&PlantVertex::crownNormal), gpu::kCrownNormalShare);

        return {{linearFromSrgb(texelAt(material.albedo, uv)) * field(&PlantVertex::colour),
                 material.foliage ? 1 : 0},
                {normal, 0},
                blend([&](uint32_t index) { return openness_[hit.part][index]; })};
    }

private:
    const PlantModel& model_;
    const std::vector<PlantMaterial>& materials_;
    const Openness& openness_;
    std::vector<std::vector<vec4>> tangents_;
};

struct Atlas {
    static constexpr ivec2 kSize{gpu::kAtlasTexels};
    Grid<float> coverage{kSize, 0};
    Grid<vec4> albedo{kSize, vec4(0)};
    Grid<vec4> normal{kSize, vec4(0)};
    Grid<vec4> openness{kSize, vec4(0)};
};

void paintView(const Surfaces& surfaces, const gpu::ModelRecord& model, const ViewFrame& view,
               const Grid<Hit>& hits, Atlas& atlas) {
    constexpr float kWeight = 1.0F / square(kSamplesPerTexel);
    const vec3 plane = gpu::cardNormal(model, view.axes[2]) * view.axes;
    for (int y = 0; y < hits.height(); ++y) {
        for (int x = 0; x < hits.width(); ++x) {
            const Hit& hit = hits.at(x, y);
            if (hit.part < 0) continue;
            Texel texel = surfaces.at(hit, view.axes[2]);
            const vec2 across =
                view.cornerMetres + (vec2(x, y) + 0.5F) / (kSamplesPerTexel * model.texelsPerMetre);
            texel.normal.w = (glm::dot(plane, vec3(across, hit.nearness)) - gpu::cardAdvanceMetres(model)) /
                             gpu::bakedDepthRangeMetres(model);
            const ivec2 at = view.atlasCorner + ivec2(x, y) / kSamplesPerTexel;
            atlas.coverage.at(at.x, at.y) += kWeight;
            atlas.albedo.at(at.x, at.y) += kWeight * texel.albedo;
            atlas.normal.at(at.x, at.y) += kWeight * texel.normal;
            atlas.openness.at(at.x, at.y) += kWeight * texel.openness;
        }
    }
}

gpu::BakedView describeView(const ViewLayout& layout, const ViewFrame& view, const Silhouette& silhouette) {
    return {.metres = {view.cornerMetres, vec2(view.texels) / layout.texelsPerMetre},
            .atlas = vec4(view.atlasCorner, view.texels) / float{gpu::kAtlasTexels},
            .splat = silhouette.splat,
            .insets = silhouette.insets};
}

BakedShape describe(const PlantModel& model, const ViewLayout& layout, const std::vector<Grid<Hit>>& hits) {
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

}  // namespace

std::vector<BakeField> fieldsOf(PlantBake& bake) {
    return {BakeField::ofRecord(bake.shape),   BakeField::ofArray(bake.coverage),
            BakeField::ofArray(bake.albedo),   BakeField::ofArray(bake.normal),
            BakeField::ofArray(bake.openness), BakeField::ofArray(bake.vertexOpenness)};
}

PlantBake bakePlant(const PlantModel& model, const std::vector<PlantMaterial>& materials) {
    const ViewLayout layout = layOutViews(model);
    std::vector<Grid<Hit>> hits;
    for (const ViewFrame& view : layout.views) hits.push_back(rasteriseView(model, materials, layout, view));
    const Openness openness = measureOpenness(model, layout, hits);

    PlantBake bake{.shape = describe(model, layout, hits)};
    const Surfaces surfaces(model, materials, openness);
    Atlas atlas;
    for (int view = 0; view < gpu::kViews; ++view)
        paintView(surfaces, bake.shape.model, layout.views[view], hits[view], atlas);
    bake.coverage = coverageMips(atlas.coverage, gpu::kAtlasMips);
    bake.albedo = meanMips({std::move(atlas.albedo), atlas.coverage}, gpu::kAtlasMips, encodeAlbedo);
    bake.normal = meanMips({std::move(atlas.normal), atlas.coverage}, gpu::kAtlasMips, encodeSigned);
    bake.openness = meanMips({std::move(atlas.openness), atlas.coverage}, gpu::kAtlasMips, encodeOpenness);
    for (const std::vector<vec4>& part : openness) {
        for (const vec4& fit : part) bake.vertexOpenness.push_back(quantised(encodeOpenness(fit)));
    }
    return bake;
}

}  // namespace verdure
