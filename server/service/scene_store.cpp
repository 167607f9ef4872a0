#include "server/service/scene_store.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/holding.hpp"
#include "render/drafting/new_scene.hpp"
#include "render/drafting/scene_checksum.hpp"
#include "render/scene/loading/scene_reader.hpp"
#include "server/service/log.hpp"

namespace verdure::service {
namespace {

namespace fs = std::filesystem;

/// Edits that do not fit a new scene wait under this name, in its folder, while it takes the old one's place.
/// So after a kill they go back to the old scene, or on to their backup, and never meet the new scene.
constexpr const char* kDisplacedEdits = "displaced.edits";

/// It is empty unless the text is that of a scene that was uploaded under this id.
std::string dataFolderIn(const std::string& sceneText, const std::string& id) try {
    const fs::path name = JsonReader::parse(sceneText, id).textOr("upload", "");
    return !name.has_parent_path() && stemOfUploadFolder(name) == id ? name : "";
} catch (const InputError&) {
    return "";
}

size_t bytesIn(const fs::path& folder) {
    size_t bytes = 0;
    std::error_code gone;  // Uploads come and go meanwhile.
    for (fs::recursive_directory_iterator next(folder, gone); !gone && next != end(next);
         next.increment(gone)) {
        std::error_code isNoFile;
        if (const uintmax_t size = next->file_size(isNoFile); !isNoFile) bytes += size;
    }
    return bytes;
}

}  // namespace

/// One version of a scene's file.
struct SceneStore::Entry {
    Entry(std::string ofFile, std::string ofData) : stamp(std::move(ofFile)), dataFolder(std::move(ofData)) {}

    std::string stamp;
    std::string dataFolder;
    std::once_flag opening;
    std::shared_ptr<const ListedScene> scene;
};

/// The last reader of a scene that has been replaced or removed clears its data away.
struct SceneStore::Reading {
    const SceneStore& store;
    fs::path file;
    std::string stamp;
    std::unique_ptr<FolderLease> lease;

    bool isCurrent() const { return changeStampOf(file) == stamp; }
    ~Reading() {
        lease.reset();
        if (!isCurrent()) store.sweep();
    }
};

SceneStore::SceneStore(const fs::path& folder) : folder_(fs::canonical(madeFolder(folder))) {
    sweep();
}

bool SceneStore::isId(std::string_view text) {
    constexpr size_t kMostLetters = 64;
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    };
    return !text.empty() && text.size() <= kMostLetters && text.front() != '-' &&
           std::ranges::all_of(text, isPlain);
}

std::shared_ptr<const ListedScene> SceneStore::find(const std::string& id) const {
    while (const std::shared_ptr<Entry> entry = entryOf(id)) {
        const std::shared_ptr<Reading> reading(
            new Reading{*this, fileOf(id), entry->stamp, FolderLease::of(folder_ / entry->dataFolder)});
        std::call_once(entry->opening,
                       [&] { entry->scene = std::make_shared<const ListedScene>(fileOf(id)); });
        if (reading->isCurrent()) return holding(reading, entry->scene);
    }
    return nullptr;
}

std::shared_ptr<SceneStore::Entry> SceneStore::entryOf(const std::string& id) const {
    if (!isId(id)) return nullptr;
    const std::scoped_lock lock(mutex_);
    const std::string stamp = changeStampOf(fileOf(id));
    if (const auto found = entries_.find(id); found != entries_.end() && found->second->stamp == stamp)
        return found->second;
    entries_.erase(id);
    const std::string data = dataFolderOf(id);
    if (data.empty()) return nullptr;
    return entries_[id] = std::make_shared<Entry>(stamp, data);
}

std::vector<std::string> SceneStore::ids() const {
    std::vector<std::string> found;
    for (const fs::path& path : fs::directory_iterator(folder_)) {
        if (path.extension() == ".json" && entryOf(path.stem())) found.push_back(path.stem());
    }
    return found;
}

bool SceneStore::holds(const fs::path& file) const {
    std::error_code missing;
    return entryOf(file.stem()) && fs::equivalent(file, fileOf(file.stem()), missing);
}

