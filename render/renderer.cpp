#include "render/renderer.hpp"

#include "render/frame/mirror.hpp"
#include "render/gl/stage_clock.hpp"
#include "render/storage/ambience_storage.hpp"
#include "render/storage/grass_storage.hpp"
#include "render/storage/plant_storage.hpp"
#include "render/storage/terrain_storage.hpp"
#include "render/tasks/develop_task.hpp"
#include "render/tasks/draw_grass_task.hpp"
#include "render/tasks/draw_plants_shadow_task.hpp"
#include "render/tasks/draw_plants_task.hpp"
#include "render/tasks/draw_terrain_task.hpp"
#include "render/tasks/light_canopy_task.hpp"
#include "render/tasks/prepare_plants_task.hpp"
#include "render/tasks/shade_task.hpp"

namespace verdure {
namespace {

struct Storage {
    explicit Storage(const CacheBudgets& budgets)
        : terrain(budgets.terrainBytes / 4),
          plants(budgets.plantBytes / 3),
          models(budgets.modelBytes, BakeCache(BakeCache::defaultFolder())) {}

    TerrainStorage terrain;
    PlantStorage plants;
    ModelStorage models;
    GrassStorage grass;
};

/// What all the pieces and instants of one picture share.
struct Job {
    const PlanInput& input;
    const Ambience& ambience;
    gl::StageClock& clock;
    gl::Pacer& pacer;
};

/// The passes that one G-buffer sums.
struct Exposure {
    GBuffer& target;
    Pass pass;  ///< The first.
    int passes;
    bool sky;
};

Wind windAtInstant(const View& view, size_t instant) {
    Wind wind = view.wind;
    if (instant > 0) wind.timeSeconds += static_cast<double>(instant) / view.animation->framesPerSecond;
    return wind;
}

}  // namespace

class Renderer::Pipeline {
public:
    Pipeline(const gl::Context& context, const CacheBudgets& budgets)
        : context_(context),
          budgets_(budgets),
          producers_{TerrainProducer(budgets.terrainBytes), PlantProducer(budgets.plantBytes / 4 * 3),
                     ClumpProducer(budgets.plantBytes / 4)} {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        // For good: llvmpipe clips by a distance that is written, enabled or not.
        glEnable(GL_CLIP_DISTANCE0);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GREATER);
    }

    Frame render(const Scene& scene, const View& view, const Deadline& deadline) {
        Frame frame{.image = Image(view.camera.sizePixels)};
        if (view.animation) frame.following.assign(view.animation->frames - 1, frame.image);
        gl::StageClock clock(frame.stageMilliseconds);
        gl::Pacer pacer(deadline);
        const Placement placement(scene, view.seed);
        const ModelIndex models(scene, view.season);
        const Ambience ambience = ambienceOf(placement, view, models);
        ambience_.bind(ambience);
        clock.finished("sky");

        const PlanInput input{placement, view, models, deadline};
        for (const Piece& piece : piecesOf(view.camera.sizePixels))
            renderPiece({input, ambience, clock, pacer}, piece, frame);
        frame.counters["triangles"] = pacer.triangles();
        context_.checkErrors();
        return frame;
    }

private:
    /// An animation's frames share the plan, all that is stored, and what water reflects.
    void renderPiece(const Job& job, const Piece& piece, Frame& frame) {
        const View& view = job.input.view;
        const Detail detail = detailOf(view.quality);
        const FramePlan plan = planFrame(job.input, piece.windowOf(view.camera), producers_);
        for (const auto& [name, count] : plan.counters) frame.counters[name] += count;
        job.clock.finished("plan");
        reflect(job, plan);
        const BoundModels models = store(job, plan);
        const Pass pass{plan.camera, piece.originPixels, plan.depthRangeMetres, detail.samplesAcross};
        for (size_t instant = 0; instant <= frame.following.size(); ++instant) {
            ambience_.bindWind(windAtInstant(view, instant), view);
            draw(job, plan, models,
                 {samples_, pass, detail.passes,
                  view.background.kind == Background::Kind::Sky && !view.clipToData});
            develop_.run(piece, detail.passes, view.background,
                         instant == 0 ? frame.image : frame.following[instant - 1]);
            job.clock.finished("develop");
        }
    }

