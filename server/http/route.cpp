#include "server/http/route.hpp"

#include "render/core/text.hpp"

namespace verdure::http {

std::vector<std::string> namesOf(Methods methods) {
    switch (methods) {
        case Methods::Get:
            return {"GET", "HEAD"};
        case Methods::GetAndPost:
            return {"GET", "HEAD", "POST"};
        case Methods::Post:
            return {"POST"};
        case Methods::Put:
            return {"PUT"};
        case Methods::Delete:
            break;
    }
    return {"DELETE"};
}

std::vector<RouteParameter> viewParametersBut(const std::vector<std::string>& names) {
    std::vector<RouteParameter> kept;
    for (const Parameter& parameter : viewParameters()) {
        if (!isAmong(parameter.name, names))
            kept.push_back({parameter.name, parameter.form, parameter.help, parameter.shape});
    }
    return kept;
}

std::vector<RouteParameter> sceneParametersBut(std::vector<std::string> names) {
    for (const Parameter& parameter : viewParameters()) {
        if (parameter.group == ParameterGroup::Portrait) names.push_back(parameter.name);
    }
    return viewParametersBut(names);
}

std::vector<RouteParameter> tileParameters() {
    std::vector<std::string> refused{"layer", "layers", "landform"};
    for (const Parameter& parameter : viewParameters()) {
        if (parameter.group != ParameterGroup::Conditions && parameter.group != ParameterGroup::Picture)
            refused.push_back(parameter.name);
    }
    std::vector<RouteParameter> taken = viewParametersBut(refused);
    taken.push_back({"layer", "color|cover", "What the tile holds"});
    return taken;
}

RouteParameter revisionParameter() {
    return {"revision", "TEXT", "If it is the scene's, caches may keep the answer for good"};
}

}  // namespace verdure::http
