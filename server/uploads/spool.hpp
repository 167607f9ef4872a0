#pragma once

#include <fstream>

#include "server/service/gate.hpp"
#include "server/service/upload_folder.hpp"
#include "server/uploads/draft.hpp"

namespace verdure::uploads {

/// Takes the body of an upload to the disk as it arrives.
class Spool {
public:
    /// See UploadFolder for the first three. `admission` is this upload's share of the disk.
    Spool(const std::filesystem::path& parent, const std::string& stem, std::filesystem::perms permissions,
          size_t mostBytes, service::Gate::Ticket admission)
        : admission_(std::move(admission)),
          folder_(parent, stem, permissions),
          body_(folder_.path() / kBodyFile, std::ios::binary),
          mostBytes_(mostBytes) {}

    size_t bytes() const { return bytes_; }
    size_t mostBytes() const { return mostBytes_; }
    service::UploadFolder& folder() { return folder_; }

    /// Returns false once the body is over its limit.
    bool add(std::string_view bytes) {
        bytes_ += bytes.size();
        if (bytes_ <= mostBytes_) body_ << bytes;
        return bytes_ <= mostBytes_;
    }

    /// Returns false if the disk did not take it all.
    bool finish() {
        body_.close();
        return !body_.fail();
    }

private:
    service::Gate::Ticket admission_;
    service::UploadFolder folder_;
    std::ofstream body_;
    size_t mostBytes_;
    size_t bytes_ = 0;
};

}  // namespace verdure::uploads
