// The text forms of parameters' values. Each fault is an InputError that names the parameter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/core/json_reader.hpp"
#include "render/request/request.hpp"

namespace verdure {

/// A parameter as it arrived, from a query, a JSON body or a flag.
struct Argument {
    std::string name;
    std::string text;

    double number(Limits limits) const;
    int64_t integer(Limits limits) const;
    /// Finite numbers between commas. `form` is what a message shows, such as "x,y[,h]".
    std::vector<double> numbers(size_t fewest, size_t most, std::string_view form) const;
    /// The index of the text among `choices`, in any letter case.
    size_t choice(const std::vector<std::string>& choices) const;

    Position position() const;
    dvec2 sunDegrees() const;
    Moment moment() const;
    Background background() const;
    std::string crsCode() const;
    uint32_t seed() const;

    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void failExpecting(std::string_view wanted) const;
};

using Arguments = std::vector<Argument>;

/// Drops names that start with an underscore, and refuses repeated and unknown ones.
Arguments checkedArguments(const Arguments& arguments, const std::vector<std::string>& known);

}  // namespace verdure
