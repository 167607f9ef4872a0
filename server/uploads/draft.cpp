#include "server/uploads/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <sstream>

#include "render/core/durable_file.hpp"
#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"
#include "render/drafting/box_cut.hpp"
#include "render/drafting/new_scene.hpp"
#include "render/drafting/scene_summary.hpp"
#include "render/drafting/species_summary.hpp"
#include "render/geo/dataset.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/request/overlay.hpp"
#include "render/request/parse.hpp"
#include "render/view/resolve.hpp"
#include "server/uploads/sender_wording.hpp"
#include "server/uploads/vetting.hpp"

namespace verdure::uploads {
namespace {

namespace fs = std::filesystem;

/// The body is read where it lies, so that it takes none of the process's own memory.
UploadForm unpack(const DraftJob& job) {
    const fs::path file = fs::path(job.folder) / kBodyFile;
    const size_t size = fs::file_size(file);
    if (size == 0) Argument{"body"}.fail("it is empty");
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, Descriptor(file, O_RDONLY).number(), 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    const auto unmap = [size](void* bytes) { munmap(bytes, size); };
    const std::unique_ptr<void, decltype(unmap)> owner(start, unmap);
    fs::remove(file);
    return {partsOfForm({static_cast<const char*>(start), size}, job.boundary), job.query, job.folder,
            job.mostUnpackedBytes};
}

std::vector<std::string> linesOf(const std::string& summary) {
    std::istringstream text(summary);
    std::vector<std::string> lines;
    for (std::string line; std::getline(text >> std::ws, line);) lines.push_back(line);
    return lines;
}

UploadDraft draftModel(const DraftJob& job, const UploadForm& form) {
    if (!job.storedAs.empty())
        Argument{"model"}.fail("a portrait is not stored; for a wood of this plant, send it as 'species'");
    const InputWatch fence(job.folder);
    return {.model = form.model(),
            .view = form.others(),
            .report = {linesOf(speciesSummary(loadSpecies(form.model())))}};
}

/// A stored scene says where its data lie, and keeps any view parameters in the view that it opens with.
std::string asStored(const std::string& draftText, const DraftJob& job, Arguments view) {
    OrderedJson json = OrderedJson::parse(draftText);
    json["upload"] = fs::path(job.folder).filename();
    if (!parseRequest(view).placesCamera()) takeArgument(view, "crs");
    if (view.empty()) return jsonText(json);
    const Request request = parseRequest(view);
    json["default_view"] = json.value("default_view", "sent");
    OrderedJson& saved = json["views"][json["default_view"].get<std::string>()];
    const bool adjusts = saved.is_object() && !request.placesCamera();
    saved = requestJson(adjusts ? overlay(parseRequest(argumentsFromJson(saved)), request) : request);
    return jsonText(json);
}

DataFlags dataOf(const DraftJob& job, const UploadForm& form, Arguments& view) {
    DataFlags data = form.data();
    const std::optional<Argument> box = takeArgument(view, "bbox");
    shareViewParameters(view, data);
    if (!data.crs.empty()) Argument{"crs", data.crs}.crsCode();  // PROJ's own strings can name files.
    if (!job.storedAs.empty()) {
        data.year = takeArgument(view, "year").value_or(Argument{}).text;
        takeArgument(view, "seed");
    }
    return box ? BoxCut(data, *box).writeInto(madeFolder(fs::path(job.folder) / "bbox")) : data;
}

UploadDraft draftData(const DraftJob& job, const UploadForm& form) {
    Arguments view = form.others();
    const DataFlags data = dataOf(job, form, view);
    const fs::path path =
        job.storedAs.empty() ? fs::path(job.folder) / "upload.json" : fs::path(job.storedAs);
    const NewScene made = fittedToSavedEdits([&](std::optional<dvec2> origin) {
        const InputWatch fence(job.folder);
        SceneDraft draft = draftScene(data, path, origin);
        if (!job.storedAs.empty()) draft.text = asStored(draft.text, job, view);
        return openDraft(std::move(draft), path);
    });
    resolveView(*made.scene, {});  // A fault in the view that was sent then blames its parameter.
    checkSavedViews(*made.scene);
    DraftReport report{linesOf(sceneSummary(*made.scene)), made.draft.assumptions,
                       sceneWarnings(*made.scene)};
    if (!made.objectionToEdits.empty())
        report.warnings.push_back("the saved edits are set aside, since they do not fit the new scene: " +
                                  made.objectionToEdits);
    return {.sceneText = made.draft.text,
            .view = view,
            .report = report,
            .keepsEdits = made.objectionToEdits.empty()};
}

/// A misspelt parameter is refused before the data are read.
void checkViewParameters(const DraftJob& job, const UploadForm& form) {
    Arguments view = form.others();
    if (form.model().empty()) takeArgument(view, "bbox");
    if (job.storedAs.empty()) takeArgument(view, "edits");
    const Request request = parseRequest(view);
    if (job.storedAs.empty()) return;
    constexpr std::string_view kReason = "it is for one picture, and cannot be saved with a scene";
    refuseGroup(request, ParameterGroup::Animation, kReason);
    refusePortraitParameters(request);
    for (const char* name : {"view", "layer", "layers"}) {
        if (const std::optional<Argument> given = takeArgument(view, name)) given->fail(kReason);
    }
}

UploadDraft draftOrThrow(const DraftJob& job) {
    const UploadForm form = unpack(job);
    checkViewParameters(job, form);
    vet(form, job.mostMegapixels);
    UploadDraft draft = form.model().empty() ? draftData(job, form) : draftModel(job, form);
    for (const auto& [part, folder] : form.folders())
        std::ranges::move(folder.warnings(), std::back_inserter(draft.report.warnings));
    return draft;
}

}  // namespace

UploadDraft draftUpload(const DraftJob& job) {
    barFetches();
    UploadDraft draft;
    try {
        draft = draftOrThrow(job);
    } catch (const std::exception&) {
        draft.refusal = refusalOf(job);
    }
    if (hasTriedToFetch())
        draft = {
            .refusal = {"body", "a file names a URL, such as a link to its CRS, which an upload may not"}};
    wordForSender(draft, job);
    return draft;
}

}  // namespace verdure::uploads
