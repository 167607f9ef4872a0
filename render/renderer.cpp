// The frame: which pass follows which, and what each is handed.
#include "render/renderer.hpp"

#include <deque>

#include "render/core/parallel.hpp"
#include "render/frame/labeller.hpp"
#include "render/frame/metering.hpp"
#include "render/frame/stitch.hpp"
#include "render/gl/stage_clock.hpp"
#include "render/renderer_parts.hpp"

namespace verdure {
namespace {

/// A plan on the device, with the meshes that it draws.
struct Stage {
    World world;
    Round firstRound;
    MeshChoice choice;
    StoredMeshes meshes;
};

std::vector<Frame> blankFacesOf(const PreparedPicture& picture) {
    std::vector<Frame> faces;
    for (size_t face = 0; face < picture.faces().size(); ++face) faces.push_back(picture.blankFrame(face));
    return faces;
}

/// The drawing of one picture.
class Drawing {
public:
    Drawing(Passes& passes, const PreparedPicture& picture, const Deadline& deadline)
        : passes_(passes),
          view_(picture.view()),
          deadline_(deadline),
          faces_(blankFacesOf(picture)),
          frame_(faces_.front()),
          clock_(frame_.stageMilliseconds, passes.policy.submission),
          pacer_(deadline, passes.policy.submission),
          setting_(passes.storage.store(picture, deadline)),
          canopy_(passes.lightCanopy.run({.setting = setting_})) {
        for (const View& face : picture.faces())
            labellers_.emplace_back(picture.scene(), face, picture.section());
        clock_.finished("load");
    }

    void meter(const std::vector<DecidedPlan>& plans) {
        std::vector<vec4> sums;
        for (const DecidedPlan& plan : plans) {
            Stage stage = store(plan, ivec2(0));
            stage.firstRound.samplesAcross = stage.firstRound.filterAcross = kMeterSamplesAcross;
            drawRounds(stage, passes_.metered, 1, passes_.mirror.none());
            std::ranges::copy(passes_.metered.readSums().values(), std::back_inserter(sums));
        }
        frame_.meteredStops = meteredStops(sums, setting_.picture.ambience().light.exposure, view_);
    }

    void drawPiece(const PreparedPiece& prepared) {
        clock_.planned("plan");
        const MirrorPicture mirror = reflect(prepared);
        const Stage stage = store(prepared.seen, prepared.piece.originPixels);
        if (view_.isShaded()) paint(stage, prepared.piece, mirror);
        if (view_.isLabelled()) label(stage, prepared.piece);
        count(stage);
    }

    Frame finish() && {
        passes_.develop.complete(deadline_);
        clock_.planned("develop");
        clock_.close();
        for (size_t face = 0; face < faces_.size(); ++face)
            faces_[face].labels = std::move(labellers_[face]).labels();
        frame_.counters["triangles"] = pacer_.triangles();
        return stitch(view_, std::move(faces_), deadline_);
    }

private:
    /// Draws and shades every round of one piece.
    Radiance drawRounds(const Stage& stage, GBuffer& target, int rounds, const MirrorPicture& mirror) {
        const World& world = stage.world;
        const auto [plants, clumps] = prepare(stage);
        ShadowMaps shadows;
        Radiance radiance;
        for (Round round = stage.firstRound; round.index < rounds; ++round.index) {
            const Samples samples = rasterise(world, plants, clumps, target, round);
            if (round.index == 0)
                shadows =
                    passes_.drawShadows.run({.world = world, .plants = plants, .receivers = samples}, pacer_);
            clock_.finished("shadows");
            const LitPixels lit =
                passes_.shade.run({world, plants, clumps, samples, shadows, canopy_, mirror});
            clock_.finished("shade");
            radiance = passes_.addAir.run({world, samples, lit, shadows, target.sums()});
            clock_.finished("air");
        }
        return radiance;
    }

    std::pair<Plants, Clumps> prepare(const Stage& stage) {
        std::pair prepared(
            passes_.preparePlants.run({stage.world, stage.firstRound, stage.choice, stage.meshes}),
            passes_.prepareClumps.run({stage.world, stage.firstRound}));
        clock_.finished("prepare");
        return prepared;
    }

