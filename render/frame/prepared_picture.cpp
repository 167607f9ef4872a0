#include "render/frame/prepared_picture.hpp"

#include "render/bake/material_sections.hpp"
#include "render/core/parallel.hpp"
#include "render/core/stopwatch.hpp"
#include "render/frame/metering.hpp"
#include "render/scene/data_alone.hpp"
#include "render/view/panorama.hpp"

namespace verdure {
namespace {

/// A species' mean silhouette from above and from the side, over that from above in summer.
vec2 relativeSilhouette(uint16_t species, const gpu::SpeciesRecord& record, const ModelShapes& shapes) {
    vec2 sum(0);
    for (uint32_t index = 0; index < record.canopyVariants; ++index) {
        const Variant variant{species, static_cast<uint16_t>(index)};
        const BakedShape& leafy = shapes.at({variant, false})->shape;
        const BakedShape& bare = shapes.at({variant, record.leaflessShare > 0})->shape;
        // Stands stretch each crown sideways until it fills its circle.
        const float widening = leafy.model.crownMetres / leafy.model.filledCrownMetres;
        sum += glm::mix(vec2(leafy.topSquareMetres, leafy.sideSquareMetres),
                        vec2(bare.topSquareMetres, bare.sideSquareMetres), record.leaflessShare) /
               (leafy.topSquareMetres * vec2(1, widening));
    }
    return sum / static_cast<float>(record.canopyVariants);
}

/// The shade that a stand casts follows from the shapes of its models.
void addCrownShapes(const ModelShapes& shapes, Ambience& ambience) {
    gpu::LandBlock& land = ambience.land;
    for (uint32_t species = 0; species < land.forestSpecies; ++species) {
        const gpu::SpeciesRecord& record = ambience.species[species];
        if (record.canopyVariants == 0) continue;
        const vec2 silhouette = relativeSilhouette(static_cast<uint16_t>(species), record, shapes);
        land.leafOpacity += record.shares * silhouette.x;
        land.crownAspect += record.shares * silhouette.y;
    }
    land.crownAspect /= glm::max(land.leafOpacity, 1e-3F);
}

size_t pixelsOf(const Camera& camera) {
    return static_cast<size_t>(camera.sizePixels.x) * camera.sizePixels.y;
}

size_t samplesOf(const Camera& camera, const View& view) {
    return pixelsOf(camera) * square(detailOf(view.quality).samplesAcross);
}

std::vector<Piece> piecesOfFaces(const std::vector<View>& faces, ivec2 largestPixels) {
    std::vector<Piece> pieces;
    for (size_t face = 0; face < faces.size(); ++face) {
        for (const Piece& piece : piecesOf(faces[face].camera.sizePixels, largestPixels))
            pieces.push_back({piece.originPixels, piece.sizePixels, face});
    }
    return pieces;
}

/// Of all the layers, and of every frame of an animation.
size_t layerBytesOf(const View& view) {
    size_t bytesPerPixel = view.measuresAlteration ? sizeof(uint32_t) + 1 : 0;
    if (view.layers.contains(Layer::Instance)) bytesPerPixel += view.layers.contains(Layer::Depth) ? 1 : 5;
    for (const Layer layer : view.layers)
        bytesPerPixel += layer == Layer::Radiance || layer == Layer::Normal ? sizeof(vec3) : 4;
    return bytesPerPixel * pixelsOf(view.camera) * (view.animation ? view.animation->frames : 1);
}

template <typename Summarise>
auto summariesOf(const std::vector<ModelId>& ids, const ModelIndex& models, const Deadline& deadline,
                 Summarise summarise) {
    std::vector<std::invoke_result_t<Summarise, const ModelSource&>> summaries(ids.size());
    parallelFor(ids.size(), [&](size_t index) {
        deadline.check();
        summaries[index] = summarise(models.sourceOf(ids[index]));
    });
    return summaries;
}

}  // namespace

PreparedPicture::PreparedPicture(const Scene& scene, View view, ivec2 largestPiecePixels,
                                 const Deadline& deadline, const std::optional<PlanLimits>& limits)
    : view_(std::move(view)),
      faces_(faceViewsOf(view_)),
      largestPiecePixels_(largestPiecePixels),
      dataAlone_(view_.clipToData ? dataAloneOf(scene) : nullptr),
      placement_(dataAlone_ ? *dataAlone_ : scene, view_.seed, focusOfCanopy(view_)),
      models_(scene, seasonOfPlants(view_)),
      pieces_(piecesOfFaces(faces_, largestPiecePixels)),
      section_(scene, view_) {
    Stopwatch stopwatch;
    ambience_ = ambienceOf(placement_, view_, models_);
    stageMilliseconds_["sky"] = stopwatch.lapMilliseconds();

    const PlanLimits ofPiece = limits.value_or(PlanLimits::forPiece(pieces_.front().sizePixels));
    std::vector<WaterInView> waters = planPieces(ofPiece, deadline);
    // A sample can name only two million plants, however large its piece. So a large piece is cut in two
    // before any detail is given up.
    if (const ivec2 piece = pieces_.front().sizePixels;
        piece.x * piece.y > kSmallPiecePixels.x * kSmallPiecePixels.y &&
        seen_->coarsening() != Coarsening()) {
        pieces_ = piecesOfFaces(faces_, {(piece.x + 1) / 2, piece.y});
        waters = planPieces(ofPiece, deadline);
    }
    planReflections(waters, ofPiece, deadline);
    planMeter(deadline);
    stageMilliseconds_["plan"] = stopwatch.lapMilliseconds();

    bakeModels(deadline);
    bakeMeshes(deadline);
    addCrownShapes(shapes_, ambience_);
    textures_ = {grainTexels(), ambience_.clouds.cover > 0 ? billowTexels() : nullptr,
                 footprint_.clumps > 0 ? grassTexelsOf(scene) : nullptr};
    stageMilliseconds_["bake"] = stopwatch.lapMilliseconds();
}

std::vector<WaterInView> PreparedPicture::planPieces(const PlanLimits& limits, const Deadline& deadline) {
    footprint_ = {};
    largestPlanBytes_ = 0;
    std::vector<Camera> windows;
    windows.reserve(pieces_.size());
    for (const Piece& piece : pieces_) windows.push_back(piece.windowOf(faces_[piece.face].camera));
    std::vector<WaterInView> waters(pieces_.size());
    PlanView seen = PlanView::of(view_, limits);
    seen.shadesAir = ambience_.light.shafts > 0;
    seen_.emplace(placement_, seen, windows, deadline, [&](size_t index, const FramePlan& plan) {
        waters[index] = {plan.camera, plan.waters};
        allowFor(plan, {.samples = view_.isShaded() ? samplesOf(plan.camera, view_) : 0,
                        .spareSamples = view_.isLabelled() ? pixelsOf(plan.camera) : 0});
    });
    return waters;
}

void PreparedPicture::planReflections(std::span<const WaterInView> waters, const PlanLimits& limits,
                                      const Deadline& deadline) {
    mirrors_ = view_.isShaded() && !view_.isAloft() ? mirrorsFor(waters) : decltype(mirrors_)(pieces_.size());
    std::vector<Camera> cameras;
    for (const std::optional<Mirror>& mirror : mirrors_) {
        if (mirror) cameras.push_back(mirror->camera);
    }
    PlanView under = PlanView::of(view_, limits);
    under.mirrored = true;
    under.meshErrorGain = 1.5;  // Ripples blur a reflected skyline by more than this.
    reflected_.emplace(placement_, under, cameras, deadline, [&](size_t /*index*/, const FramePlan& plan) {
        allowFor(plan, {.spareSamples = samplesOf(plan.camera, view_)});
    });
}

void PreparedPicture::planMeter(const Deadline& deadline) {
    PlanView meter = PlanView::of(view_, {});
    meter.quality = Quality::Standard;
    meter.shaded = true;
    meter.meshErrorGain = 5;  // The meter reads only the mean and the bright part of its picture.
    metered_.emplace(
        placement_, meter, meterCamerasOf(view_), deadline, [&](size_t /*index*/, const FramePlan& plan) {
            allowFor(plan, {.spareSamples = pixelsOf(plan.camera) * square(kMeterSamplesAcross)});
        });
}

std::vector<DecidedPlan> PreparedPicture::meterPlans(const Deadline& deadline) const {
    std::vector<DecidedPlan> plans;
    for (size_t index = 0; index < metered_->size(); ++index) plans.push_back(metered_->at(index, deadline));
    return plans;
}

void PreparedPicture::allowFor(const FramePlan& plan, Footprint needs) {
    needs.pixels = pixelsOf(plan.camera);
    needs.readBackBytes =
        needs.pixels * (view_.layers.contains(Layer::Radiance) ? sizeof(vec3) : sizeof(u8vec4));
    needs.terrainQuads = plan.terrain.size();
    needs.skyTiles =
        std::ranges::count_if(plan.terrain, [](const PlannedQuad& quad) { return quad.skyTile != nullptr; });
    needs.plantPages = plan.plants.pages.size();
    needs.clumps = plan.grass.clumps.size();
    needs.cascades = plan.cascades.size();
    footprint_.growTo(needs);
    largestPlanBytes_ = std::max(largestPlanBytes_, plan.bytes() + plan.tileBytes());
}

void PreparedPicture::bakeModels(const Deadline& deadline) {
    std::set<Variant> variants;
    for (uint32_t species = 0; species < ambience_.land.forestSpecies; ++species) {
        for (uint32_t index = 0; index < ambience_.species[species].canopyVariants; ++index)
            variants.insert({static_cast<uint16_t>(species), static_cast<uint16_t>(index)});
    }
    for (const PiecePlans* plans : {&*seen_, &*reflected_, &*metered_})
        variants.insert(plans->variants().begin(), plans->variants().end());
    const std::vector<ModelId> ids = models_.modelsOf(variants);
    const auto summaries = summariesOf(ids, models_, deadline, modelSummaryOf);
    for (size_t index = 0; index < ids.size(); ++index) shapes_[ids[index]] = summaries[index];
    footprint_.models = ids.size();
}

void PreparedPicture::bakeMeshes(const Deadline& deadline) {
    std::set<Variant> variants = seen_->meshVariants();
    variants.merge(reflected_->meshVariants());
    variants.merge(metered_->meshVariants());
    std::vector<ModelId> ids = models_.modelsOf(variants);
    std::erase_if(ids, [&](const ModelId& id) {
        return !id.leafless && models_.leaflessShare(id.variant.species) == 1;
    });
    const auto summaries = summariesOf(ids, models_, deadline, meshSummaryOf);
    std::set<SpeciesMaterial> materials;
    for (size_t index = 0; index < ids.size(); ++index) {
        footprint_.meshBytes += summaries[index]->meshBytes;
        for (const int material : summaries[index]->materials)
            materials.emplace(ids[index].variant.species, material);
    }
    footprint_.materials = materials.size();
    bakeCloseTextures(materials, deadline);
}

void PreparedPicture::bakeCloseTextures(const std::set<SpeciesMaterial>& materials,
                                        const Deadline& deadline) {
    std::map<int, uint32_t> sizeClassOfSpecies;
    for (const PiecePlans* plans : {&*seen_, &*reflected_, &*metered_}) {
        for (const auto& [variant, sizeClass] : plans->sizeClassOfVariant()) {
            uint32_t& largest = sizeClassOfSpecies.try_emplace(variant.species, sizeClass).first->second;
            largest = std::min(largest, sizeClass);
        }
    }
    closeLevels_ = chooseCloseLevels(scene(), materials, sizeClassOfSpecies);
    // One at a time, since making the largest level takes about 150 MB.
    for (const auto& [material, levels] : closeLevels_) {
        deadline.check();
        bakeCloseSections(scene().species[material.first], material.second, levels);
        footprint_.materials += sectionCountOf(levels) - 1;
    }
}

int PreparedPicture::closeLevelsOf(const SpeciesMaterial& material) const {
    const auto found = closeLevels_.find(material);
    return found == closeLevels_.end() ? 0 : found->second;
}

PreparedPiece PreparedPicture::piece(size_t index, const Deadline& deadline) const {
    PreparedPiece prepared{pieces_[index], seen_->at(index, deadline)};
    if (const std::optional<Mirror>& mirror = mirrors_[index]) {
        const size_t before =
            std::ranges::count_if(std::span(mirrors_).first(index), &std::optional<Mirror>::has_value);
        prepared.reflection = {*mirror, reflected_->at(before, deadline)};
    }
    return prepared;
}

std::unique_ptr<const PreparedPicture> PreparedPicture::turntableFrame(size_t index, double meteredStops,
                                                                       const Deadline& deadline) const {
    View later = view_.turntable.at(index);
    later.exposureStops += meteredStops;
    return std::make_unique<const PreparedPicture>(scene(), std::move(later), largestPiecePixels_, deadline);
}

Frame PreparedPicture::blankFrame(size_t face) const {
    const ivec2 size = faces_[face].camera.sizePixels;
    const Coarsening& coarsening = seen_->coarsening();
    Frame frame{.image = Image(view_.hasImage() ? size : ivec2(0)),
                .counters = {{"pieces", pieces_.size()},
                             {"terrain_coarsenings", coarsening.terrain},
                             {"plant_coarsenings", coarsening.plants},
                             {"grass_coarsenings", coarsening.grass}},
                .stageMilliseconds = stageMilliseconds_,
                .radiance = Grid<vec3>(view_.layers.contains(Layer::Radiance) ? size : ivec2(0)),
                .sunIrradiance = kPiF * ambience_.light.sun};
    if (view_.animation && view_.turntable.empty())
        frame.following.assign(view_.animation->frames - 1, frame.image);
    return frame;
}

size_t frameBytesOf(const View& view) {
    size_t ofFaces = 0;
    for (const View& face : faceViewsOf(view)) ofFaces += layerBytesOf(face);
    return layerBytesOf(view) + std::max(layerBytesOf(view), ofFaces);
}

}  // namespace verdure
