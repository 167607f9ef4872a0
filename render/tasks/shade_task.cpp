#include "render/tasks/shade_task.hpp"

namespace verdure {

ShadeTask::ShadeTask(gl::Programs& programs)
    : classify_(programs.get({"shade/classify.comp"})),
      sky_(programs, {"shade/shade_sky.comp"}, {"", "CLOUDS", "ALOFT"}),
      ground_(programs, {"shade/shade_ground.comp"}, {"", "WILD", "GLOBE", "GLOBE ALOFT"}),
      water_(programs, {"shade/shade_water.comp"}, {"", "GLOBE", "GLOBE ALOFT"}),
      cards_(programs, {"shade/shade_cards.comp"}, {"", "FAR"}),
      meshes_(programs, {"shade/shade_meshes.comp"}, {"", "FOLIAGE"}),
      grass_(programs.get({"shade/shade_grass.comp"})) {}

LitPixels ShadeTask::run(const Inputs& in) {
    LitPixels lit{listPixels(in.samples), lists_};
    const gl::Bindings inputs =
        in.world + in.plants + in.clumps + in.samples + in.shadows + in.canopy + in.mirror + lit;
    for (const auto& [material, program] : programsFor(in)) {
        program->use(inputs);
        dispatchOverListed(lit, material);
        lit.materials.push_back(material);
    }
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    return lit;
}

/// The lists are appended to atomically. Their order varies, but no pixel depends on it.
gl::Bindings ShadeTask::listPixels(const Samples& samples) {
    constexpr ivec2 kBlock(gpu::kBlockWidth, gpu::kBlockHeight);
    const ivec2 size = samples.round.camera.sizePixels;
    std::array<uvec4, gpu::kMaterials> dispatches{};
    dispatches.fill({0, 1, 1, 0});
    lists_.reserve(sizeof(dispatches) + kPixelBytes * size.x * size.y);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    lists_.write(0, std::as_bytes(std::span(dispatches)));
    const gl::Bindings lists = gl::storage(gpu::kPixelListBuffer, lists_);
    classify_.use(samples + lists);
    gl::dispatchOver((size + kBlock - 1) / kBlock, {8, 8});
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    return lists;
}

std::map<uint32_t, gl::Program*> ShadeTask::programsFor(const Inputs& in) const {
    const View& view = in.world.picture.view();
    const FramePlan& plan = *in.world.plan;
    // On a globe, the ground has its own up, north and climate in each place.
    const char* nearLand = view.hasClimateZones || view.surface->curvature() > 0 ? "GLOBE" : "";
    const char* land = view.isAloft() ? "GLOBE ALOFT" : nearLand;
    const bool wild = *land == 0 && in.world.picture.ambience().land.hasLandUse == 0;
    const char* nearSky = view.weather.cloudCover > 0 ? "CLOUDS" : "";

    std::map<uint32_t, gl::Program*> programs;
    if (in.samples.round.isReflection() ||
        (view.background.kind == Background::Kind::Sky && !view.clipToData))
        programs[gpu::kSky] = &sky_[view.isAloft() ? "ALOFT" : nearSky];
    if (!plan.terrainDraws.empty()) programs[gpu::kGround] = &ground_[wild ? "WILD" : land];
    if (std::ranges::any_of(plan.terrainDraws, &TerrainDraw::holdsWater))
        programs[gpu::kWater] = &water_[land];
    if (!plan.plants.seen.cards.empty() || !plan.plants.seen.splats.empty()) {
        programs[gpu::kCard] = &cards_[""];
        programs[gpu::kFarCard] = &cards_["FAR"];
    }
    if (!in.plants.choice.seen.empty()) {
        programs[gpu::kMesh] = &meshes_[""];
        programs[gpu::kFoliage] = &meshes_["FOLIAGE"];
    }
    if (!plan.grass.clumps.empty()) programs[gpu::kGrass] = &grass_;
    return programs;
}

void dispatchOverListed(const LitPixels& lit, uint32_t material) {
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, lit.dispatches.name());
    glDispatchComputeIndirect(static_cast<GLintptr>(material * sizeof(uvec4)));
}

}  // namespace verdure
