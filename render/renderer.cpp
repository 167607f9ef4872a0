#include "render/renderer.hpp"

#include "render/gl/stage_clock.hpp"
#include "render/storage/ambience_storage.hpp"
#include "render/storage/plant_storage.hpp"
#include "render/storage/terrain_storage.hpp"
#include "render/tasks/develop_task.hpp"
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
        : terrain(budgets.terrainBytes / 2),
          plants(budgets.plantBytes / 3),
          models(budgets.modelBytes, BakeCache(BakeCache::defaultFolder())) {}

    TerrainStorage terrain;
    PlantStorage plants;
    ModelStorage models;
};

}  // namespace

class Renderer::Pipeline {
public:
    Pipeline(const gl::Context& context, const CacheBudgets& budgets)
        : context_(context),
          budgets_(budgets),
          producers_{TerrainProducer(budgets.terrainBytes), PlantProducer(budgets.plantBytes)} {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GREATER);
    }

    Frame render(const Scene& scene, const View& view, const Deadline& deadline) {
        Frame frame{.image = Image(view.camera.sizePixels)};
        gl::StageClock clock(frame.stageMilliseconds);
        const Placement placement(scene, view.seed);
        const ModelIndex models(scene, view.season);
        const Ambience ambience = ambienceOf(placement, view, models);
        ambience_.bind(ambience);
        clock.finished("sky");

        const PlanInput input{placement, view, models, deadline};
        for (const Piece& piece : piecesOf(view.camera.sizePixels)) {
            const FramePlan plan = planFrame(input, piece.windowOf(view.camera), producers_);
            for (const auto& [name, count] : plan.counters) frame.counters[name] += count;
            clock.finished("plan");
            const BoundModels bound = store(plan, input);
            ambience_.bindLand(ambience, plan, bound);
            clock.finished("load");
            frame.counters["triangles"] += draw(plan, bound, input, piece, clock);
            develop_.run(piece, detailOf(view.quality).passes, view.background, frame.image);
            clock.finished("develop");
        }
        context_.checkErrors();
        return frame;
    }

private:
    BoundModels store(const FramePlan& plan, const PlanInput& input) {
        // Held locally meanwhile: an exception half way drops slots that were assigned but not filled.
        std::unique_ptr<Storage> storage =
            storage_ ? std::move(storage_) : std::make_unique<Storage>(budgets_);
        storage->terrain.bind(plan);
        storage->plants.bind(plan.plants);
        BoundModels bound = storage->models.bind(input.models, plan.plants, input.deadline);
        storage_ = std::move(storage);
        return bound;
    }

    /// Returns the number of triangles.
    size_t draw(const FramePlan& plan, const BoundModels& models, const PlanInput& input, const Piece& piece,
                gl::StageClock& clock) {
        const Detail detail = detailOf(input.view.quality);
        Pass pass{plan.camera, piece.originPixels, plan.depthRangeMetres, detail.samplesAcross, 0};
        gl::Pacer pacer(input.deadline);
        preparePlants_.run(plan.plants, pass);
        lightCanopy_.run();
        clock.finished("prepare");
        drawShadows_.run(plan, input.view.sun.direction, models, pacer);
        clock.finished("shadows");
        for (; pass.index < detail.passes; ++pass.index) {
            input.deadline.check();
            samples_.beginPass(pass);
            drawTerrain_.run(plan.terrainDraws, pacer);
            clock.finished("terrain");
            drawPlants_.run(plan.plants.seen, models, samples_, pacer);
            clock.finished("plants");
            shade_.run(samples_, pass, plan, input.view);
            clock.finished("shade");
        }
        return pacer.triangles();
    }

    const gl::Context& context_;
    CacheBudgets budgets_;
    Producers producers_;
    std::unique_ptr<Storage> storage_;
    AmbienceStorage ambience_;
    GBuffer samples_;
    PreparePlantsTask preparePlants_;
    LightCanopyTask lightCanopy_;
    DrawPlantsShadowTask drawShadows_;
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
