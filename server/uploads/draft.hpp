// From the body of an upload to a scene, or to a model that is known to open.
#pragma once

#include <filesystem>

#include "render/request/values.hpp"

namespace verdure::uploads {

/// The name of the body's file, in the upload's folder.
constexpr const char* kBodyFile = "body";

struct DraftJob {
    std::string folder;
    std::string boundary;
    Arguments query;
    std::string storedAs;  ///< The scene file that it will become. It is empty for a single picture.
    size_t mostUnpackedBytes = 0;
    double mostMegapixels = 0;
    size_t mostMemoryBytes = 0;
};

/// What `init` would print, line by line.
struct DraftReport {
    std::vector<std::string> found;
    std::vector<std::string> assumed;
    std::vector<std::string> warnings;
};

struct UploadDraft {
    std::string sceneText;  ///< It is empty for a model.
    std::string model;
    Arguments view;
    DraftReport report;
    bool keepsEdits = true;
    /// If the upload cannot be used, this has the part and the cause, and all else is empty.
    Argument refusal;
};

/// It catches every fault. No text in the result holds a path of the server's but the model's.
UploadDraft draftUpload(const DraftJob& job);

}  // namespace verdure::uploads
