#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace verdure::gl {

/// One stage's source as the driver takes it, and where each of its lines came from.
class ShaderText {
public:
    /// Each `#include "path"` in `source` is replaced, once, by that embedded file. `macros` are names
    /// between spaces, which are defined after the first line.
    ShaderText(const std::string& path, std::string_view source, const std::string& macros = {});

    const std::string& path() const { return paths_.front(); }
    const std::string& text() const { return text_; }

    /// Rewrites the places in a driver's log as the real files and lines. Drivers differ in what they make of
    /// `#line`, so none is used.
    std::string withRealPlaces(const std::string& log) const;

private:
    struct Place {
        size_t file;
        int line;
    };
    void append(const std::string& path, std::string_view source, const std::string& macros);

    std::string text_;
    std::vector<std::string> paths_;
    std::vector<Place> places_;
};

/// `path` starts with shaders/.
ShaderText embeddedShader(const std::string& path, const std::string& macros);

}  // namespace verdure::gl
