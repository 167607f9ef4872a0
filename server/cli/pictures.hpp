// The three kinds of run of `verdure render`. `common` holds the view flags.
#pragma once

#include "server/cli/commands.hpp"

namespace verdure::cli {

/// Draws a file for each picture of each input, and any contact sheet.
void renderPictures(const RenderOptions& options, const Request& common);

/// Whether the options ask for a batch in one animation.
bool wantsFilm(const RenderOptions& options);
/// Draws each line of a batch as one frame.
void renderFilm(const RenderOptions& options, const Request& common);

/// Draws a batch as a training set.
void renderDataset(const RenderOptions& options, const Request& common);

}  // namespace verdure::cli
