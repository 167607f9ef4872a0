#include "server/cli/file_kinds.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/embedded.hpp"
#include "render/core/files.hpp"
#include "render/core/json_reader.hpp"
#include "render/core/text.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "render/scene/loading/scene_source.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const json& kinds() {
    static const json kKinds = json::parse(findEmbedded("config/file_kinds.json").value());
    return kKinds;
}

bool lists(const json& kind, const char* key, const std::string& word) {
    return isAmong(word, kind.value(key, std::vector<std::string>()));
}

/// The name of the first kind whose list under `key` has the word; empty if none has.
std::string kindListing(const char* key, const std::string& word) {
    for (const auto& [name, kind] : kinds().items()) {
        if (lists(kind, key, word)) return name;
    }
    return "";
}

std::string kindOfJson(const fs::path& path) {
    try {
        for (const std::string& key : JsonReader::parse(readFile(path, kMaxSceneFileBytes), "").keys()) {
            if (std::string kind = kindListing("keys", key); !kind.empty()) return kind;
        }
        const JsonFileKind kind = kindOfJsonFile(path);
        if (kind == JsonFileKind::Other) return "";
        return kind == JsonFileKind::Scene ? "scene" : "species";
    } catch (const InputError&) {
        return "";  // The first error already says that the file is broken.
    }
}

/// Empty if it is unknown.
std::string kindOf(const std::string& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) {
        if (isAmong(file, builtInSceneNames())) return "scene";
        return isAmong(lowerCase(file), builtInSpeciesNames()) ? "species" : "";
    }
    const std::string extension = lowerCase(fs::path(file).extension().string());
    if (extension == ".json") return kindOfJson(file);
    return extension.empty() ? "" : kindListing("extensions", extension.substr(1));
}

std::string commandFor(const json& kind, const std::string& file) {
    constexpr std::string_view kPlaceholder = "FILE";
    std::string command = kind.at("run");
    for (size_t at = command.find(kPlaceholder); at != std::string::npos;
         at = command.find(kPlaceholder, at + file.size()))
        command.replace(at, kPlaceholder.size(), file);
    return command;
}

}  // namespace

std::string explainWrongKind(const InputError& error, const std::string& option, const std::string& file) {
    const std::string cause = error.what();
    const bool takesFiles = !kindListing("taken_by", option).empty();
    if (!takesFiles || cause.find(fs::path(file).filename().string()) == std::string::npos) return "";
    const std::string name = kindOf(file);
    if (name.empty() || lists(kinds().at(name), "taken_by", option)) return "";

    const json& kind = kinds().at(name);
    const std::string what = fmt::format("{} is {}", file, kind.at("is").get<std::string>());
    const std::string advice = fmt::format("To use it, run: {}", commandFor(kind, file));
    if (lists(kinds().at("scene"), "taken_by", option))
        return fmt::format("{}, and not a scene. {}", what, advice);
    // GDAL reads some tables as rasters and the like, so what went wrong may still matter.
    if (kind.contains("extensions")) return fmt::format("{}\n{}. {}", cause, what, advice);
    return fmt::format("{}, which does not belong there. {}", what, advice);
}

}  // namespace verdure::cli
