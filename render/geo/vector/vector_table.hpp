#pragma once

#include "render/geo/vector/table.hpp"

namespace verdure {

std::unique_ptr<Table> openVectorTable(const std::filesystem::path& path, TableShapes wanted);

}  // namespace verdure
