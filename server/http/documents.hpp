// The bodies of the routes that answer with JSON.
#pragma once

#include "render/gl/device.hpp"
#include "server/service/catalogue.hpp"

namespace verdure::http {

std::string revisionText(const Scene& scene);
std::string sceneDocument(const Scene& scene);
std::string sceneListDocument(const service::Catalogue& catalogue);
std::string speciesListDocument(const service::Catalogue& catalogue);
std::string elevationDocument(double metres);
std::string healthDocument(const gl::DeviceInfo& device, size_t waitingRenders);

}  // namespace verdure::http
