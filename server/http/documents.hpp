// The bodies of the routes that answer with JSON.
#pragma once

#include "server/service/service.hpp"

namespace verdure::http {

std::string revisionText(const Scene& scene);
std::string sceneDocument(const Scene& scene);
std::string sceneListDocument(const service::Service& service, bool hasToken);
std::string speciesListDocument(const service::Catalogue& catalogue);
std::string elevationDocument(const Scene& scene, dvec2 ground);
std::string siteDocument(const Scene& scene, dvec2 ground);

}  // namespace verdure::http
