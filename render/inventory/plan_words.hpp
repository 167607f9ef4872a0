// The words of config/plans/words.json.
#pragma once

#include <optional>
#include <string>

namespace verdure {

/// What a cell or a header means under one of the file's topics, such as "paved" for "Asphalt" under
/// "surface". Of a coded value such as "AC - ASPHALT", the part after the dash counts. It is empty for an
/// unknown word.
std::optional<std::string> meaningInPlan(const std::string& topic, std::string_view word);

}  // namespace verdure
