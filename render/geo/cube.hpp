// A planet's ground space: the six faces of an equiangular cube (Ronchi et al. 1996), laid in a row with a
// face's width between them. A face's coordinates run on into the gaps, where they name the places of its
// neighbours, so whatever is sampled on a lattice with a border needs to know nothing of edges.
#pragma once

#include "render/core/math.hpp"

namespace verdure::cube {

/// Four round the equator, eastwards from longitude 0; then the north and the south.
constexpr int kFaces = 6;
constexpr int kNorthFace = 4;
constexpr int kSouthFace = 5;
/// In the ground space's units, each of which is from 0.8 to 1.4 metres on the globe.
constexpr double kFaceUnits = 1 << 23;
/// Square metres in a square unit at a face's centre, where they are most.
constexpr double kMostStretch = 1.424;
constexpr double kMostUnitsPerMetre = 1.26;

Box2 faceBox(int face);
/// The face that a point is on, or in whose gap it lies.
int faceOf(dvec2 ground);

dvec3 directionOf(dvec2 ground);
/// On the face that holds it.
dvec2 groundOf(const dvec3& direction);
/// Returns a point in one face's coordinates, or NaN if it is too far round the globe for them.
dvec2 groundOn(int face, const dvec3& direction);

/// Its columns are the metres that one unit along x and along y take a point, in a level frame that is
/// turned as little from those axes as can be. The matrix is symmetric.
glm::dmat2 metresPerUnit(dvec2 ground);
/// The axes of that frame on the globe, and up.
dmat3 frameAt(dvec2 ground);

}  // namespace verdure::cube
