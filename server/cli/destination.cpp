#include "server/cli/destination.hpp"

#include <fmt/core.h>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/input_files.hpp"

namespace verdure::cli {
namespace {

namespace fs = std::filesystem;

fs::path normal(const fs::path& file) {
    return fs::absolute(file).lexically_normal();
}

}  // namespace

Destination::Destination(const RenderOptions& options)
    : path_(options.output), sheet_(options.contactSheet), extension_(options.format) {
    if (!options.contactSheet.empty()) claimed_.insert(normal(options.contactSheet));
    if (path_.empty() && claimed_.empty())
        throw InputError("say where the pictures go, with -o FILE, -o FOLDER/ or --contact-sheet FILE");
    std::error_code ignored;
    isFolder_ = options.output.ends_with('/') || fs::is_directory(path_, ignored);
    const bool isFile = !isFolder_ && !path_.empty();
    if (extension_.empty() && isFile) extension_ = path_.extension().string().erase(0, 1);
    if ((isFile || !extension_.empty()) && !frameFormatNamed(extension_)) {
        throw InputError(fmt::format("{}: unknown format '{}'; use {}, as its extension or with --format",
                                     options.output, extension_, kFrameFormatNames));
    }
    if (!isFile) return;
    if (options.inputs.size() > 1 || options.allViews || !options.batch.empty())
        throw InputError(
            fmt::format("several pictures need a folder: end -o with a slash{}",
                        options.batch.empty() ? "" : ", or with .webp or .apng for one animation"));
    expectFolderFor(path_);
}

FrameFormat Destination::formatOf(const Request& request) const {
    return frameFormatNamed(extensionFor(request)).value();
}

fs::path Destination::fileOf(std::string name, const Request& request) const {
    if (path_.empty()) return {};
    // A scene may name its views as it likes, but cannot write outside the folder.
    std::ranges::replace_if(
        name, [](char letter) { return letter == '/' || letter == '\0'; }, '_');
    return isFolder_ ? path_ / fmt::format("{}.{}", name, extensionFor(request)) : path_;
}

fs::path Destination::claim(std::string name, const Request& request) {
    if (!sheet_.empty()) expectNoInput(sheet_);
    fs::path file = fileOf(std::move(name), request);
    if (file.empty()) return file;
    expectNoInput(file);
    if (!claimed_.insert(normal(file)).second)
        throw InputError(fmt::format("{}: two pictures have this one name", file.string()));
    return file;
}

void Destination::prepare() const {
    std::error_code ignored;  // A failure shows when a file is written.
    if (isFolder_) fs::create_directories(path_, ignored);
}

std::string Destination::extensionFor(const Request& request) const {
    if (!extension_.empty()) return extension_;
    return request.layers ? "zip" : extensionOf(request.layer.value_or(Layer::Color));
}

}  // namespace verdure::cli
