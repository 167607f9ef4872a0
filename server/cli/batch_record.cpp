#include "server/cli/batch_record.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/hash.hpp"
#include "render/core/input_files.hpp"
#include "render/output/codec/json_text.hpp"
#include "render/request/parse.hpp"
#include "render/scene/edits/edit.hpp"

namespace verdure::cli {
namespace {

std::string lineOf(uint64_t work, std::string_view bytes) {
    return fmt::format("{:016x}", hashBytes(bytes, work));
}

}  // namespace

uint64_t workOf(const Scene& scene, const Request& request, FrameFormat format) {
    // The revision holds the build's hash.
    return hashBytes(scene.id + jsonLine(requestJson(request)), hashValues(editedRevision(scene), format));
}

BatchRecord::BatchRecord(const std::filesystem::path& folder) : path_(folder / ".verdure-batch") {
    expectNoInput(path_);
    std::ifstream stream(path_);
    lines_.insert(std::istream_iterator<std::string>(stream), {});
}

bool BatchRecord::isDone(uint64_t work, const std::filesystem::path& file) const {
    constexpr size_t kMaxBytes = size_t{16} << 30;
    std::error_code ignored;
    return !lines_.empty() && std::filesystem::is_regular_file(file, ignored) &&
           lines_.contains(lineOf(work, readFile(file, kMaxBytes)));
}

void BatchRecord::add(uint64_t work, std::string_view bytes) const {
    if (std::ofstream(path_, std::ios::app) << lineOf(work, bytes) + '\n' << std::flush) return;
    throw InputError(
        fmt::format("{}: cannot write it: {}", path_.string(), std::generic_category().message(errno)));
}

}  // namespace verdure::cli
