#include "server/http/edit_routes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/hash.hpp"
#include "render/core/text.hpp"
#include "server/http/documents.hpp"
#include "server/http/entity_tags.hpp"
#include "server/http/problem.hpp"

namespace verdure::http {
namespace {

using State = service::EditedScene::State;
using Lines = std::vector<std::shared_ptr<const std::string>>;

void checkIfMatch(const HttpRequest& request, const State& state) {
    expectRevision(request.ifMatch, revisionText(*state.scene));
}

HttpResponse answer(Status status, const State& state, const Lines& edits) {
    const std::string revision = revisionText(*state.scene);
    std::string body = fmt::format("{{\n  \"revision\": \"{}\",\n  \"edits\": [", revision);
    for (const auto& line : edits) body.append(&line == edits.data() ? "\n    " : ",\n    ").append(*line);
    body += "\n  ]\n}\n";
    return {status, "application/json", std::move(body), {{"ETag", '"' + revision + '"'}}};
}

/// An Idempotency-Key gives a `uid` to each edit that has none.
std::vector<JsonReader> editsSent(const HttpRequest& request, size_t most) {
    const JsonReader body = JsonReader::parse(request.body, "body");
    if (request.idempotencyKey.empty()) return listedEdits(body, most);
    nlohmann::json named = body.json();
    size_t index = 0;
    const auto name = [&](nlohmann::json& edit) {
        if (edit.is_object())
            edit.emplace("uid", fmt::format("{:016x}-{}", hashBytes(request.idempotencyKey), index++));
    };
    if (named.is_array()) std::ranges::for_each(named, name);
    name(named);
    return listedEdits(JsonReader::parse(named.dump(), "body"), most);
}

/// Refuses an edit that has the `uid` of a saved one, but other content.
void checkIsRepeat(nlohmann::json sent, const std::string& savedLine) {
    const nlohmann::json saved = nlohmann::json::parse(savedLine);
    sent["id"] = saved.at("id");
    if (saved.contains("seed")) sent.emplace("seed", saved.at("seed"));
    if (sent == saved) return;
    throw Refusal(Status::Conflict, fmt::format("edit {} was saved with the same uid or Idempotency-Key, but "
                                                "is another edit; give this one its own",
                                                saved.at("id").dump()));
}

/// Adds those that are new to `file`. Returns the saved form of all that were sent.
Lines add(const HttpRequest& request, const State& before, size_t maxEdits, EditFile& file) {
    const std::vector<JsonReader> sent = editsSent(request, maxEdits);
    const NumberedEdits fresh = newEdits(*before.scene, sent, file.nextId);
    // A repeated request carries the tag from before its own first success (RFC 9110, section 13.1.1).
    if (!fresh.all.empty() || sent.empty()) checkIfMatch(request, before);
    if (!fresh.all.empty() && file.lines.size() + fresh.all.size() > maxEdits)
        throw InputError(fmt::format("body: the scene would have more than the limit of {} edits", maxEdits));
    const std::shared_ptr<const Scene> edited = withEdits(before.scene, fresh);

    std::map<std::string_view, uint32_t> idsByUid;
    for (const Edit& edit : editsOf(*before.scene)) idsByUid.emplace(edit.uid, edit.number);
    idsByUid.erase("");
    Lines lines;
    for (const JsonReader& edit : sent) {
        nlohmann::json json = edit.json();
        if (const auto saved = idsByUid.find(edit.textOr("uid", "")); saved != idsByUid.end()) {
            checkIsRepeat(std::move(json), *lines.emplace_back(file.lines.at(saved->second)));
            continue;
        }
        json["id"] = file.nextId;
        for (const Edit& part : editsNumbered(*edited, file.nextId)) {
            if (part.usesChance()) json["seed"] = part.seed;
        }
        file.lines[file.nextId++] = lines.emplace_back(std::make_shared<const std::string>(json.dump()));
    }
    return lines;
}

class EditApi {
public:
    EditApi(const service::Catalogue& catalogue, size_t maxEdits)
        : catalogue_(catalogue), maxEdits_(maxEdits) {}

    HttpResponse listOrAdd(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        Lines lines;
        if (request.method != "POST") {
            const State state = catalogue_.edits(path[0])->current();
            for (const auto& [id, line] : state.file->lines) lines.push_back(line);
            return answer(Status::Ok, state, lines);
        }
        const State after = save(path[0], [&](const State& before, EditFile& file) {
            try {
                lines = add(request, before, maxEdits_, file);
            } catch (const InputError& error) {
                throw InputError(error.what(), "body");
            }
        });
        return answer(Status::Created, after, lines);
    }

    HttpResponse remove(const HttpRequest& request, const Captures& path) const {
        checkedArguments(request.query, {});
        Lines removed;
        const State after = save(path[0], [&](const State& before, EditFile& file) {
            checkIfMatch(request, before);
            const auto found = std::ranges::find_if(
                file.lines, [&](const auto& edit) { return std::to_string(edit.first) == path[1]; });
            if (found == file.lines.end())
                throw service::NotFoundError(fmt::format("there is no edit '{}'", excerpt(path[1])));
            removed.push_back(found->second);
            file.lines.erase(found);
        });
        return answer(Status::Ok, after, removed);
    }

private:
    State save(const std::string& id, const service::EditedScene::Change& change) const {
        const auto scene = catalogue_.edits(id);
        if (!scene->canSave())
            throw Refusal(Status::Conflict,
                          isPlaceName(id)
                              ? "a place has no file to save edits beside; 'verdure init --at' writes one"
                              : "a built-in scene has no file to save edits beside; serve a copy of it");
        return scene->save(change);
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
