#pragma once

#include <string>
#include <vector>

#include "render/core/image.hpp"

namespace verdure {

/// Many pictures, small and captioned, in rows on one. It keeps only the small copies.
class ContactSheet {
public:
    /// The more pictures there will be, the smaller each is. Throws InputError for too many.
    explicit ContactSheet(size_t count);

    void add(const Image& picture, std::string caption);

    bool empty() const { return cells_.empty(); }
    /// Opaque. The sheet must not be empty.
    Image picture() const;

private:
    struct Cell {
        Image thumbnail;
        std::string caption;
    };

    int longestSidePixels_;
    std::vector<Cell> cells_;
};

}  // namespace verdure
