#include "server/cli/batch_subject.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "server/cli/named_inputs.hpp"

namespace verdure::cli {
namespace {

constexpr const char* kDataSource = "the data flags";

/// The scene that `init` would write.
std::string draftOf(const DataFlags& data) {
    const SceneDraft draft = draftScene(data, kDataSource);
    for (const std::string& assumption : draft.assumptions) fmt::print(stderr, "Assumed: {}\n", assumption);
    return draft.text;
}

Subject subjectOfData(const DataFlags& data, const std::string& draft,
                      const std::optional<ForestVariation>& forest) {
    const std::string stem = std::filesystem::path(data.firstFile()).stem();
    return subjectOf(
        openScene(stem.empty() ? "scene" : stem, varied(parseSceneFile(draft, kDataSource, {}), forest)));
}

}  // namespace

BatchSubject::BatchSubject(const RenderOptions& options, std::string input, std::string editsCrs)
    : options_(options),
      input_(std::move(input)),
      editsCrs_(std::move(editsCrs)),
      draftOfData_(options.inputs.empty() ? draftOf(options.data) : ""),
      plain_(open(std::nullopt)) {}

Order BatchSubject::orderOf(const Sample& sample, FrameFormat format) const {
    try {
        return {sample.forest ? open(sample.forest) : plain_, {sample.request, format, sample.edits}};
    } catch (const InputError& error) {
        if (sample.source.empty()) throw;
        sample.fail(error.what());
    }
}

Subject BatchSubject::open(const std::optional<ForestVariation>& forest) const {
    Subject subject = options_.inputs.empty() ? subjectOfData(options_.data, draftOfData_, forest)
                                              : subjectOfInput(input_, options_.places, forest);
    subject.scene = options_.edits.appliedTo(subject.scene, editsCrs_);
    return subject;
}

}  // namespace verdure::cli
