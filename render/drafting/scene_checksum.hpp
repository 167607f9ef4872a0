// Tells a scene that is as `init` wrote it from one that has been edited since.
#pragma once

#include <cstdint>
#include <string>

namespace verdure {

/// A draft's text, with the key `init_checksum` added.
std::string withChecksum(const std::string& draftText);

enum class Authorship : uint8_t {
    Init,     ///< Not a byte has changed.
    Unknown,  ///< It has the form in which version 0.1.0 wrote scenes, with no checksum.
    Hand,
};
Authorship authorshipOf(const std::string& text);

}  // namespace verdure
