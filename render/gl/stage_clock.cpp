#include "render/gl/stage_clock.hpp"

namespace verdure::gl {

void StageClock::finished(const std::string& stage) {
    if (submission_ == Submission::Stepwise) glFinish();
    charge(stage, true);
}

void StageClock::planned(const std::string& stage) {
    charge(stage, false);
}

void StageClock::charge(const std::string& stage, bool gaveWork) {
    milliseconds_[stage] += stopwatch_.lapMilliseconds();
    if (submission_ == Submission::Stepwise) return;
    GLuint query = 0;
    glCreateQueries(GL_TIMESTAMP, 1, &query);
    glQueryCounter(query, GL_TIMESTAMP);
    stamps_.push_back({{query, [](GLuint old) { glDeleteQueries(1, &old); }}, stage, gaveWork});
}

void StageClock::close() {
    GLuint64 before = 0;
    for (const Stamp& stamp : stamps_) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(stamp.query.get(), GL_QUERY_RESULT, &nanoseconds);
        if (stamp.endsWork && before > 0) {
            const double milliseconds = 1e-6 * static_cast<double>(std::max(nanoseconds, before) - before);
            milliseconds_["gpu_" + stamp.stage] += milliseconds;
            milliseconds_["gpu"] += milliseconds;
        }
        before = nanoseconds;
    }
}

}  // namespace verdure::gl
