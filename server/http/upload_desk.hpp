#pragma once

#include "server/http/message.hpp"
#include "server/service/service.hpp"
#include "server/uploads/spool.hpp"

namespace verdure::http {

/// Admits uploads, and has them drafted. It has queues of its own, so uploads take no turn from a render.
/// Safe across threads.
class UploadDesk {
public:
    /// It removes the temporary files of any server that was killed during an upload.
    explicit UploadDesk(const service::ServerLimits& limits);

    /// For a picture, in a temporary folder. These throw to refuse a request before its body is read.
    std::shared_ptr<uploads::Spool> spoolForPicture(const HttpRequest& request);
    std::shared_ptr<uploads::Spool> spoolForStore(const HttpRequest& request,
                                                  const service::SceneStore& store, const std::string& id);

    /// Whoever drafts an upload, or opens what was drafted, holds one of these.
    [[nodiscard]] service::Gate::Ticket awaitTurn(const Deadline& deadline) {
        return drafting_.enter(deadline);
    }
    /// `storedAs` is as in DraftJob. The files may not take more than `roomBytes` either.
    uploads::UploadDraft draft(const HttpRequest& request, const Deadline& deadline,
                               const std::string& storedAs = {}, size_t roomBytes = SIZE_MAX) const;

    /// Throws if the store would be over its limit with so many more bytes, and without the id's present
    /// scene.
    void expectRoom(const service::SceneStore& store, const std::string& id, size_t moreBytes) const;

private:
    service::Gate::Ticket admit(const HttpRequest& request);

    const service::ServerLimits& limits_;
    service::Gate arriving_;  ///< It weighs the bytes of the bodies that are on the disk.
    service::Gate drafting_;
};

}  // namespace verdure::http
