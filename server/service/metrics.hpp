#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace verdure::service {

/// A figure that another part of the server keeps. It is a counter if its name ends with "_total".
struct Reading {
    std::string name;
    std::string help;
    std::string label;                     ///< Empty if there is only one value.
    std::map<std::string, double> values;  ///< By that label.
};

/// Counts answers, and writes Prometheus' text format. Safe across threads.
class Metrics {
public:
    Metrics();
    ~Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;

    /// `route` is one of a fixed few, and never a client's text.
    void countAnswer(const std::string& route, int status, double seconds);

    std::string text(const std::vector<Reading>& readings) const;

private:
    struct Families;
    std::unique_ptr<Families> families_;
};

}  // namespace verdure::service
