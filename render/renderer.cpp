#include "render/renderer.hpp"

#include "render/frame/labeller.hpp"
#include "render/frame/mirror.hpp"
#include "render/gl/stage_clock.hpp"
#include "render/storage/ambience_storage.hpp"
#include "render/storage/grass_storage.hpp"
#include "render/storage/plant_storage.hpp"
#include "render/storage/terrain_storage.hpp"
#include "render/tasks/choose_meshes_task.hpp"
#include "render/tasks/develop_task.hpp"
#include "render/tasks/draw_grass_task.hpp"
#include "render/tasks/draw_plants_shadow_task.hpp"
#include "render/tasks/draw_plants_task.hpp"
#include "render/tasks/draw_terrain_task.hpp"
#include "render/tasks/label_task.hpp"
#include "render/tasks/light_canopy_task.hpp"
#include "render/tasks/prepare_plants_task.hpp"
#include "render/tasks/shade_task.hpp"

namespace verdure {
namespace {

struct Storage {
    explicit Storage(const CacheBudgets& budgets)
        : terrain(budgets.terrainBytes / 4),
          plants(budgets.plantBytes / 3),
          models(budgets.modelBytes, BakeCache()) {}

    TerrainStorage terrain;
    PlantStorage plants;
    ModelStorage models;
    GrassStorage grass;
};

/// What all the pieces and instants of one picture share.
struct Job {
    const PlanInput& input;
    const ModelIndex& models;
    const Ambience& ambience;
    gl::StageClock& clock;
    gl::Pacer& pacer;
    Labeller& labeller;
    std::optional<DevelopTask::Delivery>& inTransit;
    bool isRehearsal = false;

    ModelStorage::Missing missingModels() const {
        return isRehearsal ? ModelStorage::Missing::StandIn : ModelStorage::Missing::Load;
    }
};

/// A plan whose tiles and models are bound.
struct Stored {
    const FramePlan& plan;
    Meshes meshes;
};

/// The passes that one G-buffer sums.
struct Exposure {
    GBuffer& target;
    Pass pass;  ///< The first.
    int passes;
    bool sky;
};

Pass firstPass(const View& view, const FramePlan& plan, ivec2 originPixels) {
    return {plan.camera, originPixels, plan.depthRangeMetres, detailOf(view.quality).samplesAcross};
}

bool showsSky(const View& view) {
    return view.background.kind == Background::Kind::Sky && !view.clipToData;
}

Wind windAtInstant(const View& view, size_t instant) {
    Wind wind = view.wind;
    if (instant > 0) wind.timeSeconds += static_cast<double>(instant) / view.animation->framesPerSecond;
    return wind;
}

}  // namespace

class Renderer::Pipeline {
public:
    Pipeline(const gl::Context& context, const CacheBudgets& budgets, gl::Submission submission)
        : context_(context),
          submission_(submission),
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
        Frame frame{.image = Image(view.isShaded() ? view.camera.sizePixels : ivec2(0))};
        Labeller labeller(scene, view);
        if (view.animation) frame.following.assign(view.animation->frames - 1, frame.image);
        gl::StageClock clock(frame.stageMilliseconds, submission_);
        gl::Pacer pacer(deadline, submission_);
        const Placement placement(scene, view.seed);
        const ModelIndex models(scene, seasonOfPlants(scene, view));
        const Ambience ambience = ambienceOf(placement, view, models);
        ambience_.bind(ambience);
        lightCanopy_.beginPicture();
        clock.planned("sky");

        const PlanInput input{placement, view, deadline};
        std::optional<DevelopTask::Delivery> inTransit;
        for (const Piece& piece : piecesOf(view.camera.sizePixels))
            renderPiece({input, models, ambience, clock, pacer, labeller, inTransit}, piece, frame);
        develop_.complete(inTransit, deadline);
        clock.planned("develop");
        clock.close();
        frame.labels = std::move(labeller).labels();
        frame.counters["triangles"] = pacer.triangles();
        context_.checkErrors();
        return frame;
    }

private:
    void renderPiece(const Job& job, const Piece& piece, Frame& frame) {
        const View& view = job.input.view;
        const FramePlan& plan = lastPlan_ = planFrame(job.input, piece.windowOf(view.camera), producers_);
        for (const auto& [name, count] : plan.counters) frame.counters[name] += count;
        job.clock.planned("plan");
        if (view.isShaded() && !storage_) bakeFirstModels(job, piece, plan);
        if (view.isShaded()) reflect(job, plan);
        const Stored stored = store(job, plan);
        frame.counters["plants_as_meshes"] += stored.meshes.chosen.plantsSeen();
        if (view.isShaded()) paint(job, piece, stored, frame);
        if (view.isLabelled()) label(job, piece, stored);
    }

