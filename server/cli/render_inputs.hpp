// What `verdure render` does about its inputs as a whole, before it draws the first.
#pragma once

#include "server/cli/commands.hpp"

namespace verdure::cli {

/// A pattern such as scenes/*.json also matches the edits, legends and species that lie beside the scenes.
/// This leaves those out, as `serve` does, and says so.
RenderOptions withoutSceneParts(RenderOptions options);

/// One input's picture must not replace a file that another input reads, even one whose turn comes later.
/// Throws InputError if any of `outputs`, or the contact sheet, would.
void expectNoneIsRead(const RenderOptions& options, std::vector<std::filesystem::path> outputs);

}  // namespace verdure::cli
