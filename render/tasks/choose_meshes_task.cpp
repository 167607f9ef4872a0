#include "render/tasks/choose_meshes_task.hpp"

#include <algorithm>
#include <numeric>

namespace verdure {
namespace {

gpu::MeshChoiceBlock rulesOf(const MeshPlan& plan, const Pass& pass, const ModelIndex& models) {
    const auto& pixels = plan.levelPixels;
    return {.cameraFromWorld = clipFromWorld(pass),
            .sunFromWorld = plan.sunFromWorld,
            .finerLevelPixels = {pixels[0], pixels[1], pixels[2], pixels[3]},
            .lastLevelPixels = pixels[4],
            .lastCasterLevel = static_cast<uint32_t>(plan.lastCasterLevel),
            .sizeClasses = gpu::kSizeClasses,
            .models = static_cast<uint32_t>(models.size())};
}

ChosenMeshes batchesOf(std::span<const uint32_t> lengths, const ModelIndex& models) {
    const auto count = static_cast<uint32_t>(models.size());
    ChosenMeshes chosen;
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

size_t ChosenMeshes::plantsSeen() const {
    return seen.empty() ? 0 : seen.back().run.first + seen.back().run.count;
}

std::set<ModelId> ChosenMeshes::models() const {
    std::set<ModelId> models;
    for (const std::vector<MeshBatch>* batches : {&seen, &casters}) {
        for (const MeshBatch& batch : *batches) models.insert(batch.model);
    }
    return models;
}

/// See choose_meshes.comp.
struct ChooseMeshesTask::Tally {
    std::vector<uint32_t> words;

    uint32_t entries() const { return words.front(); }
    std::span<const uint32_t> plantsBySize() const { return std::span(words).subspan(1, gpu::kSizeClasses); }
    std::span<const uint32_t> entriesByBatch() const {
        return std::span(words).subspan(1 + gpu::kSizeClasses);
    }

    uint32_t sizeClassesThatFit() const {
        std::vector<uint32_t> sums(gpu::kSizeClasses);
        std::partial_sum(plantsBySize().begin(), plantsBySize().end(), sums.begin());
        return static_cast<uint32_t>(std::upper_bound(sums.begin(), sums.end(), gpu::kMaxMeshes) -
                                     sums.begin());
    }
};

ChosenMeshes ChooseMeshesTask::run(const MeshPlan& plan, size_t pages, const Pass& pass,
                                   const ModelIndex& models, const Deadline& deadline) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    marks_.store(std::vector(pages, uvec4(0)), gpu::kMeshMarkUnit);
    if (plan.candidates.empty()) return {};

    camera_.set(cameraBlockOf(pass));
    gpu::MeshChoiceBlock rules = rulesOf(plan, pass, models);
    Tally tally = choose(plan, rules, deadline);
    rules.sizeClasses = tally.sizeClassesThatFit();
    if (rules.sizeClasses < gpu::kSizeClasses) tally = choose(plan, rules, deadline);
    if (tally.entries() > 0) sort(tally.entries());
    return batchesOf(tally.entriesByBatch(), models);
}

ChooseMeshesTask::Tally ChooseMeshesTask::choose(const MeshPlan& plan, const gpu::MeshChoiceBlock& rules,
                                                 const Deadline& deadline) {
    Tally tally{std::vector<uint32_t>(1 + gpu::kSizeClasses + 2 * gpu::kMeshLevels * rules.models)};
    const std::span bytes = std::as_writable_bytes(std::span(tally.words));
    tally_.reserve(bytes.size());
    tally_.write(0, bytes);
    tally_.bindAsStorage(gpu::kTallyBuffer);
    entries_.bindAsStorage(gpu::kListBuffer);
    candidates_.store(plan.candidates, gpu::kSpanUnit);
    rules_.set(rules);

    choose_.use();
    glDispatchCompute(static_cast<GLuint>(plan.candidates.size()), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_TEXTURE_FETCH_BARRIER_BIT);
    gl::Fence done;
    done.set();
    done.await(deadline);
    tally_.read(bytes);
    return tally;
}

void ChooseMeshesTask::sort(uint32_t entries) {
    entries_.bindAsRecords(gpu::kSpanUnit, GL_RG32UI);
    sorted_.bindAsStorage(gpu::kListBuffer);
    marks_.bindAsStorage(gpu::kTallyBuffer);
    sort_.use();
    glUniform1i(gpu::kCountLocation, static_cast<GLint>(entries));
    gl::dispatchOver({entries, 1}, {gpu::kMeshesPerDraw, 1});
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    sorted_.bindAsRecords(gpu::kChosenMeshUnit, GL_R32UI);
}

}  // namespace verdure