SceneStore::Snapshot SceneStore::snapshotOf(const std::string& id) const {
    Snapshot snapshot{sceneTextOf(fileOf(id)), fs::exists(editsOf(id)) ? readEditFile(editsOf(id)) : ""};
    const bool isUploaded = !dataFolderIn(snapshot.scene, id).empty();
    if (isUploaded && authorshipOf(snapshot.scene) != Authorship::Init)
        throw ForeignSceneError(
            fmt::format("the scene '{}' has been edited on the server, so it stays as it is", id));
    if (!isUploaded && fs::exists(fs::symlink_status(fileOf(id))))
        throw ForeignSceneError(fmt::format("the scene '{}' was not uploaded, so it stays as it is", id));
    return snapshot;
}

size_t SceneStore::bytesBeside(const std::string& id) const {
    const std::string own = dataFolderOf(id);
    size_t bytes = 0;
    for (const fs::path& path : fs::directory_iterator(folder_)) {
        if (!stemOfUploadFolder(path).empty() && path.filename() != own) bytes += bytesIn(path);
    }
    return bytes;
}

void SceneStore::put(const std::string& id, const std::string& sceneText, UploadFolder& data, bool keepsEdits,
                     const Check& check) const {
    data.flush();
    {
        const DurableFile file(fileOf(id));
        const Snapshot before = snapshotOf(id);
        check(before);
        data.keep();  // From here on, only a sweep may remove it.
        const bool displacesEdits = !keepsEdits && fs::exists(editsOf(id));
        if (displacesEdits) fs::rename(editsOf(id), data.path() / kDisplacedEdits);
        try {
            file.replace(sceneText);
        } catch (const std::system_error&) {
            if (displacesEdits) fs::rename(data.path() / kDisplacedEdits, editsOf(id));
            throw;
        }
        if (displacesEdits) fs::rename(data.path() / kDisplacedEdits, backupNameFor(editsOf(id)));
    }
    sweep();
}

void SceneStore::remove(const std::string& id, const Check& check) const {
    {
        const DurableFile lock(fileOf(id));
        check(snapshotOf(id));
        fs::remove(fileOf(id));
        for (const fs::path& file : fs::directory_iterator(folder_)) {
            if (file == editsOf(id) || file.native().starts_with(editsOf(id).native() + ".bak"))
                fs::remove(file);
        }
    }
    entryOf(id);  // It lets go of the open scene.
    sweep();
}

fs::path SceneStore::editsOf(const std::string& id) const {
    return editFileOf(SceneFile{.path = fileOf(id)});
}

std::string SceneStore::dataFolderOf(const std::string& id) const try {
    return dataFolderIn(sceneTextOf(fileOf(id)), id);
} catch (const InputError&) {
    return "";  // It has just gone, or is too large to be a scene.
}

/// Someone may have copied or renamed a scene on the server, and its data must then stay.
bool SceneStore::isNamedByAScene(const fs::path& data) const {
    const auto namesIt = [&](const fs::path& file) {
        std::error_code isNoFile;
        return file.extension() == ".json" && fs::file_size(file, isNoFile) <= kMaxSceneFileBytes &&
               sceneTextOf(file).find(data.filename()) != std::string::npos;
    };
    return std::ranges::any_of(fs::directory_iterator(folder_), namesIt);
}

void SceneStore::sweep() const noexcept try {
    forEachIdleUploadFolder(folder_, [&](const fs::path& data) {
        const std::string id = stemOfUploadFolder(data);
        const bool isStored = dataFolderOf(id) == data.filename();
        if (const fs::path displaced = data / kDisplacedEdits; fs::exists(displaced)) {
            const DurableFile lock(fileOf(id));
            fs::rename(displaced,
                       isStored || fs::exists(editsOf(id)) ? backupNameFor(editsOf(id)) : editsOf(id));
        }
        if (!isStored && !isNamedByAScene(data)) fs::remove_all(data);
    });
} catch (const std::exception& error) {
    logError(fmt::format("Old uploads could not be cleared away: {}", error.what()));
}

}  // namespace verdure::service
