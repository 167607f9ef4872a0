// Vectors and boxes. In every space, x is east, y is north and z is up.
#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>
#include <limits>
#include <numbers>
#include <span>

namespace verdure {

using glm::dmat3, glm::dmat4, glm::mat3, glm::mat4;
using glm::dvec2, glm::dvec3, glm::dvec4, glm::vec2, glm::vec3, glm::vec4;
using glm::ivec2, glm::ivec3, glm::ivec4, glm::u8vec4, glm::uvec2, glm::uvec4;

constexpr double kPi = std::numbers::pi;
constexpr float kPiF = std::numbers::pi_v<float>;

template <typename T>
constexpr T square(T value) {
    return value * value;
}

template <typename T>
constexpr T saturate(T value) {
    return value < T(0) ? T(0) : (value > T(1) ? T(1) : value);
}

/// An axis-aligned box; empty until a point is added.
template <int Dimensions>
struct Box {
    using Point = glm::vec<Dimensions, double>;
    Point min{std::numeric_limits<double>::infinity()};
    Point max{-std::numeric_limits<double>::infinity()};

    void add(const Point& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    bool empty() const { return glm::any(glm::greaterThan(min, max)); }
    Point size() const { return max - min; }
    Point centre() const { return (min + max) * 0.5; }
    Point nearest(const Point& point) const { return glm::clamp(point, min, max); }
    bool contains(const Point& point) const { return nearest(point) == point; }
    double distanceTo(const Point& point) const { return glm::distance(nearest(point), point); }
    Box grown(double margin) const { return {min - margin, max + margin}; }
    Box clippedTo(const Box& other) const { return {glm::max(min, other.min), glm::min(max, other.max)}; }
    bool overlaps(const Box& other) const { return !clippedTo(other).empty(); }

    static constexpr int kCorners = 1 << Dimensions;
    Point corner(int index) const {
        Point point;
        for (int axis = 0; axis < Dimensions; ++axis)
            point[axis] = (index >> axis & 1) != 0 ? max[axis] : min[axis];
        return point;
    }
};
using Box2 = Box<2>;
using Box3 = Box<3>;

inline Box2 boundsOf(std::span<const dvec2> points) {
    Box2 bounds;
    for (const dvec2 point : points) bounds.add(point);
    return bounds;
}

/// The square holds its south and west edges, but not the others.
inline bool liesInSquare(dvec2 point, dvec2 southWest, double side) {
    return point.x >= southWest.x && point.y >= southWest.y && point.x < southWest.x + side &&
           point.y < southWest.y + side;
}

/// Multiplies two points as complex numbers. A factor with whole parts turns and scales, and takes whole
/// points to whole points.
inline dvec2 times(dvec2 point, dvec2 factor) {
    return {point.x * factor.x - point.y * factor.y, point.x * factor.y + point.y * factor.x};
}

/// Rec. 709 luminance of a linear colour.
inline float luminance(const vec3& linear) {
    return glm::dot(linear, vec3(0.2126F, 0.7152F, 0.0722F));
}

}  // namespace verdure
