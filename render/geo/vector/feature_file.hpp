// The shapes and attributes of a vector file, as plain values.
#pragma once

#include "render/geo/vector/table.hpp"

namespace verdure {

struct Feature {
    size_t number;  ///< From 1, in the file's order.
    TableShapes shape;
    /// Each polygon has its rings. A line or a point is a polygon with one ring, which is not closed.
    std::vector<Polygon> parts;
    std::vector<std::string> cells;  ///< One for each column, trimmed.
};

/// Read once, from the top. Every fault is an InputError that names the file.
class FeatureFile {
public:
    /// Of a file with several layers, it takes the one that is named, or else the first with the `wanted`
    /// shapes, or else the first.
    FeatureFile(const TableSource& source, TableShapes wanted);
    ~FeatureFile();
    FeatureFile(const FeatureFile&) = delete;
    FeatureFile& operator=(const FeatureFile&) = delete;

    const std::vector<std::string>& columns() const { return columns_; }
    std::vector<std::string> layerNames() const;
    std::optional<Crs> crs() const;
    /// It passes over features that have no shape, and is empty after the last.
    std::optional<Feature> next();

    [[noreturn]] void fail(std::string_view problem) const;
    /// Throws an error that names the feature that `next` returned last.
    [[noreturn]] void failAtFeature(std::string_view problem) const;

private:
    std::unique_ptr<class VectorFile> file_;
    std::vector<std::string> columns_;
};

}  // namespace verdure