    void reflect(const Job& job, const FramePlan& seen) {
        mirror_.set({});
        const std::optional<Mirror> mirror = mirrorFor(seen);
        if (!mirror) return;
        PlanInput input = job.input;
        input.mirrored = true;
        const FramePlan plan = planFrame(input, mirror->camera, producers_);
        job.clock.finished("plan");
        ambience_.bindWind(input.view.wind, input.view);
        const Pass pass{plan.camera,
                        {0, 0},
                        plan.depthRangeMetres,
                        detailOf(input.view.quality).samplesAcross,
                        0,
                        mirror->floorMetres()};
        draw(job, plan, store(job, plan), {mirrored_, pass, 1, true});
        mirrored_.bindAsMirror();
        mirror_.set(describeMirror(*mirror, seen.camera));
    }

    BoundModels store(const Job& job, const FramePlan& plan) {
        // Held locally meanwhile: an exception half way drops slots that were assigned but not filled.
        std::unique_ptr<Storage> storage =
            storage_ ? std::move(storage_) : std::make_unique<Storage>(budgets_);
        storage->terrain.bind(plan);
        storage->plants.bind(plan.plants);
        storage->grass.bind(job.input.placement.scene(), plan.grass);
        BoundModels models = storage->models.bind(job.input.models, plan.plants, job.input.deadline);
        storage_ = std::move(storage);
        ambience_.bindLand(job.ambience, plan, models);
        lightCanopy_.run();
        job.clock.finished("load");
        return models;
    }

    void draw(const Job& job, const FramePlan& plan, const BoundModels& models, Exposure exposure) {
        const View& view = job.input.view;
        Pass& pass = exposure.pass;
        preparePlants_.run(plan.plants, pass);
        drawGrass_.prepare(plan.grass);
        job.clock.finished("prepare");
        drawShadows_.run(plan, view.sun.direction, models, job.pacer);
        job.clock.finished("shadows");
        for (; pass.index < exposure.passes; ++pass.index) {
            job.input.deadline.check();
            exposure.target.beginPass(pass);
            drawGrass_.run(plan.grass, job.pacer);
            job.clock.finished("grass");
            drawTerrain_.run(plan.terrainDraws, pass, job.pacer);
            job.clock.finished("terrain");
            drawPlants_.run(plan.plants.seen, models, exposure.target, job.pacer);
            job.clock.finished("plants");
            shade_.run(exposure.target, pass, plan,
                       {exposure.sky, view.weather.cloudCover > 0, job.ambience.fog.has_value()});
            job.clock.finished("shade");
        }
    }

    const gl::Context& context_;
    CacheBudgets budgets_;
    Producers producers_;
    std::unique_ptr<Storage> storage_;
    AmbienceStorage ambience_;
    GBuffer samples_;
    GBuffer mirrored_;
    gl::UniformBlock<gpu::MirrorBlock, gpu::kMirrorBlock> mirror_;
    PreparePlantsTask preparePlants_;
    LightCanopyTask lightCanopy_;
    DrawPlantsShadowTask drawShadows_;
    DrawGrassTask drawGrass_;
    DrawTerrainTask drawTerrain_;
    DrawPlantsTask drawPlants_;
    ShadeTask shade_;
    DevelopTask develop_;
};

Renderer::Renderer(const gl::Context& context, const CacheBudgets& budgets)
    : pipeline_(std::make_unique<Pipeline>(context, budgets)) {}

Renderer::~Renderer() = default;

Frame Renderer::render(const Scene& scene, const View& view, const Deadline& deadline) {
    return pipeline_->render(scene, view, deadline);
}

}  // namespace verdure
