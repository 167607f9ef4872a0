#include "server/http/openapi.hpp"

#include <algorithm>
#include <sstream>

#include "render/core/text.hpp"
#include "render/output/codec/json_text.hpp"

namespace verdure::http {
namespace {

using Json = OrderedJson;

/// The part that no route changes. docs/edits.md is the source of the edit's schema.
constexpr const char* kComponents = R"({
  "securitySchemes": {
    "token": {"type": "http", "scheme": "bearer"},
    "key": {"type": "apiKey", "in": "query", "name": "key"}
  },
  "responses": {
    "Problem": {
      "description": "What was wrong, and what would be right. A 503 has Retry-After",
      "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
    }
  },
  "schemas": {
    "Problem": {
      "type": "object",
      "required": ["status", "detail"],
      "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string"},
        "parameter": {"type": "string", "description": "The one at fault, if any is"}
      }
    },
    "Edit": {
      "type": "object",
      "required": ["op"],
      "properties": {
        "op": {"type": "string", "enum": ["plant", "paint", "thin", "clear", "road"]},
        "year": {"type": "integer", "description": "When it happens; by default the scene's year"},
        "at": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
        "radius": {"type": "number", "description": "Metres"},
        "geometry": {"type": "object", "description": "A GeoJSON Polygon or MultiPolygon, or the line of a road"},
        "crs": {"type": "string"},
        "plants": {"type": "string", "enum": ["trees", "shrubs", "grass"]},
        "species": {
          "description": "A name, a mix such as 'spruce 60, birch 40', an array of names, or shares by name",
          "oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}, {"type": "object"}]
        },
        "min_dbh": {"type": "number", "description": "Centimetres"},
        "max_dbh": {"type": "number", "description": "Centimetres"},
        "regrow": {"type": "boolean"},
        "width": {"type": "number", "description": "Metres"},
        "surface": {"type": "string", "enum": ["gravel", "dirt", "paved"]},
        "height": {"type": "number", "description": "Metres"},
        "crown_diameter": {"type": "number", "description": "Metres"},
        "dbh": {"type": "number", "description": "Centimetres"},
        "per_hectare": {"type": "number"},
        "flowers": {"type": "boolean"},
        "keep": {"type": "number", "minimum": 0, "maximum": 1},
        "seed": {"type": "integer", "description": "Decides which plants are felled, and where new ones stand"},
        "uid": {"type": "string", "description": "The sender's own name for it; it is saved only once"}
      }
    },
    "Edits": {
      "oneOf": [
        {"$ref": "#/components/schemas/Edit"},
        {"type": "array", "items": {"$ref": "#/components/schemas/Edit"}}
      ]
    }
  }
})";

Json reference(const std::string& path) {
    return {{"$ref", "#/components/" + path}};
}

bool isHole(const Route& route, const std::string& name) {
    return route.pattern.find('{' + name + '}') != std::string_view::npos;
}

/// Empty unless a form is such as "draft|standard". A capital stands for a value of the caller's.
std::vector<std::string> choicesIn(const std::string& form) {
    const auto isCapital = [](unsigned char letter) { return std::isupper(letter) != 0; };
    if (form.find('|') == std::string::npos || std::any_of(form.begin(), form.end(), isCapital)) return {};
    std::vector<std::string> choices;
    std::istringstream list(form);
    for (std::string choice; std::getline(list, choice, '|');) choices.push_back(choice);
    return choices;
}

Json schemaOf(const RouteParameter& parameter) {
    Json schema{{"type", parameter.shape == ValueShape::Number ? "number" : "string"}};
    if (parameter.shape == ValueShape::Numbers) schema = {{"type", "array"}, {"items", {{"type", "number"}}}};
    if (const auto choices = choicesIn(parameter.form); !choices.empty()) schema["enum"] = choices;
    schema["x-form"] = parameter.form;
    return schema;
}

Json parameterJson(const RouteParameter& parameter, bool inPath) {
    Json json{{"name", parameter.name},
              {"in", inPath ? "path" : "query"},
              {"required", inPath || parameter.required},
              {"description", parameter.help},
              {"schema", schemaOf(parameter)}};
    if (parameter.shape == ValueShape::Numbers) json["explode"] = false;
    return json;
}

