// ETags, and the conditions that clients set with them.
#pragma once

#include "server/http/message.hpp"

namespace verdure::http {

/// An ETag, with its quotes, from an answer's bytes or from all that decides them.
std::string entityTag(std::string_view identity);
/// Compressed bytes are other bytes, so they have a tag of their own.
std::string gzipTag(const std::string& tag);

/// Whether a request names this tag, and so may be answered with 304.
bool clientHolds(const HttpRequest& request, const std::string& tag);
/// Whether an If-Match field names the revision. A weak tag never does.
bool matchesStrongly(std::string_view ifMatch, const std::string& revision);
/// Throws a Refusal unless the field is empty or names the revision.
void expectRevision(const std::string& ifMatch, const std::string& revision);

}  // namespace verdure::http
