// Puts what drafting has to say in the terms of the form that was sent, since the sender knows no others.
#pragma once

#include "server/uploads/draft.hpp"

namespace verdure::uploads {

/// The part of the form that caused the exception which is being handled, and the cause.
Argument refusalOf(const DraftJob& job);

/// Takes the server's paths, and the keys of the drafted scene file, out of a draft's refusal and report.
void wordForSender(UploadDraft& draft, const DraftJob& job);

}  // namespace verdure::uploads
