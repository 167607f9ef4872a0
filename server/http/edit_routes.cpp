#include "server/http/edit_routes.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"
#include "server/http/documents.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

using State = service::EditedScene::State;

void checkIfMatch(const HttpRequest& request, const State& state) {
    const std::string revision = revisionText(*state.scene);
    if (request.ifMatch.empty() || request.ifMatch == "*" ||
        request.ifMatch.find(revision) != std::string::npos)
        return;
    throw Refusal(Status::PreconditionFailed,
                  fmt::format("the scene has changed; its revision is now {}", revision));
}

HttpResponse answer(Status status, const State& state, const nlohmann::json& edits) {
    const std::string revision = revisionText(*state.scene);
    return {status,
            "application/json",
            jsonText({{"revision", revision}, {"edits", edits}}),
            {{"ETag", '"' + revision + '"'}}};
}

class EditApi {
public:
    EditApi(const service::Catalogue& catalogue, size_t maxEdits)
        : catalogue_(catalogue), maxEdits_(maxEdits) {}

    HttpResponse listOrAdd(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        if (request.method != "POST") {
            const State state = catalogue_.edits(path[0])->current();
            return answer(Status::Ok, state, state.file->edits);
        }
        nlohmann::json added = nlohmann::json::array();
        const State after = save(request, path[0], [&](const State& before, EditFile& file) {
            for (const NumberedEdit& edit : checkedEdits(request.body, before)) {
                added.push_back(edit.json.json());
                added.back()["id"] = file.nextId++;
                file.edits.push_back(added.back());
            }
        });
        return answer(Status::Created, after, added);
    }

    HttpResponse remove(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        nlohmann::json removed = nlohmann::json::array();
        const State after = save(request, path[0], [&](const State& /*before*/, EditFile& file) {
            const auto found =
                std::find_if(file.edits.begin(), file.edits.end(),
                             [&](const nlohmann::json& edit) { return edit.at("id").dump() == path[1]; });
            if (found == file.edits.end())
                throw service::NotFoundError(fmt::format("there is no edit '{}'", excerpt(path[1])));
            removed.push_back(*found);
            file.edits.erase(found);
        });
        return answer(Status::Ok, after, removed);
    }

private:
    State save(const HttpRequest& request, const std::string& id,
               const service::EditedScene::Change& change) const {
        const auto scene = catalogue_.edits(id);
        if (!scene->canSave())
            throw Refusal(Status::Conflict,
                          "a built-in scene has no file to save edits beside; serve a copy of it");
        return scene->save([&](const State& before, EditFile& file) {
            checkIfMatch(request, before);
            change(before, file);
        });
    }

    std::vector<NumberedEdit> checkedEdits(const std::string& body, const State& state) const {
        try {
            const JsonReader json = JsonReader::parse(body, "body");
            NumberedEdits edits = numberedEdits(*state.scene, json, maxEdits_);
            if (state.file->edits.size() + edits.all.size() > maxEdits_)
                json.fail(fmt::format("the scene would have more than the limit of {} edits", maxEdits_));
            withEdits(state.scene, edits);
            return std::move(edits.all);
        } catch (const InputError& error) {
            throw InputError(error.what(), "body");
        }
    }

    const service::Catalogue& catalogue_;
    size_t maxEdits_;
};

}  // namespace

std::vector<Route> editRoutes(const service::Catalogue& catalogue, size_t maxEdits) {
    const EditApi api(catalogue, maxEdits);
    return {{"/v1/scenes/{id}/edits",
             Methods::GetAndPost,
             std::bind_front(&EditApi::listOrAdd, api),
             {"edits", "The saved edits; a POST adds one, or an array of them"},
             Access::Writer},
            {"/v1/scenes/{id}/edits/{edit}",
             Methods::Delete,
             std::bind_front(&EditApi::remove, api),
             {"edit", "Undoes a saved edit"},
             Access::Writer}};
}

}  // namespace verdure::http
