#pragma once

#include <map>
#include <mutex>

#include "server/service/listed_scene.hpp"
#include "server/service/upload_folder.hpp"

namespace verdure::service {

/// The id belongs to a scene that uploads may not touch.
class ForeignSceneError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The folder of uploaded scenes. Each is an ordinary scene file, which names a folder of data that never
/// changes. So one rename makes a scene appear, and the files are all that replicas need to share. Safe
/// across threads and processes.
class SceneStore {
public:
    /// What an id's files hold at one moment. A text is empty if there is no such file.
    struct Snapshot {
        std::string scene;
        std::string edits;
        bool operator==(const Snapshot&) const = default;
    };
    /// It is called while nobody else can change the store. If it throws, nothing changes.
    using Check = std::function<void(const Snapshot&)>;

    /// Makes the folder, and clears away what a kill left. Throws InputError if it cannot.
    explicit SceneStore(const std::filesystem::path& folder);

    static bool isId(std::string_view text);
    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path fileOf(const std::string& id) const { return folder_ / (id + ".json"); }

    /// It is null unless such a scene was uploaded. Its data stay on the disk for as long as the result is
    /// held.
    std::shared_ptr<const ListedScene> find(const std::string& id) const;
    std::vector<std::string> ids() const;
    /// Whether a scene file is one of the store's.
    bool holds(const std::filesystem::path& file) const;

    /// Throws ForeignSceneError if the scene's file was not uploaded, or has been edited since.
    Snapshot snapshotOf(const std::string& id) const;
    /// Of all uploads, whether stored or on their way, but the one that is stored under an id.
    size_t bytesBeside(const std::string& id) const;

    /// Unless the edits are kept, they are renamed to a backup.
    void put(const std::string& id, const std::string& sceneText, UploadFolder& data, bool keepsEdits,
             const Check& check) const;
    void remove(const std::string& id, const Check& check) const;

private:
    struct Entry;
    struct Reading;

    std::filesystem::path editsOf(const std::string& id) const;
    std::string dataFolderOf(const std::string& id) const;
    std::shared_ptr<Entry> entryOf(const std::string& id) const;
    bool isNamedByAScene(const std::filesystem::path& data) const;
    void sweep() const noexcept;

    std::filesystem::path folder_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace verdure::service
