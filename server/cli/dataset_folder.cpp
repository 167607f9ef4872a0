#include "server/cli/dataset_folder.hpp"

#include <fmt/core.h>

#include <sstream>

#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/datasets/dataset_writer.hpp"
#include "render/request/parameters.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

/// These are outputs, so they are not read with `readFile`, which would note them as inputs.
std::string contentOf(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

}  // namespace

DatasetFolder::DatasetFolder(fs::path path, std::string extension)
    : path_(std::move(path)), extension_(std::move(extension)) {}

fs::path DatasetFolder::fileOf(const std::string& name, Layer layer) const {
    if (layer == Layer::Color) return path_ / kImagesFolder / fmt::format("{}.{}", name, extension_);
    return path_ / nameOf(layer) / fmt::format("{}.{}", name, extensionOf(layer));
}

// A record's first line lists its layers and ends with a digest of the work, the files and the second line.
// That line holds the annotations.
bool DatasetFolder::holds(const std::string& name, uint64_t work) const {
    std::ifstream record(recordOf(name));
    uint64_t digest = work;
    for (size_t layer = 0; record >> layer && layer < layerNames().size();)
        digest = hashBytes(contentOf(fileOf(name, static_cast<Layer>(layer))), digest);
    record.clear();
    std::string stated;
    std::string annotations;
    return std::getline(record, stated) && std::getline(record, annotations) &&
           stated == fmt::format("#{:016x}", hashBytes(annotations, digest));
}

void DatasetFolder::put(const std::string& name, uint64_t work, const std::map<Layer, std::string>& files,
                        const OrderedJson& annotations) const {
    const auto write = [](const fs::path& file, std::string_view bytes) {
        madeFolder(file.parent_path());
        writeFileWhole(file, bytes);
    };
    std::string layers;
    uint64_t digest = work;
    for (const auto& [layer, bytes] : files) {
        write(fileOf(name, layer), bytes);
        layers += fmt::format("{} ", static_cast<int>(layer));
        digest = hashBytes(bytes, digest);
    }
    const std::string line = jsonLine(annotations);
    write(recordOf(name), fmt::format("{}#{:016x}\n{}\n", layers, hashBytes(line, digest), line));
}

OrderedJson DatasetFolder::annotationsOf(const std::string& name) const {
    const std::string record = contentOf(recordOf(name));
    return OrderedJson::parse(std::string_view(record).substr(record.find('\n') + 1));
}

fs::path DatasetFolder::recordOf(const std::string& name) const {
    return path_ / ".verdure-dataset" / name;
}

}  // namespace verdure::cli
