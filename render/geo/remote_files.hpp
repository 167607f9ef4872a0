// Files on web servers, which GDAL reads by ranges of bytes.
#pragma once

#include <stdexcept>
#include <string>

namespace verdure {

/// A source of data did not deliver, through no fault of the caller: HTTP 503, exit code 1. The same work
/// may succeed later.
class SourceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The name by which GDAL reads a URL in parts. A folder in front of the URL is dropped, since a scene puts
/// its own before every name. Any other name stays as it is.
std::string gdalNameOf(const std::string& name);

/// Takes a name of GDAL's.
bool isRemote(const std::string& name);

/// Whether there is certainly no file at a path or URL, for which a server must answer 404. Throws
/// SourceError if that cannot be told.
bool isAbsent(const std::string& name);

/// Throws GDAL's last error about a file: a SourceError if the file is on a server, and else an InputError.
[[noreturn]] void failReading(const std::string& name, std::string_view problem);

}  // namespace verdure
