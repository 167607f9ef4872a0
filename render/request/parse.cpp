#include "render/request/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "render/core/error.hpp"

namespace verdure {
namespace {

std::vector<std::string> parameterNames() {
    std::vector<std::string> names;
    for (const Parameter& parameter : viewParameters()) names.push_back(parameter.name);
    return names;
}

void refuse(bool conflict, const std::string& name, std::string_view problem) {
    if (conflict) Argument{name}.fail(problem);
}

void checkAgreement(const Request& request) {
    constexpr std::string_view kOverdetermined =
        "too much is given; a camera is eye and target, eye and angles, or target, distance and angles";
    refuse(request.eye && request.target && request.headingDegrees, "heading", kOverdetermined);
    refuse(request.eye && request.target && request.pitchDegrees, "pitch", kOverdetermined);
    refuse(request.eye && request.distanceMetres, "distance", kOverdetermined);

    constexpr std::string_view kOneLens = "give only one of fov, hfov, focal_length and span";
    refuse(request.fovDegrees && request.hfovDegrees, "hfov", kOneLens);
    refuse((request.fovDegrees || request.hfovDegrees) && request.focalLengthMillimetres, "focal_length",
           kOneLens);
    refuse(request.setsFieldOfView() && request.spanMetres, "span", kOneLens);
}

Argument argumentFromJson(const std::string& name, const nlohmann::json& value) {
    if (value.is_string()) return {name, value.get<std::string>()};
    if (value.is_number() || name == "edits" || name == "landform") return {name, value.dump()};
    if (name == "layers" && value.is_array() && std::ranges::all_of(value, &nlohmann::json::is_string))
        return {name, fmt::to_string(fmt::join(value.get<std::vector<std::string>>(), ","))};
    const auto isNumber = [](const nlohmann::json& item) { return item.is_number(); };
    if (!value.is_array() || !std::all_of(value.begin(), value.end(), isNumber)) {
        Argument{name, value.dump()}.failExpecting("a number, text, or an array of numbers");
    }
    const std::string bracketed = value.dump();
    return {name, bracketed.substr(1, bracketed.size() - 2)};
}

}  // namespace

Request parseRequest(const Arguments& arguments) {
    static const std::vector<std::string> kNames = parameterNames();
    Request request;
    for (const Argument& argument : checkedArguments(arguments, kNames)) {
        const auto row = std::find(kNames.begin(), kNames.end(), argument.name) - kNames.begin();
        viewParameters()[row].read(argument, request);
    }
    checkAgreement(request);
    if (request.eye) request.eye->crs = request.crs.value_or("");
    if (request.target) request.target->crs = request.crs.value_or("");
    return request;
}

std::optional<Argument> takeArgument(Arguments& arguments, const std::string& name) {
    const auto named = std::stable_partition(arguments.begin(), arguments.end(),
                                             [&](const Argument& each) { return each.name != name; });
    const Arguments taken = checkedArguments({named, arguments.end()}, {name});
    arguments.erase(named, arguments.end());
    return taken.empty() ? std::nullopt : std::optional(taken.front());
}

Arguments argumentsFromJson(const nlohmann::json& object) {
    if (!object.is_object()) throw InputError("expected a JSON object of view parameters");
    Arguments arguments;
    for (const auto& member : object.items()) {
        if (!member.key().starts_with('_'))
            arguments.push_back(argumentFromJson(member.key(), member.value()));
    }
    return arguments;
}

Arguments argumentsFromBody(std::string_view text) {
    try {
        return argumentsFromJson(JsonReader::parse(text, "body").json());
    } catch (const InputError& error) {
        throw InputError(error.what(), error.parameter().empty() ? "body" : error.parameter());
    }
}

nlohmann::ordered_json requestJson(const Request& request) {
    using Json = nlohmann::ordered_json;
    Json object = Json::object();
    for (const Parameter& parameter : viewParameters()) {
        const std::optional<std::string> text = parameter.write(request);
        if (request.unset.contains(parameter.name)) object[parameter.name] = kUnset;
        if (!text) continue;
        object[parameter.name] =
            parameter.shape == ValueShape::Text
                ? Json(*text)
                : Json::parse(parameter.shape == ValueShape::Numbers ? "[" + *text + "]" : *text);
    }
    return object;
}

void refusePortraitParameters(const Request& request) {
    refuseGroup(request, ParameterGroup::Portrait, "it applies only to the portrait of a species or a model");
}

void refuseGroup(const Request& request, ParameterGroup group, std::string_view reason) {
    for (const Parameter& parameter : viewParameters()) {
        refuse(parameter.group == group && parameter.write(request), parameter.name, reason);
    }
}

}  // namespace verdure
