// The ways in which glTF wraps its bytes: the GLB container, and URIs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace verdure {

struct GltfChunks {
    std::string_view json;
    std::string_view binary;
};

/// Empty if the bytes are neither a GLB of version 2 nor a JSON object.
std::optional<GltfChunks> chunksOf(std::string_view bytes);

/// Percent-encodes all that is not ASCII. Some exporters write names in the system's code page, which a JSON
/// parser refuses. Only URIs matter among them, and those are decoded again.
std::string asAscii(std::string_view json);

std::string percentDecoded(std::string_view uri);

bool isDataUri(std::string_view uri);
std::string dataOf(std::string_view dataUri);

}  // namespace verdure
