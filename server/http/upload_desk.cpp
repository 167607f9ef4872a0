#include "server/http/upload_desk.hpp"

#include <fmt/core.h>

#include "render/core/process_memory.hpp"
#include "render/uploads/multipart.hpp"
#include "server/service/log.hpp"
#include "server/uploads/drafter_process.hpp"

namespace verdure::http {
namespace {

namespace fs = std::filesystem;

/// Only the stem of a temporary folder has a space, so one is never mistaken for a stored scene's.
constexpr const char* kTemporaryStem = "one picture";
constexpr size_t kUnpackedPerSentByte = 4;
constexpr size_t kLargestBodiesAtOnce = 4;
constexpr size_t kDraftsAtOnce = 4;
constexpr size_t kSmallBodiesAtOnce = 64;

fs::path temporaryFolder() {
    return fs::canonical(fs::temp_directory_path());
}

}  // namespace

UploadDesk::UploadDesk(const service::ServerLimits& limits)
    : limits_(limits),
      arriving_(kLargestBodiesAtOnce * limits.uploadBytes, /*maxWaiting=*/0),
      drafting_(kDraftsAtOnce) {
    try {
        service::forEachIdleUploadFolder(temporaryFolder(), [](const fs::path& folder) {
            if (service::stemOfUploadFolder(folder) == kTemporaryStem) fs::remove_all(folder);
        });
    } catch (const std::system_error& error) {
        service::logWarning(fmt::format("Uploads need a folder for temporary files: {}", error.what()));
    }
}

service::Gate::Ticket UploadDesk::admit(const HttpRequest& request) {
    if (request.declaredBytes > limits_.uploadBytes)
        throw Refusal(Status::ContentTooLarge,
                      fmt::format("the upload is over the limit of {} bytes", limits_.uploadBytes));
    if (boundaryOf(request.contentType).empty())
        Argument{"body"}.fail("send it as multipart/form-data, as curl -F does");
    const size_t leastWeight =
        std::max<size_t>(kLargestBodiesAtOnce * limits_.uploadBytes / kSmallBodiesAtOnce, 1);
    return arriving_.enter({}, std::max(request.declaredBytes.value_or(limits_.uploadBytes), leastWeight));
}

std::shared_ptr<uploads::Spool> UploadDesk::spoolForPicture(const HttpRequest& request) {
    service::Gate::Ticket admission = admit(request);
    return std::make_shared<uploads::Spool>(temporaryFolder(), kTemporaryStem, fs::perms::owner_all,
                                            limits_.uploadBytes, std::move(admission));
}

std::shared_ptr<uploads::Spool> UploadDesk::spoolForStore(const HttpRequest& request,
                                                          const service::SceneStore& store,
                                                          const std::string& id) {
    service::Gate::Ticket admission = admit(request);
    expectRoom(store, id, request.declaredBytes.value_or(1));
    return std::make_shared<uploads::Spool>(store.folder(), id, fs::perms::all, limits_.uploadBytes,
                                            std::move(admission));
}

uploads::UploadDraft UploadDesk::draft(const HttpRequest& request, const Deadline& deadline,
                                       const std::string& storedAs, size_t roomBytes) const {
    // The process is no part of the server, but the caches make way for about what a small upload needs.
    constexpr size_t kUsualBytes = 200 << 20;
    if (!request.spool->finish())
        throw Refusal(Status::InsufficientStorage, "the server's disk could not take the upload");
    const Reservation reserved("uploads", kUsualBytes);
    return uploads::draftInOwnProcess(
        {.folder = request.spool->folder().path(),
         .boundary = boundaryOf(request.contentType),
         .query = request.query,
         .storedAs = storedAs,
         .mostUnpackedBytes = std::min(kUnpackedPerSentByte * limits_.uploadBytes, roomBytes),
         .mostMegapixels = limits_.uploadMegapixels,
         .mostMemoryBytes = std::max(roomForFramesBytes(), 2 * kUsualBytes)},
        deadline);
}

void UploadDesk::expectRoom(const service::SceneStore& store, const std::string& id, size_t moreBytes) const {
    if (store.bytesBeside(id) + moreBytes <= limits_.storeBytes) return;
    throw Refusal(Status::InsufficientStorage,
                  fmt::format("the uploaded scenes would be over the limit of {} bytes in all; delete one",
                              limits_.storeBytes));
}

}  // namespace verdure::http
