#pragma once

#include <functional>
#include <mutex>

#include "render/scene/edits/edit_file.hpp"

namespace verdure::service {

/// A scene with the edits that are saved beside it. The file is the truth, so servers that share a folder
/// see each other's edits. Safe across threads and processes.
class EditedScene {
public:
    using State = SavedEdits;
    /// It is given what stands, and changes a copy of the file. If it throws, nothing is saved.
    using Change = std::function<void(const State&, EditFile&)>;

    /// Throws InputError if the edits are broken.
    explicit EditedScene(std::shared_ptr<const Scene> unedited);

    bool canSave() const { return !path_.empty(); }
    /// If the file has since been broken, this is logged, and the last good state stands.
    State current() const;
    /// Returns once the change is on the disk. If the new file would not read back, the old one stays, and
    /// the InputError blames the parameter "body".
    State save(const Change& change) const;

private:
    State read(const State& earlier) const;
    State readBack(const std::string& text, const State& before) const;

    std::shared_ptr<const Scene> unedited_;
    std::filesystem::path path_;
    mutable std::mutex mutex_;
    mutable std::string stamp_;  ///< Of the file that `state_` was read from.
    mutable State state_;
};

}  // namespace verdure::service
