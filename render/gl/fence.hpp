#pragma once

#include <glad/gl.h>

#include <memory>

#include "render/core/deadline.hpp"

namespace verdure::gl {

/// A place among the commands.
class Fence {
public:
    /// Moves it behind all the commands so far, and sends those on their way.
    void set() {
        sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        glFlush();
    }

    /// Returns when the device has passed it, or at once if it was never set. Throws DeadlineError.
    void await(const Deadline& deadline) const {
        constexpr GLuint64 kPatienceNanoseconds = 100'000'000;
        while (sync_ && glClientWaitSync(sync_.get(), 0, kPatienceNanoseconds) == GL_TIMEOUT_EXPIRED)
            deadline.check();
    }

private:
    struct Delete {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };
    std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

}  // namespace verdure::gl
