#include "server/service/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace verdure::service {
namespace {

prometheus::MetricFamily familyOf(const Reading& reading) {
    using enum prometheus::MetricType;
    prometheus::MetricFamily family{reading.name, reading.help,
                                    reading.name.ends_with("_total") ? Counter : Gauge};
    for (const auto& [name, value] : reading.values) {
        prometheus::ClientMetric& metric = family.metric.emplace_back();
        if (!reading.label.empty()) metric.label = {{reading.label, name}};
        metric.counter.value = metric.gauge.value = value;
    }
    return family;
}

}  // namespace

struct Metrics::Families {
    prometheus::Registry registry;
    prometheus::Family<prometheus::Counter>& answers = prometheus::BuildCounter()
                                                           .Name("verdure_requests_total")
                                                           .Help("Answers; 499 if the client had gone")
                                                           .Register(registry);
    prometheus::Family<prometheus::Histogram>& seconds = prometheus::BuildHistogram()
                                                             .Name("verdure_request_seconds")
                                                             .Help("From a whole request to its answer")
                                                             .Register(registry);
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}

Metrics::~Metrics() = default;

void Metrics::countAnswer(const std::string& route, int status, double seconds) {
    static const prometheus::Histogram::BucketBoundaries kBounds{0.005, 0.025, 0.1, 0.25, 0.5, 1,
                                                                 2.5,   5,     10,  30,   120};
    families_->answers.Add({{"route", route}, {"status", std::to_string(status)}}).Increment();
    families_->seconds.Add({{"route", route}}, kBounds).Observe(seconds);
}

std::string Metrics::text(const std::vector<Reading>& readings) const {
    std::vector<prometheus::MetricFamily> all = families_->registry.Collect();
    for (const Reading& reading : readings) all.push_back(familyOf(reading));
    return prometheus::TextSerializer().Serialize(all);
}

}  // namespace verdure::service
