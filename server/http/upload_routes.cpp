#include "server/http/upload_routes.hpp"

#include <fmt/core.h>

#include "render/core/hash.hpp"
#include "render/core/stopwatch.hpp"
#include "render/core/text.hpp"
#include "render/drafting/data_flag_table.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/scene/derived_scene.hpp"
#include "render/scene/loading/open_scene.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/species/recipe.hpp"
#include "render/view/portrait.hpp"
#include "server/http/answers.hpp"
#include "server/http/documents.hpp"
#include "server/http/entity_tags.hpp"
#include "server/http/picture_routes.hpp"
#include "server/http/upload_desk.hpp"

namespace verdure::http {
namespace {

using service::SceneStore;

OrderedJson reportJson(const uploads::DraftReport& report) {
    return {{"found", report.found}, {"assumed", report.assumed}, {"warnings", report.warnings}};
}

/// It is all ASCII, on one line, and short enough for a proxy's usual buffer. Warnings are the last to go.
std::string reportField(uploads::DraftReport report) {
    constexpr size_t kMostBytes = 3000;
    constexpr size_t kMostLines = 50;
    const std::array lists{&report.found, &report.assumed, &report.warnings};
    for (bool isCut = false;; isCut = true) {
        OrderedJson json = reportJson(report);
        if (isCut) json["cut_short"] = true;
        std::string text = json.dump(-1, ' ', /*ensure_ascii=*/true, OrderedJson::error_handler_t::replace);
        if (text.size() <= kMostBytes) return text;
        std::vector<std::string>& lines =
            **std::ranges::find_if(lists, [](const auto* list) { return !list->empty(); });
        lines.resize(std::min(lines.size() - 1, kMostLines));
    }
}

/// Nothing of the upload is kept, so its own plants leave no bakes on the disk.
Subject subjectOfDraft(const uploads::UploadDraft& draft, const std::filesystem::path& folder) {
    const std::shared_ptr<Scene> scene = derivedFrom(
        draft.model.empty() ? openScene("upload", parseSceneFile(draft.sceneText, "upload", folder))
                            : openPortrait(loadSpecies(draft.model)));
    const std::vector<std::string> builtIn = builtInSpeciesNames();
    for (Species& species : scene->species)
        species.keepsBakes = !species.recipe->imported && isAmong(species.name, builtIn);
    return draft.model.empty() ? subjectOf(scene) : subjectOfPortrait(scene, scene->id);
}

/// Another request may have replaced or removed it already. The answer must still describe this one, or its
/// ETag would let the sender overwrite a scene that it has never seen.
std::shared_ptr<const Scene> sceneJustStored(const SceneStore& store, const std::string& id,
                                             const std::string& text) {
    if (const auto listed = store.find(id)) {
        std::shared_ptr<const Scene> scene = listed->open()->current().scene;
        if (scene->file.textHash == hashBytes(text)) return scene;
    }
    SceneFile file = parseSceneFile(text, id, store.folder());
    file.path = store.fileOf(id);
    return openScene(id, std::move(file));
}

class UploadApi {
public:
    explicit UploadApi(service::Service& service) : service_(service), desk_(service.limits) {}

    std::shared_ptr<uploads::Spool> receivePicture(const HttpRequest& request, const Captures& path) {
        formatOf(path[0]);
        return desk_.spoolForPicture(request);
    }

    HttpResponse draw(const HttpRequest& request, const Captures& path) {
        const Deadline deadline = deadlineOf(service_, request);
        const Stopwatch reading;
        service_.renders.expectRoom();
        service::Gate::Ticket turn = desk_.awaitTurn(deadline);
        const uploads::UploadDraft draft = desk_.draft(request, deadline);
        const Wish wish = Wish::parse(draft.view, formatOf(path[0]));
        const Subject subject = subjectOfDraft(draft, request.spool->folder().path());
        turn.reset();
        const double readMilliseconds = reading.milliseconds();
        service::Result result = drawingOf(service_, subject, wish)(deadline);
        result.stageMilliseconds["read"] = readMilliseconds;
        return {.contentType = mediaType(wish.format),
                .body = std::move(result.body),
                .headers = {{"Cache-Control", "no-store"},
                            {"Server-Timing", serverTiming(result.stageMilliseconds)},
                            {"Verdure-Report", reportField(draft.report)}}};
    }

    std::shared_ptr<uploads::Spool> receiveScene(const HttpRequest& request, const Captures& path) {
        if (!SceneStore::isId(path[0]) && !isPlaceName(path[0]))
            Argument{"id", path[0]}.failExpecting("up to 64 letters, digits, hyphens and underscores");
        storeFor(path[0]).snapshotOf(path[0]);
        return desk_.spoolForStore(request, storeFor(path[0]), path[0]);
    }

