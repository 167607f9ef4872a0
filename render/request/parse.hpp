// Text and JSON to Request, and back.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "render/request/parameters.hpp"

namespace verdure {

/// Throws InputError, naming the parameter, for one that is unknown, malformed or at odds with another.
Request parseRequest(const Arguments& arguments);

/// Removes an argument that is no view parameter, and returns it. Throws InputError if it is repeated.
std::optional<Argument> takeArgument(Arguments& arguments, const std::string& name);

/// The members of a JSON object as arguments: arrays of numbers become lists between commas.
Arguments argumentsFromJson(const nlohmann::json& object);

/// The same for the text of a POST body. A fault in the JSON itself blames the parameter "body".
Arguments argumentsFromBody(std::string_view text);

/// The object that would give this request, with its members in the table's order.
nlohmann::ordered_json requestJson(const Request& request);

/// Throws InputError if the request has a parameter that only the portrait of a plant takes.
void refusePortraitParameters(const Request& request);

/// Throws InputError if the request has any parameter of a group; the message ends with `reason`.
void refuseGroup(const Request& request, ParameterGroup group, std::string_view reason);

}  // namespace verdure