    Samples rasterise(const World& world, const Plants& plants, const Clumps& clumps, GBuffer& target,
                      const Round& round) {
        deadline_.check();
        const Viewpoint viewpoint = target.begin(round);
        passes_.drawGrass.run({world, clumps, viewpoint}, pacer_);
        clock_.finished("grass");
        passes_.drawTerrain.run({world, viewpoint, round.isReflection()}, pacer_);
        clock_.finished("terrain");
        passes_.drawPlants.run({world, plants, viewpoint, target}, pacer_);
        clock_.finished("plants");
        return target.finish();
    }

    MirrorPicture reflect(const PreparedPiece& prepared) {
        passes_.storage.setWind(setting_, view_.wind);
        if (!prepared.reflection) return passes_.mirror.none();
        const auto& [mirror, seen] = *prepared.reflection;
        Stage stage = store(seen, mirror.originPixels);
        stage.firstRound.floorMetres = mirror.floorMetres();
        drawRounds(stage, passes_.spare, 1, passes_.mirror.none());
        return passes_.mirror.of(passes_.spare, describeMirror(mirror, prepared.seen.plan->camera));
    }

    /// An animation's frames share the plan, all that is stored, and what the water reflects.
    void paint(const Stage& stage, const Piece& piece, const MirrorPicture& mirror) {
        const int rounds = detailOf(view_.quality).rounds;
        Frame& face = faces_[piece.face];
        for (size_t instant = 0; instant <= face.following.size(); ++instant) {
            passes_.storage.setWind(setting_, view_.windAt(instant));
            const Radiance radiance = drawRounds(stage, passes_.samples, rounds, mirror);
            const DevelopTask::Inputs sums{setting_, radiance, rounds, frame_.meteredStops, piece};
            if (view_.hasImage())
                passes_.develop.run(sums, instant == 0 ? face.image : face.following[instant - 1], deadline_);
            if (view_.layers.contains(Layer::Radiance)) passes_.develop.run(sums, face.radiance, deadline_);
            clock_.finished("develop");
        }
    }

    /// Makes the same draws once more, with one sample at each pixel's centre.
    void label(const Stage& stage, const Piece& piece) {
        Round round = stage.firstRound;
        round.samplesAcross = 1;
        const auto [plants, clumps] = prepare(stage);
        const Samples samples = rasterise(stage.world, plants, clumps, passes_.spare, round);
        labellers_[piece.face].add(piece, stage.world.plan->plants,
                                   passes_.label.run({stage.world, plants, clumps, samples, piece}));
        clock_.finished("label");
    }

    Stage store(const DecidedPlan& decided, ivec2 originPixels) {
        const FramePlan& plan = *decided.plan;
        Stage stage{
            passes_.storage.store(setting_, decided),
            {plan.camera, originPixels, plan.depthRangeMetres, detailOf(view_.quality).samplesAcross}};
        clock_.finished("load");
        stage.choice = passes_.chooseMeshes.run({stage.world, stage.firstRound}, deadline_);
        clock_.finished("prepare");
        stage.meshes = passes_.storage.storeMeshes(setting_, modelsIn(stage.choice), deadline_);
        clock_.finished("load");
        return stage;
    }

    void count(const Stage& stage) {
        for (const auto& [name, number] : stage.world.plan->counters) frame_.counters[name] += number;
        frame_.counters["plants_as_meshes"] += plantsSeenIn(stage.choice);
        frame_.counters["grass_clumps_as_blades"] += stage.world.clumpsAsBlades;
    }

    Passes& passes_;
    const View& view_;
    const Deadline& deadline_;
    std::vector<Frame> faces_;
    Frame& frame_;  ///< The first face, which keeps the counters, times and exposure of them all.
    gl::StageClock clock_;
    gl::Pacer pacer_;
    std::deque<Labeller> labellers_;  ///< One for each face.
    FrameSetting setting_;
    CanopyTables canopy_;
};

}  // namespace

Frame Renderer::Parts::drawPieces(const PreparedPicture& picture, const Deadline& deadline) {
    Drawing drawing(*passes, picture, deadline);
    drawing.meter(picture.meterPlans(deadline));
    makeAhead(
        picture.pieceCount(), [&](size_t index) { return picture.piece(index, deadline); },
        [&](size_t /*index*/, const PreparedPiece& piece) { drawing.drawPiece(piece); });
    Frame frame = std::move(drawing).finish();
    picture.section().paint(frame);
    return frame;
}

}  // namespace verdure
