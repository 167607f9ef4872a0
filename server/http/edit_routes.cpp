#include "server/http/edit_routes.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/output/json_text.hpp"
#include "server/http/documents.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

using State = service::EditedScene::State;

/// Its time depends only on the length of what was sent.
bool matchesSecret(std::string_view sent, std::string_view secret) {
    size_t difference = sent.size() ^ secret.size();
    for (size_t index = 0; index < sent.size(); ++index)
        difference |= static_cast<unsigned char>(sent[index] ^ secret[index % secret.size()]);
    return difference == 0;
}

void authorise(const HttpRequest& request, const std::string& token) {
    if (token.empty())
        throw Refusal(
            Status::Forbidden,
            "this server saves no edits; start it with VERDURE_TOKEN set, or send edits with a render");
    constexpr std::string_view kScheme = "bearer ";
    const std::string_view sent = request.authorization;
    if (lowerCase(sent.substr(0, kScheme.size())) != kScheme ||
        !matchesSecret(sent.substr(kScheme.size()), token))
        throw Refusal(Status::Unauthorized, "send the server's token as 'Authorization: Bearer TOKEN'");
}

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
    EditApi(const service::Catalogue& catalogue, std::string token, size_t maxEdits)
        : catalogue_(catalogue), token_(std::move(token)), maxEdits_(maxEdits) {}

    HttpResponse listOrAdd(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        if (request.method != "POST") {
            const State state = catalogue_.edits(path[0]).current();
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
        const service::EditedScene& scene = catalogue_.edits(id);
        authorise(request, token_);
        if (!scene.canSave())
            throw Refusal(Status::Conflict,
                          "a built-in scene has no file to save edits beside; serve a copy of it");
        return scene.save([&](const State& before, EditFile& file) {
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
    std::string token_;
    size_t maxEdits_;
};

}  // namespace

std::vector<Route> editRoutes(const service::Catalogue& catalogue, const std::string& token,
                              size_t maxEdits) {
    const EditApi api(catalogue, token, maxEdits);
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
