#include "render/renderer.hpp"

#include "render/frame/labeller.hpp"
#include "render/frame/mirror.hpp"
#include "render/storage/ambience_storage.hpp"
#include "render/storage/frame_storage.hpp"
#include "render/tasks/choose_meshes_task.hpp"
#include "render/tasks/develop_task.hpp"
#include "render/tasks/label_task.hpp"
#include "render/tasks/light_canopy_task.hpp"
#include "render/tasks/passes.hpp"

namespace verdure {
namespace {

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

    ModelRequest modelsOf(const FramePlan& plan) const {
        return {models, plan.plants, input.deadline, isRehearsal};
    }
};

Pass firstPass(const View& view, const FramePlan& plan, ivec2 originPixels) {
    return {plan.camera, originPixels, plan.depthRangeMetres, detailOf(view.quality).samplesAcross};
}

/// Of one pass.
Exposure exposureOf(const Job& job, GBuffer& target, const Pass& pass) {
    const View& view = job.input.view;
    return {
        target,
        pass,
        1,
        view.sun.direction,
        {.sky = pass.isReflection() || (view.background.kind == Background::Kind::Sky && !view.clipToData),
         .clouds = view.weather.cloudCover > 0,
         .fog = job.ambience.fog.has_value(),
         .globe = view.hasClimateZones() || view.surface->curvature() > 0,
         .aloft = view.isAloft(),
         .onlyCompiles = job.isRehearsal}};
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
          storage_({budgets.terrainBytes / 4, budgets.plantBytes / 3, budgets.modelBytes}) {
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
        const ModelIndex models(scene, seasonOfPlants(view));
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
        const FramePlan& plan = lastPlan_ = planFrame(job.input, piece.windowOf(view.camera));
        for (const auto& [name, count] : plan.counters) frame.counters[name] += count;
        job.clock.planned("plan");
        if (view.isShaded() && storage_.isEmpty() &&
            storage_.bakeToDisk(job.modelsOf(plan), [&] { rehearse(job, piece, plan); }))
            job.clock.planned("bake");
        if (view.isShaded()) reflect(job, plan);
        const Drawing drawing = store(job, plan);
        frame.counters["plants_as_meshes"] += drawing.meshes.chosen.plantsSeen();
        if (view.isShaded()) paint(job, piece, drawing, frame);
        if (view.isLabelled()) label(job, piece, drawing);
    }

    /// A driver compiles on one core, and llvmpipe only once it draws. So while the other cores make a first
    /// picture's bakes, it is drawn with stand-ins and thrown away.
    void rehearse(const Job& real, const Piece& piece, const FramePlan& plan) {
        const View& view = real.input.view;
        std::map<std::string, double> untimed;
        gl::StageClock clock(untimed, submission_);
        gl::Pacer pacer(real.input.deadline, submission_);
        std::optional<DevelopTask::Delivery> undelivered;
        const Job job{real.input, real.models, real.ambience, clock, pacer, real.labeller, undelivered, true};
        reflect(job, plan);
        ambience_.bindWind(view.wind, view);
        passes_.expose(store(job, plan),
                       exposureOf(job, samples_, firstPass(view, plan, piece.originPixels)));
        develop_.run({piece, nullptr}, 1, view.background, undelivered, real.input.deadline);
        lightCanopy_.beginPicture();
    }

    /// An animation's frames share the plan, all that is stored, and what water reflects.
    void paint(const Job& job, const Piece& piece, const Drawing& drawing, Frame& frame) {
        const View& view = job.input.view;
        Exposure exposure = exposureOf(job, samples_, firstPass(view, drawing.plan, piece.originPixels));
        exposure.passes = detailOf(view.quality).passes;
        for (size_t instant = 0; instant <= frame.following.size(); ++instant) {
            ambience_.bindWind(windAtInstant(view, instant), view);
            passes_.expose(drawing, exposure);
            develop_.run({piece, instant == 0 ? &frame.image : &frame.following[instant - 1]},
                         exposure.passes, view.background, job.inTransit, job.input.deadline);
            job.clock.finished("develop");
        }
    }

    /// The same draws once more, with one sample at each pixel's centre.
    void label(const Job& job, const Piece& piece, const Drawing& drawing) {
        const View& view = job.input.view;
        Pass pass = firstPass(view, drawing.plan, piece.originPixels);
        pass.samplesAcross = 1;
        if (!view.isShaded()) {
            ambience_.bindWind(view.wind, view);
            passes_.prepare(drawing, pass);
        }
        passes_.rasterise(drawing, spare_, pass);
        job.labeller.add(piece, drawing.plan.plants, label_.run(spare_, piece));
        job.clock.finished("label");
    }

    void reflect(const Job& job, const FramePlan& seen) {
        mirror_.set({});
        const std::optional<Mirror> mirror = mirrorFor(seen);
        if (!mirror || job.input.view.isAloft()) return;
        PlanInput input = job.input;
        input.mirrored = true;
        const FramePlan plan = planFrame(input, mirror->camera);
        job.clock.planned("plan");
        // The picture needs more models than its reflection, and storage that grows loses what it held.
        storage_.preload(job.modelsOf(seen));
        ambience_.bindWind(input.view.wind, input.view);
        Pass pass = firstPass(input.view, plan, {0, 0});
        pass.floorMetres = mirror->floorMetres();
        passes_.expose(store(job, plan), exposureOf(job, spare_, pass));
        spare_.bindAsMirror();
        mirror_.set(describeMirror(*mirror, seen.camera));
    }

    Drawing store(const Job& job, const FramePlan& plan) {
        ambience_.bindLand(job.ambience, plan, storage_.bind(plan, job.modelsOf(plan)));
        lightCanopy_.run();
        job.clock.finished("load");
        Meshes meshes{chooseMeshes_.run(job.isRehearsal ? MeshPlan{} : plan.plants.meshes,
                                        plan.plants.pages.size(), firstPass(job.input.view, plan, {0, 0}),
                                        job.models, job.input.deadline)};
        job.clock.finished("prepare");
        meshes.bound = storage_.bindMeshes(job.models.scene(), meshes.chosen.models());
        job.clock.finished("load");
        return {plan, std::move(meshes), job.pacer, job.clock, job.input.deadline};
    }

    const gl::Context& context_;
    gl::Submission submission_;
    FramePlan lastPlan_;  ///< Holds its tiles for the next, which may need more than the caches keep.
    FrameStorage storage_;
    AmbienceStorage ambience_;
    GBuffer samples_;
    GBuffer spare_;  ///< For a reflection before the picture, and for labels after it.
    gl::UniformBlock<gpu::MirrorBlock, gpu::kMirrorBlock> mirror_;
    ChooseMeshesTask chooseMeshes_;
    LightCanopyTask lightCanopy_;
    Passes passes_;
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