    /// A driver compiles on one core, and llvmpipe only once it draws. So while the other cores make a first
    /// picture's bakes, it is drawn with stand-ins and thrown away.
    void bakeFirstModels(const Job& job, const Piece& piece, const FramePlan& plan) {
        const auto storage = storage_ = std::make_shared<Storage>(budgets_);  // Outlives a failed rehearsal.
        storage->models.bakeToDisk(job.models, plan.plants, job.input.deadline,
                                   [&] { rehearse(job, piece, plan); });
        job.clock.finished("load");
    }

    void rehearse(const Job& real, const Piece& piece, const FramePlan& plan) {
        const View& view = real.input.view;
        std::map<std::string, double> untimed;
        gl::StageClock clock(untimed, submission_);
        gl::Pacer pacer(real.input.deadline, submission_);
        const Job job{real.input, real.models,   real.ambience,  clock,
                      pacer,      real.labeller, real.inTransit, true};
        reflect(job, plan);
        ambience_.bindWind(view.wind, view);
        expose(job, store(job, plan),
               {samples_, firstPass(view, plan, piece.originPixels), 1, showsSky(view)});
        std::optional<DevelopTask::Delivery> undelivered;
        develop_.run({piece, nullptr}, 1, view.background, undelivered, real.input.deadline);
        lightCanopy_.beginPicture();
    }

    /// An animation's frames share the plan, all that is stored, and what water reflects.
    void paint(const Job& job, const Piece& piece, const Stored& stored, Frame& frame) {
        const View& view = job.input.view;
        const int passes = detailOf(view.quality).passes;
        for (size_t instant = 0; instant <= frame.following.size(); ++instant) {
            ambience_.bindWind(windAtInstant(view, instant), view);
            expose(job, stored,
                   {samples_, firstPass(view, stored.plan, piece.originPixels), passes, showsSky(view)});
            develop_.run({piece, instant == 0 ? &frame.image : &frame.following[instant - 1]}, passes,
                         view.background, job.inTransit, job.input.deadline);
            job.clock.finished("develop");
        }
    }

    /// The same draws once more, with one sample at each pixel's centre.
    void label(const Job& job, const Piece& piece, const Stored& stored) {
        const View& view = job.input.view;
        Pass pass = firstPass(view, stored.plan, piece.originPixels);
        pass.samplesAcross = 1;
        if (!view.isShaded()) {
            ambience_.bindWind(view.wind, view);
            prepare(job, stored.plan, pass);
        }
        rasterise(job, stored, spare_, pass);
        job.labeller.add(piece, stored.plan.plants, label_.run(spare_, piece));
        job.clock.finished("label");
    }

    void reflect(const Job& job, const FramePlan& seen) {
        mirror_.set({});
        const std::optional<Mirror> mirror = mirrorFor(seen);
        if (!mirror || job.input.view.isAloft()) return;
        PlanInput input = job.input;
        input.mirrored = true;
        const FramePlan plan = planFrame(input, mirror->camera, producers_);
        job.clock.planned("plan");
        // The picture needs more models than its reflection, and storage that grows loses what it held.
        withStorage([&](Storage& storage) {
            storage.models.preload(job.models, seen.plants, job.missingModels(), input.deadline);
        });
        ambience_.bindWind(input.view.wind, input.view);
        Pass pass = firstPass(input.view, plan, {0, 0});
        pass.floorMetres = mirror->floorMetres();
        expose(job, store(job, plan), {spare_, pass, 1, true});
        spare_.bindAsMirror();
        mirror_.set(describeMirror(*mirror, seen.camera));
    }

    /// An exception half way drops the storage, whose slots may be assigned but not filled.
    void withStorage(const std::function<void(Storage&)>& fill) {
        std::shared_ptr<Storage> storage =
            storage_ ? std::move(storage_) : std::make_shared<Storage>(budgets_);
        fill(*storage);
        storage_ = std::move(storage);
    }

