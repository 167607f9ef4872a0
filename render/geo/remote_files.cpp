#include "render/geo/remote_files.hpp"

#include <cpl_http.h>
#include <cpl_vsi.h>
#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/gdal.hpp"

namespace verdure {
namespace {

constexpr std::string_view kUrlPrefix = "/vsicurl/";

/// GDAL's files do not tell a 404 from other failures once they have met one, so the server is asked afresh.
bool answersNotFound(const std::string& url) {
    const CPLStringList options(CSLTokenizeString("NO_BODY=YES"));
    const std::unique_ptr<CPLHTTPResult, decltype(&CPLHTTPDestroyResult)> result(
        CPLHTTPFetch(url.c_str(), options.List()), &CPLHTTPDestroyResult);
    if (!result) throw SourceError(CPLGetLastErrorMsg());
    if (result->pszErrBuf == nullptr) return false;
    if (std::string_view(result->pszErrBuf) == "HTTP error code : 404") return true;
    throw SourceError(result->pszErrBuf);
}

}  // namespace

std::string gdalNameOf(const std::string& name) {
    if (name.starts_with("/vsi")) return name;
    for (const std::string_view scheme : {"/http://", "/https://"}) {
        if (const size_t start = ('/' + name).find(scheme); start != std::string::npos)
            return std::string(kUrlPrefix) + name.substr(start);
    }
    return name;
}

bool isRemote(const std::string& name) {
    return !VSIIsLocal(name.c_str());
}

bool isAbsent(const std::string& name) {
    startGdal();
    if (const std::string file = gdalNameOf(name); file.starts_with(kUrlPrefix))
        return answersNotFound(file.substr(kUrlPrefix.size()));
    std::error_code error;
    const bool exists = std::filesystem::exists(name, error);
    if (error) throw SourceError(error.message());
    return !exists;
}

void failReading(const std::string& name, std::string_view problem) {
    const std::string message = fmt::format("{}: {}: {}", name, problem, CPLGetLastErrorMsg());
    if (isRemote(gdalNameOf(name))) throw SourceError(withoutUrlSecrets(message));
    throw InputError(message);
}

}  // namespace verdure
