#pragma once

#include "render/output/order.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/samples.hpp"

namespace verdure::cli {

/// One input of `verdure render`, with the edits of its flags. It is opened anew for a line that varies its
/// forest.
class BatchSubject {
public:
    /// If the options name no input, it is their data. The options must outlive it.
    BatchSubject(const RenderOptions& options, std::string input, std::string editsCrs);

    const Subject& plain() const { return plain_; }
    /// Throws InputError, naming the sample's line.
    Order orderOf(const Sample& sample, FrameFormat format) const;

private:
    Subject open(const std::optional<ForestVariation>& forest) const;

    const RenderOptions& options_;
    std::string input_;
    std::string editsCrs_;
    std::string draftOfData_;
    Subject plain_;
};

}  // namespace verdure::cli
