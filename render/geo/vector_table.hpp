#pragma once

#include "render/geo/table.hpp"

namespace verdure {

std::unique_ptr<Table> openVectorTable(const std::filesystem::path& path, TableShapes wanted);

}  // namespace verdure
