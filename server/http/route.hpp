// A route, with all that /openapi.json says of it.
#pragma once

#include <vector>

#include "render/request/parameters.hpp"
#include "server/http/message.hpp"

namespace verdure::http {

/// What the holes of a pattern stand for in a path, in their order.
using Captures = std::vector<std::string>;

enum class Methods : uint8_t { Get, GetAndPost, Post, Put, Delete };

enum class Access : uint8_t {
    Anyone,  ///< Even under --private.
    Reader,  ///< Under --private, it needs the token or the key.
    Writer,  ///< The same to read it. Any other method needs the token.
};

struct RouteParameter {
    std::string name;
    std::string form;  ///< For help, such as "X,Y". Lower-case words between bars are its only values.
    std::string help;
    ValueShape shape = ValueShape::Text;
    bool required = false;
    bool isFile = false;
};

struct RouteInfo {
    std::string name;  ///< Unique, in camel case. With none, the route is left out of /openapi.json.
    std::string summary;
    std::vector<std::string> mediaTypes{"application/json"};
    /// Of the query, and of the path's holes. {id} and other common holes need no entry.
    std::vector<RouteParameter> parameters;
};

struct Route {
    std::string_view pattern;  ///< Such as "/v1/scenes/{id}/render.{format}".
    Methods methods;
    std::function<HttpResponse(const HttpRequest&, const Captures&)> answer;
    RouteInfo info;
    Access access = Access::Reader;
    /// Only a route that takes files has this. It runs before the body is read, and throws to refuse it.
    std::function<std::shared_ptr<uploads::Spool>(const HttpRequest&, const Captures&)> receive;
};

/// Returns the methods' names in capitals.
std::vector<std::string> namesOf(Methods methods);

/// The table of view parameters, less those named.
std::vector<RouteParameter> viewParametersBut(const std::vector<std::string>& names);
/// The same, less those of portraits too.
std::vector<RouteParameter> sceneParametersBut(std::vector<std::string> names);
/// The view parameters that a map tile takes.
std::vector<RouteParameter> tileParameters();
RouteParameter revisionParameter();

}  // namespace verdure::http
