#include "render/output/photo_sphere.hpp"

#include <fmt/core.h>

#include "render/scene/coordinates.hpp"
#include "render/view/lens.hpp"

namespace verdure {
namespace {

/// The properties are those of Google's Photo Sphere XMP Metadata.
constexpr std::string_view kPacket =
    "<?xpacket begin=\"\xEF\xBB\xBF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>"
    R"(
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/">
<GPano:ProjectionType>equirectangular</GPano:ProjectionType>
<GPano:UsePanoramaViewer>True</GPano:UsePanoramaViewer>
<GPano:FullPanoWidthPixels>{0}</GPano:FullPanoWidthPixels>
<GPano:FullPanoHeightPixels>{1}</GPano:FullPanoHeightPixels>
<GPano:CroppedAreaImageWidthPixels>{0}</GPano:CroppedAreaImageWidthPixels>
<GPano:CroppedAreaImageHeightPixels>{1}</GPano:CroppedAreaImageHeightPixels>
<GPano:CroppedAreaLeftPixels>0</GPano:CroppedAreaLeftPixels>
<GPano:CroppedAreaTopPixels>0</GPano:CroppedAreaTopPixels>
<GPano:PoseHeadingDegrees>{2:.2f}</GPano:PoseHeadingDegrees>
<GPano:PosePitchDegrees>{3:.2f}</GPano:PosePitchDegrees>
<GPano:PoseRollDegrees>{4:.2f}</GPano:PoseRollDegrees>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>)";

/// To a hundredth of a degree, and never minus zero.
double roundedDegrees(double degrees) {
    return std::round(100 * degrees) / 100 + 0.0;
}

}  // namespace

std::string photoSphereXmp(const Shot& shot) {
    const View& view = shot.view;
    if (!view.panorama || view.panorama->projection != Projection::Equirectangular) return {};
    const Camera& camera = view.camera;
    const dvec2 ground = view.surface->groundOf(camera.eye);
    const dvec2 north = inWorld(*view.surface, ground, shot.scene.ground->trueNorthAt(ground));
    const double heading = std::fmod(roundedDegrees(bearingOf(north, aheadOf(camera))), 360);
    const double pitch = glm::degrees(std::asin(glm::clamp(camera.forward.z, -1.0, 1.0)));
    const double roll =
        camera.up.z == 0 && camera.right.z == 0 ? 0 : glm::degrees(std::atan2(-camera.right.z, camera.up.z));
    return fmt::format(kPacket, camera.sizePixels.x, camera.sizePixels.y, heading, roundedDegrees(pitch),
                       roundedDegrees(roll));
}

}  // namespace verdure
