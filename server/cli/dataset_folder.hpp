#pragma once

#include <filesystem>
#include <map>

#include "render/output/codec/json_text.hpp"
#include "render/output/frame_format.hpp"

namespace verdure::cli {

/// The folder of a training set. Beside each picture it keeps a hidden record of the work that gave it, and
/// of its annotations. A record is written last, so a picture that has one is whole. Safe across threads and
/// machines.
class DatasetFolder {
public:
    /// The extension is that of the colour pictures.
    DatasetFolder(std::filesystem::path path, std::string extension);

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path fileOf(const std::string& name, Layer layer) const;

    /// Whether a run of Verdure has drawn anything here.
    bool hasRecords() const { return std::filesystem::exists(recordOf("")); }
    /// Whether the picture's files hold exactly what this work once gave.
    bool holds(const std::string& name, uint64_t work) const;
    /// `files` has the bytes of each layer.
    void put(const std::string& name, uint64_t work, const std::map<Layer, std::string>& files,
             const OrderedJson& annotations) const;
    OrderedJson annotationsOf(const std::string& name) const;

private:
    std::filesystem::path recordOf(const std::string& name) const;

    std::filesystem::path path_;
    std::string extension_;
};

}  // namespace verdure::cli