Json pathParameters(const Route& route) {
    std::vector<RouteParameter> known = route.info.parameters;
    known.push_back({"id", "NAME", "The scene's id: its file's stem, or @LON,LAT for a place"});
    known.push_back({"name", "NAME", "A built-in species"});
    known.push_back({"edit", "N", "The edit's id", ValueShape::Number});
    Json list = Json::array();
    std::string_view rest = route.pattern;
    for (size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const size_t close = rest.find('}');
        const std::string name(rest.substr(open + 1, close - open - 1));
        const auto found = std::ranges::find(known, name, &RouteParameter::name);
        list.push_back(parameterJson(found == known.end() ? RouteParameter{name} : *found, /*inPath=*/true));
        rest.remove_prefix(close + 1);
    }
    return list;
}

Json queryParameters(const Route& route) {
    Json list = Json::array();
    for (const RouteParameter& parameter : route.info.parameters) {
        if (!isHole(route, parameter.name)) list.push_back(parameterJson(parameter, /*inPath=*/false));
    }
    return list;
}

/// A POST that only reads takes the query's parameters as one object.
Json bodySchema(const Route& route) {
    if (route.access == Access::Writer) return reference("schemas/Edits");
    Json schema{{"type", "object"}, {"properties", Json::object()}};
    for (const RouteParameter& parameter : route.info.parameters) {
        if (isHole(route, parameter.name) || parameter.name == "revision") continue;
        Json member = schemaOf(parameter);
        member["description"] = parameter.help;
        schema["properties"][parameter.name] =
            parameter.name == "edits" ? reference("schemas/Edits") : member;
        if (parameter.required) schema["required"].push_back(parameter.name);
    }
    return schema;
}

Json formBody(const Route& route) {
    Json properties = Json::object();
    for (const RouteParameter& part : route.info.parameters) {
        if (isHole(route, part.name)) continue;
        Json schema = schemaOf({part.name, part.form});
        schema["description"] = part.help;
        if (part.isFile) schema["format"] = "binary";
        properties[part.name] = schema;
    }
    return {{"required", true},
            {"content",
             {{"multipart/form-data", {{"schema", {{"type", "object"}, {"properties", properties}}}}}}}};
}

Json responses(const Route& route, const std::string& method) {
    Json content = Json::object();
    for (const std::string& type : route.info.mediaTypes) content[type] = Json::object();
    const Json success{{"description", route.info.summary}, {"content", content}};
    const bool addsEdits = method == "post" && route.access == Access::Writer && !route.receive;
    Json all{{addsEdits ? "201" : "200", success}};
    if (method == "put") all["201"] = success;
    if (content.empty()) all = {{"204", {{"description", route.info.summary}}}};
    if (method == "get") all["304"] = {{"description", "If-None-Match holds the answer's ETag"}};
    all["default"] = reference("responses/Problem");
    return all;
}

Json security(const Route& route, const std::string& method, bool isPrivate) {
    const auto scheme = [](const char* name) { return Json{{name, Json::array()}}; };
    if (route.access == Access::Writer && method != "get") return Json::array({scheme("token")});
    if (route.access == Access::Anyone || !isPrivate) return Json::array();
    return Json::array({scheme("token"), scheme("key")});
}

Json operation(const Route& route, const std::string& method, bool isPrivate) {
    std::string id = method + route.info.name;
    id[method.size()] = static_cast<char>(std::toupper(id[method.size()]));
    Json json{{"operationId", id}, {"summary", route.info.summary}, {"parameters", pathParameters(route)}};
    if (route.receive) {
        json["requestBody"] = formBody(route);
    } else if (method == "post") {
        json["requestBody"] = {{"content", {{"application/json", {{"schema", bodySchema(route)}}}}}};
    } else {
        for (const Json& parameter : queryParameters(route)) json["parameters"].push_back(parameter);
    }
    json["responses"] = responses(route, method);
    json["security"] = security(route, method, isPrivate);
    return json;
}

}  // namespace

std::string openApiDocument(const std::vector<Route>& routes, const std::string& baseUrl, bool isPrivate) {
    Json paths = Json::object();
    for (const Route& route : routes) {
        if (route.info.name.empty()) continue;
        Json& item = paths[std::string(route.pattern)];
        for (const std::string& method : namesOf(route.methods)) {
            if (method != "HEAD") item[lowerCase(method)] = operation(route, lowerCase(method), isPrivate);
        }
    }
    return jsonText({{"openapi", "3.0.3"},
                     {"info",
                      {{"title", "Verdure"},
                       {"description", "Pictures, map tiles and tables of terrain, forest and grass."},
                       {"version", VERDURE_VERSION}}},
                     {"servers", Json::array({{{"url", baseUrl}}})},
                     {"paths", paths},
                     {"components", Json::parse(kComponents)}});
}

}  // namespace verdure::http
