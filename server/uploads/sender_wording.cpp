#include "server/uploads/sender_wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "render/core/error.hpp"
#include "render/drafting/data_flag_table.hpp"

namespace verdure::uploads {
namespace {

namespace fs = std::filesystem;

/// Each file is then called by its part and its name, as in "trees/plot.csv".
void dropServerPaths(std::string& text, const fs::path& folder) {
    for (const std::string& prefix :
         {folder.parent_path().string() + '/', folder.filename().string() + '/'}) {
        for (size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at))
            text.erase(at, prefix.size());
    }
}

/// The part whose file a message names first, or else the first whose flag or key it names.
std::string partNamedIn(std::string message, const DraftJob& job) {
    std::ranges::replace(message, '-', '_');
    std::string folder = fs::path(job.folder).filename();
    std::ranges::replace(folder, '-', '_');
    DataFlags unused;
    for (const std::string& before : {folder + '/', std::string("key '"), std::string("__")}) {
        std::map<size_t, std::string> byPlace{{message.find(before + "model/"), "model"}};
        // Where one name begins another, as `species` begins `species_map`, the longer is meant.
        for (const DataFlag& flag : dataFlagsOf(unused)) {
            std::string& name = byPlace[message.find(before + flag.name)];
            name = std::max<std::string>(name, flag.name);
        }
        if (byPlace.begin()->first != std::string::npos) return byPlace.begin()->second;
    }
    return "body";
}

/// The sender never saw the scene file that was drafted, so its name and keys would only confuse.
std::string withoutSceneKey(const std::string& message) {
    const size_t key = message.find(".json: key '");
    const size_t end = message.find("': ", key);
    const bool isOfScene = end != std::string::npos && message.substr(0, key).find('/') == std::string::npos;
    return isOfScene ? message.substr(end + 3) : message;
}

}  // namespace

Argument refusalOf(const DraftJob& job) try { throw; } catch (const InputError& error) {
    std::string part = error.parameter().empty() ? partNamedIn(error.what(), job) : error.parameter();
    std::ranges::replace(part, '-', '_');
    return {part, error.what()};
} catch (const std::bad_alloc&) {
    return {"body", "its data need more memory than this server allows an upload"};
} catch (const std::exception& error) {
    return {partNamedIn(error.what(), job), fmt::format("its data cannot be read: {}", error.what())};
}

void wordForSender(UploadDraft& draft, const DraftJob& job) {
    dropServerPaths(draft.refusal.text, job.folder);
    draft.refusal.text = withoutSceneKey(draft.refusal.text);
    for (auto* lines : {&draft.report.found, &draft.report.assumed, &draft.report.warnings}) {
        for (std::string& line : *lines) dropServerPaths(line, job.folder);
    }
}

}  // namespace verdure::uploads
