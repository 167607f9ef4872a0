// An upload is first read by a process of its own. The readers of GDAL and Assimp cannot be interrupted, but
// a process can be killed when its time is up, and one that crashes or runs out of memory takes no render
// with it.
#pragma once

#include "render/core/deadline.hpp"
#include "server/uploads/draft.hpp"

namespace verdure::uploads {

/// The command with which the program starts itself as that process.
constexpr const char* kDrafterCommand = "draft-upload";

/// What that command does. It is given the upload's folder.
void runDrafter(const std::string& folder);

/// Throws InputError, blaming a part, if the upload cannot be used, and DeadlineError.
UploadDraft draftInOwnProcess(const DraftJob& job, const Deadline& deadline);

}  // namespace verdure::uploads