    HttpResponse put(const HttpRequest& request, const Captures& path) {
        const std::string& id = path[0];
        const SceneStore& store = storeFor(id);
        const Deadline deadline = deadlineOf(service_, request);
        const service::Gate::Ticket turn = desk_.awaitTurn(deadline);
        const SceneStore::Snapshot seen = store.snapshotOf(id);
        checkConditions(request, id, seen);
        // The body is counted with the store now, but makes way for its files.
        const size_t mostBytes = service_.limits.storeBytes + request.spool->bytes();
        const uploads::UploadDraft draft = desk_.draft(
            request, deadline, store.fileOf(id), mostBytes - std::min(store.bytesBeside(id), mostBytes));
        desk_.expectRoom(store, id, 0);
        bool isNew = false;
        store.put(id, draft.sceneText, request.spool->folder(), draft.keepsEdits,
                  [&](const SceneStore::Snapshot& now) {
                      expectUnchanged(request, seen, now);
                      isNew = now.scene.empty();
                  });
        const std::shared_ptr<const Scene> scene = sceneJustStored(store, id, draft.sceneText);
        OrderedJson answer{{"scene", OrderedJson::parse(sceneDocument(*scene))}};
        answer.update(reportJson(draft.report));
        return {isNew ? Status::Created : Status::Ok,
                "application/json",
                jsonText(answer),
                {{"ETag", '"' + revisionText(*scene) + '"'},
                 {"Location", fmt::format("{}/v1/scenes/{}", request.baseUrl, id)}}};
    }

    HttpResponse remove(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        const std::string& id = path[0];
        const SceneStore& store = storeFor(id);
        const SceneStore::Snapshot seen =
            SceneStore::isId(id) ? store.snapshotOf(id) : SceneStore::Snapshot();
        if (seen.scene.empty())
            throw service::NotFoundError(fmt::format("there is no uploaded scene '{}'", excerpt(id)));
        checkConditions(request, id, seen);
        store.remove(id, [&](const SceneStore::Snapshot& now) {
            if (!request.ifMatch.empty()) expectUnchanged(request, seen, now);
        });
        return {.status = Status::NoContent, .headers = {{"Cache-Control", "no-store"}}};
    }

private:
    const SceneStore& storeFor(const std::string& id) const {
        const SceneStore* store = service_.catalogue.store();
        if (store == nullptr)
            throw Refusal(Status::Forbidden,
                          "this server keeps no uploaded scenes; start it with --store FOLDER");
        if (isPlaceName(id) || service_.catalogue.scenes().contains(id))
            throw service::ForeignSceneError(
                fmt::format("the scene '{}' was not uploaded, so it stays as it is", excerpt(id)));
        return *store;
    }

    /// If-Match may hold the scene's revision, or the ETag of its description.
    void checkConditions(const HttpRequest& request, const std::string& id,
                         const SceneStore::Snapshot& seen) const {
        if (request.ifNoneMatch == "*" && !seen.scene.empty())
            throw Refusal(Status::PreconditionFailed, fmt::format("there is a scene '{}' already", id));
        if (request.ifMatch.empty()) return;
        if (seen.scene.empty())
            throw Refusal(Status::PreconditionFailed, fmt::format("there is no scene '{}' to match", id));
        const std::shared_ptr<const Scene> scene = service_.catalogue.scene(id);
        const std::string tag = entityTag(sceneDocument(*scene));
        if (!matchesStrongly(request.ifMatch, tag.substr(1, tag.size() - 2)))
            expectRevision(request.ifMatch, revisionText(*scene));
    }

    /// With no condition and no edits at stake, the later of two uploads simply wins.
    static void expectUnchanged(const HttpRequest& request, const SceneStore::Snapshot& seen,
                                const SceneStore::Snapshot& now) {
        if (now == seen) return;
        if (!request.ifMatch.empty() || !request.ifNoneMatch.empty())
            throw Refusal(Status::PreconditionFailed, "the scene has changed since the request began");
        if (!now.edits.empty())
            throw ChangedFileError("the scene or its edits changed during the upload; send it again");
    }

    service::Service& service_;
    UploadDesk desk_;
};

/// The parts of a form that say what its data are.
std::vector<RouteParameter> withDataParts(std::vector<RouteParameter> parts) {
    DataFlags unused;
    for (const DataFlag& flag : dataFlagsOf(unused))
        parts.push_back(
            {.name = flag.name, .form = flag.form, .help = flag.help, .isFile = flag.form == "FILE"});
    parts.push_back({"bbox", "XMIN,YMIN,XMAX,YMAX", "Cuts the rasters to a box"});
    return parts;
}

}  // namespace

std::vector<Route> uploadRoutes(service::Service& service) {
    const auto api = std::make_shared<UploadApi>(service);
    std::vector<RouteParameter> ofPicture = withDataParts(viewParametersBut({}));
    ofPicture.push_back(
        {.name = "model", .form = "FILE", .help = "A plant model, for a portrait", .isFile = true});
    ofPicture.push_back({"edits", "JSON", "Edits for this picture"});
    return {{"/v1/render.{format}", Methods::Post, std::bind_front(&UploadApi::draw, api),
             inFormats({.name = "renderFiles",
                        .summary = "A picture of files that are sent, and not kept",
                        .parameters = ofPicture}),
             Access::Writer, std::bind_front(&UploadApi::receivePicture, api)},
            {"/v1/scenes/{id}",
             Methods::Put,
             std::bind_front(&UploadApi::put, api),
             {.name = "storeScene",
              .summary = "Makes or replaces a scene from files that are sent",
              .parameters =
                  withDataParts(sceneParametersBut({"view", "layer", "layers", "frames", "fps", "orbit"}))},
             Access::Writer,
             std::bind_front(&UploadApi::receiveScene, api)},
            {"/v1/scenes/{id}",
             Methods::Delete,
             std::bind_front(&UploadApi::remove, api),
             {"storedScene", "Removes an uploaded scene, with its edits", {}},
             Access::Writer}};
}

}  // namespace verdure::http
