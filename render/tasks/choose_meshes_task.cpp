#include "render/tasks/choose_meshes_task.hpp"

#include "render/gl/fence.hpp"

namespace verdure {
namespace {

/// A plant may have an entry for the camera and one for the sun. The CPU counted the plants that fit the
/// limit, and the device may round a few more into their size classes.
uint32_t mostEntriesOf(const MeshPlan& plan) {
    constexpr size_t kRoundingPlants = 1024;
    return 2 * (plan.limit + kRoundingPlants);
}

gpu::MeshChoiceBlock rulesOf(const World& world, const Round& round) {
    const MeshPlan& plan = world.plan->plants.meshes;
    const auto& pixels = plan.levelPixels;
    return {.cameraFromWorld = clipFromWorld(round),
            .sunFromWorld = plan.sunFromWorld,
            .finerLevelPixels = {pixels[0], pixels[1], pixels[2], pixels[3]},
            .casterPixels = plan.casterPixels,
            .lastLevelPixels = pixels[4],
            .sizeClasses = world.meshSizeClasses,
            .models = static_cast<uint32_t>(world.picture.models().size()),
            .mostEntries = mostEntriesOf(plan)};
}

MeshChoice batchesOf(std::span<const uint32_t> lengths, const ModelIndex& models) {
    const auto count = static_cast<uint32_t>(models.size());
    MeshChoice chosen{};
    uint32_t first = 0;
    for (const bool casts : {false, true}) {
        for (int level = 0; level < kMeshLevels; ++level) {
            for (uint32_t model = 0; model < count; ++model) {
                const uint32_t length = lengths[gpu::meshBatch(casts, level, model, count)];
                if (length == 0) continue;
                (casts ? chosen.casters : chosen.seen)
                    .push_back({models.idOf(model), level, {first, length}});
                first += length;
            }
        }
    }
    return chosen;
}

}  // namespace

size_t plantsSeenIn(const MeshChoice& choice) {
    return choice.seen.empty() ? 0 : choice.seen.back().run.first + choice.seen.back().run.count;
}

std::set<ModelId> modelsIn(const MeshChoice& choice) {
    std::set<ModelId> models;
    for (const std::vector<MeshBatch>* batches : {&choice.seen, &choice.casters}) {
        for (const MeshBatch& batch : *batches) models.insert(batch.model);
    }
    return models;
}

ChooseMeshesTask::ChooseMeshesTask(gl::Programs& programs)
    : choose_(programs.get({"cull/choose_meshes.comp"})), sort_(programs.get({"cull/sort_meshes.comp"})) {}

MeshChoice ChooseMeshesTask::run(const Inputs& in, const Deadline& deadline) {
    const PlantPlan& plan = in.world.plan->plants;
    const ModelIndex& models = in.world.picture.models();
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    marks_.store(std::vector(plan.pages.size(), uvec4(0)));
    if (plan.meshes.candidates.empty()) return {gl::records(gpu::kMeshMarkUnit, marks_)};

    const std::vector<uint32_t> tally = choose(in, deadline);
    if (tally.front() > mostEntriesOf(plan.meshes))
        throw DeviceError("the device chose more meshes than were planned");
    if (tally.front() > 0) sort(tally.front(), models.size());
    MeshChoice batches = batchesOf(std::span(tally).subspan(1), models);
    return {gl::records(gpu::kMeshMarkUnit, marks_) + gl::records(gpu::kChosenMeshUnit, sorted_, GL_R32UI),
            std::move(batches.seen), std::move(batches.casters)};
}

std::vector<uint32_t> ChooseMeshesTask::choose(const Inputs& in, const Deadline& deadline) {
    const MeshPlan& plan = in.world.plan->plants.meshes;
    const gpu::MeshChoiceBlock rules = rulesOf(in.world, in.round);
    std::vector<uint32_t> tally(1 + 2 * gpu::kMeshLevels * rules.models);
    tally_.store(tally);
    entries_.reserve(rules.mostEntries * sizeof(uvec2));
    candidates_.store(plan.candidates);
    choose_.use(in.world + camera_.holding(cameraBlockOf(in.round)) + rules_.holding(rules) +
                gl::records(gpu::kSpanUnit, candidates_) + gl::storage(gpu::kTallyBuffer, tally_) +
                gl::storage(gpu::kListBuffer, entries_));
    glDispatchCompute(static_cast<GLuint>(plan.candidates.size()), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_TEXTURE_FETCH_BARRIER_BIT);
    gl::Fence done;
    done.set();
    done.await(deadline);
    tally_.read(std::as_writable_bytes(std::span(tally)));
    return tally;
}

void ChooseMeshesTask::sort(uint32_t entries, uint32_t models) {
    sorted_.reserve(entries * sizeof(uint32_t));
    sort_.use(sorting_.holding({entries, models}) + gl::records(gpu::kSpanUnit, entries_, GL_RG32UI) +
              gl::storage(gpu::kListBuffer, sorted_) + gl::storage(gpu::kTallyBuffer, marks_));
    gl::dispatchOver({entries, 1}, {gpu::kMeshesPerDraw, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

}  // namespace verdure
