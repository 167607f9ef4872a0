// The files of config/trees/, which hold what Verdure knows about other people's tables.
#pragma once

#include <map>

#include "render/core/json_reader.hpp"

namespace verdure {

/// Parses config/trees/NAME.json.
JsonReader treeConfig(std::string_view name);

/// The items of the array at `key`. There are none if the object has no such key.
std::vector<JsonReader> itemsAt(const JsonReader& object, const std::string& key);
std::vector<std::string> textsAt(const JsonReader& object, const std::string& key);
/// The same texts, each as its `keyOf`.
std::vector<std::string> keysAt(const JsonReader& object, const std::string& key);

/// What words mean, by their keys.
using Meanings = std::map<std::string, std::string, std::less<>>;
/// Reads an object that lists the words for each meaning. "10..22" stands for all those numbers.
Meanings meaningsAt(const JsonReader& object, const std::string& key);

}  // namespace verdure