    Stored store(const Job& job, const FramePlan& plan) {
        BoundShapes shapes;
        withStorage([&](Storage& storage) {
            storage.terrain.bind(plan);
            storage.plants.bind(plan.plants);
            storage.grass.bind(job.input.placement.scene(), plan.grass);
            shapes =
                storage.models.bindViews(job.models, plan.plants, job.missingModels(), job.input.deadline);
        });
        ambience_.bindLand(job.ambience, plan, shapes);
        lightCanopy_.run();
        job.clock.finished("load");
        return {plan, meshesOf(job, plan)};
    }

    Meshes meshesOf(const Job& job, const FramePlan& plan) {
        Meshes meshes{chooseMeshes_.run(job.isRehearsal ? MeshPlan{} : plan.plants.meshes,
                                        plan.plants.pages.size(), firstPass(job.input.view, plan, {0, 0}),
                                        job.models)};
        job.clock.finished("prepare");
        withStorage([&](Storage& storage) {
            meshes.bound = storage.models.bindMeshes(job.models.scene(), meshes.chosen.models());
        });
        job.clock.finished("load");
        return meshes;
    }

    void expose(const Job& job, const Stored& stored, Exposure exposure) {
        const View& view = job.input.view;
        Pass& pass = exposure.pass;
        prepare(job, stored.plan, pass);
        for (; pass.index < exposure.passes; ++pass.index) {
            rasterise(job, stored, exposure.target, pass);
            if (pass.index == 0) drawShadows_.run(stored.plan, view.sun.direction, stored.meshes, job.pacer);
            job.clock.finished("shadows");
            shade_.run(exposure.target, pass, stored.plan,
                       {exposure.sky, !stored.meshes.chosen.seen.empty(), view.weather.cloudCover > 0,
                        job.ambience.fog.has_value(),
                        job.input.placement.scene().planet || view.surface->curvature() > 0, view.isAloft()});
            job.clock.finished("shade");
        }
    }

    void prepare(const Job& job, const FramePlan& plan, const Pass& pass) {
        preparePlants_.run(plan.plants, pass);
        drawGrass_.prepare(plan.grass);
        job.clock.finished("prepare");
    }

    void rasterise(const Job& job, const Stored& stored, GBuffer& target, const Pass& pass) {
        job.input.deadline.check();
        target.beginPass(pass);
        drawGrass_.run(stored.plan.grass, job.pacer);
        job.clock.finished("grass");
        drawTerrain_.run(stored.plan.terrainDraws, pass, job.pacer);
        job.clock.finished("terrain");
        drawPlants_.run(stored.plan.plants.seen, stored.meshes, target, job.pacer);
        job.clock.finished("plants");
    }

    const gl::Context& context_;
    gl::Submission submission_;
    CacheBudgets budgets_;
    Producers producers_;
    FramePlan lastPlan_;  ///< Holds its tiles for the next, which may need more than the caches keep.
    std::shared_ptr<Storage> storage_;
    AmbienceStorage ambience_;
    GBuffer samples_;
    GBuffer spare_;  ///< For a reflection before the picture, and for labels after it.
    gl::UniformBlock<gpu::MirrorBlock, gpu::kMirrorBlock> mirror_;
    ChooseMeshesTask chooseMeshes_;
    PreparePlantsTask preparePlants_;
    LightCanopyTask lightCanopy_;
    CardDrawer cards_;
    DrawPlantsShadowTask drawShadows_{cards_};
    DrawGrassTask drawGrass_;
    DrawTerrainTask drawTerrain_;
    DrawPlantsTask drawPlants_{cards_};
    ShadeTask shade_;
    DevelopTask develop_;
    LabelTask label_;
};

Renderer::Renderer(const gl::Context& context, const CacheBudgets& budgets,
                   std::optional<gl::Submission> submission)
    : pipeline_(std::make_unique<Pipeline>(
          context, budgets,
          submission.value_or(context.device().software ? gl::Submission::Stepwise
                                                        : gl::Submission::Streamed))) {}

Renderer::~Renderer() = default;

Frame Renderer::render(const Scene& scene, const View& view, const Deadline& deadline) {
    return pipeline_->render(scene, view, deadline);
}

}  // namespace verdure
