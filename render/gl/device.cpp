#include "render/gl/device.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <set>
#include <sstream>
#include <utility>

#include "render/core/error.hpp"
#include "render/core/parallel.hpp"
#include "render/core/text.hpp"
#include "render/gl/program.hpp"

namespace verdure::gl {
namespace {

template <typename Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

void expectEgl(bool succeeded, std::string_view step) {
    if (!succeeded) throw DeviceError(fmt::format("cannot {} (EGL error {:#x})", step, eglGetError()));
}

std::vector<EGLDeviceEXT> eglDevices() {
    configureDrivers();
    constexpr EGLint kMostDevices = 64;
    std::vector<EGLDeviceEXT> devices(kMostDevices);
    EGLint count = 0;
    const auto query = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    if (query == nullptr || query(kMostDevices, devices.data(), &count) == EGL_FALSE) return {};
    devices.resize(count);
    return devices;
}

bool isSoftware(EGLDeviceEXT device) {
    const auto query = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const char* extensions = query(device, EGL_EXTENSIONS);
    return extensions != nullptr &&
           std::string(extensions).find("EGL_MESA_device_software") != std::string::npos;
}

/// EGL gives the same functions for every context, so they are loaded once. Loading them again would rewrite
/// pointers that other threads are calling through.
void loadFunctions() {
    static std::mutex mutex;
    static bool loaded = false;
    const std::scoped_lock lock(mutex);
    loaded = loaded || gladLoadGL(eglGetProcAddress) != 0;
    if (!loaded) throw DeviceError("cannot load OpenGL's functions");
}

/// This is the one limit for which we need more than OpenGL 4.5 promises: two million plants of four texels.
void checkLimits() {
    constexpr GLint kLeastBufferTexels = 1 << 23;
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    if (texels < kLeastBufferTexels)
        throw DeviceError(
            fmt::format("its buffer textures hold {} texels, and {} are needed", texels, kLeastBufferTexels));
}

std::function<void(const std::string&)>& warningReport() {
    static std::function<void(const std::string&)> report = [](const std::string& line) {
        fmt::print(stderr, "Warning: {}\n", line);
    };
    return report;
}

void warn(std::string_view message) {
    warningReport()(fmt::format("the OpenGL driver says: {}", message));
}

std::string glText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

bool hasExtension(const std::string& name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; ++index) {
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index))) return true;
    }
    return false;
}

std::string currentUuid() {
    if (!hasExtension("GL_EXT_memory_object")) return {};
    constexpr GLenum kDeviceUuid = 0x9597;  // GL_DEVICE_UUID_EXT
    std::array<GLubyte, 16> bytes{};
    eglFunction<void (*)(GLenum, GLuint, GLubyte*)>("glGetUnsignedBytei_vEXT")(kDeviceUuid, 0, bytes.data());
    std::string text = fmt::format("{:02x}", fmt::join(bytes, ""));
    for (const size_t dash : {8, 13, 18, 23}) text.insert(dash, "-");
    return text;
}

/// A UUID may start with "GPU-", as nvidia-smi prints it. Other names are left as they are.
std::string withIndexForUuid(const std::string& name) {
    if (name.find('-') == std::string::npos) return name;
    for (const DeviceInfo& device : listDevices()) {
        if (lowerCase(name) == device.uuid || lowerCase(name) == "gpu-" + device.uuid)
            return std::to_string(device.index);
    }
    return name;
}

/// The indices of the devices that a choice allows, best first.
std::vector<int> candidates(const std::vector<EGLDeviceEXT>& devices, const DeviceChoice& choice) {
    // Whoever wants one context takes the best of "all", which an environment may have set for a server.
    const bool any = choice.device == "auto" || choice.device == "all";
    const bool byKind = any || choice.device == "cpu";
    const std::string wanted = withIndexForUuid(choice.device);
    std::vector<int> indices;
    for (int index = 0; index < std::ssize(devices); ++index) {
        if (any || wanted == std::to_string(index) ||
            (choice.device == "cpu" && isSoftware(devices[index]))) {
            indices.push_back(index);
        }
    }
    if (indices.empty() && !byKind) {
        throw InputError(
            fmt::format(
                "there is no device '{}'; use auto, cpu, or an index or UUID that 'verdure doctor' lists",
                choice.device),
            "device");
    }
    std::stable_partition(indices.begin(), indices.end(),
                          [&](int index) { return !isSoftware(devices[index]); });
    return indices;
}

}  // namespace

/// Owns a current EGL context and what its driver has reported.
class Session {
public:
    Session(EGLDeviceEXT device, bool withAlphaTest)
        : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)) {
        // A display is shared by every context on its device, so it is never terminated.
        expectEgl(eglInitialize(display_, nullptr, nullptr) == EGL_TRUE, "start its driver");
        expectEgl(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "select OpenGL");
        if (withAlphaTest) create(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
        create(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
        expectEgl(context_ != EGL_NO_CONTEXT, "make an OpenGL 4.5 core context");
    }
    ~Session() {
        if (eglGetCurrentContext() == context_) {
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(display_, context_);
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    void makeCurrent() {
        expectEgl(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                  "make its context current");
        loadFunctions();
        checkLimits();

        glDebugMessageCallback(&Session::report, this);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
        for (const GLenum type :
             {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DEBUG_TYPE_PORTABILITY}) {
            glDebugMessageControl(GL_DEBUG_SOURCE_API, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        }
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        if (hasAlphaTest()) eglFunction<void (*)(GLenum, GLfloat)>("glAlphaFunc")(GL_GREATER, 0.5F);
    }

    std::string takeFirstError() { return std::exchange(firstError_, {}); }

private:
    /// Does nothing if there is a context already.
    void create(EGLint profileBit) {
        // A driver reports a reset only if it is asked to, and one that cannot refuses the request.
        for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
            const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                                   4,
                                                   EGL_CONTEXT_MINOR_VERSION,
                                                   5,
                                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                   profileBit,
                                                   EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                                   onReset,
                                                   EGL_NONE};
            if (context_ == EGL_NO_CONTEXT)
                context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        }
    }

    static void report(GLenum /*source*/, GLenum type, GLuint id, GLenum /*severity*/, GLsizei /*length*/,
                       const GLchar* message, const void* user) {
        const auto& session = *static_cast<const Session*>(user);
        if (type != GL_DEBUG_TYPE_ERROR) {
            if (session.warnedOf_.insert(id).second) warn(message);
        } else if (session.firstError_.empty()) {
            session.firstError_ = message;  // Later errors are most often its consequences.
        }
    }

    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    mutable std::string firstError_;
    mutable std::set<GLuint> warnedOf_;
};

namespace {

struct Attempt {
    DeviceInfo device;
    std::unique_ptr<Session> session;  ///< Null if the device has a fault.
};

Attempt tryDevice(EGLDeviceEXT handle, int index, Profile profile = Profile::Fastest) {
    DeviceInfo device{.index = index, .software = isSoftware(handle)};
    try {
        const auto open = [&](bool forLlvmpipe) {
            auto session = std::make_unique<Session>(handle, profile == Profile::Fastest && forLlvmpipe);
            session->makeCurrent();
            device.renderer = glText(GL_RENDERER);
            return session;
        };
        // Only a context can tell the renderer's name, so the first one is a guess.
        std::unique_ptr<Session> session = open(device.software);
        if (device.isLlvmpipe() != device.software) session = open(device.isLlvmpipe());
        device.version = glText(GL_VERSION);
        device.uuid = currentUuid();
        // Mesa stands in with llvmpipe for a card that it has no driver for, and Zink may run on it too.
        device.software = device.software || device.renderer.find("llvmpipe") != std::string::npos;
        return {std::move(device), std::move(session)};
    } catch (const DeviceError& error) {
        device.fault = error.what();
        return {std::move(device), nullptr};
    }
}

}  // namespace

std::string DeviceInfo::summary() const {
    return fmt::format("device {} ({}): {}{}", index, software ? "CPU" : "GPU",
                       fault.empty() ? fmt::format("{}, OpenGL {}", renderer, version) : fault,
                       uuid.empty() ? "" : ", UUID " + uuid);
}

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> found;
    for (EGLDeviceEXT handle : eglDevices()) {
        found.push_back(tryDevice(handle, static_cast<int>(found.size())).device);
    }
    return found;
}

std::vector<DeviceChoice> eachDeviceOf(const DeviceChoice& choice) {
    std::vector<DeviceChoice> each;
    if (choice.device == "all") {
        for (const DeviceInfo& device : listDevices()) {
            if (device.fault.empty() && !device.software)
                each.push_back({std::to_string(device.index), choice.requireGpu});
        }
    } else {
        std::istringstream list(choice.device);
        for (std::string name; std::getline(list, name, ',');) each.push_back({name, choice.requireGpu});
    }
    if (each.empty()) each.push_back({.requireGpu = choice.requireGpu});
    return each;
}

void configureDrivers() {
    static std::once_flag once;
    std::call_once(once, [] {
        // Mesa warns on standard error of each device that it cannot drive, which `doctor` says instead.
        setenv("EGL_LOG_LEVEL", "fatal", /*replace=*/0);
        // llvmpipe counts the host's cores, and knows nothing of a container's quota.
        setenv("LP_NUM_THREADS", std::to_string(threadCount()).c_str(), /*replace=*/0);
        // LP_NATIVE_VECTOR_WIDTH is left alone, since 512-bit vectors crash llvmpipe 22.3.
    });
}

void onDriverWarning(std::function<void(const std::string&)> report) {
    warningReport() = std::move(report);
}

Context::Context(const DeviceChoice& choice, Profile profile) {
    const std::vector<EGLDeviceEXT> devices = eglDevices();
    std::string passedOver;
    for (const int index : candidates(devices, choice)) {
        Attempt attempt = tryDevice(devices[index], index, profile);
        if (attempt.session && !(choice.requireGpu && attempt.device.software)) {
            session_ = std::move(attempt.session);
            device_ = std::move(attempt.device);
            return;
        }
        passedOver += "; " + attempt.device.summary();
    }
    throw DeviceError(fmt::format("no {} works{}; 'verdure doctor' says what to fix",
                                  choice.requireGpu ? "GPU" : "OpenGL 4.5 device", passedOver));
}

Context::~Context() = default;

void Context::checkErrors() const {
    const GLenum code = glGetError();
    const std::string message = session_->takeFirstError();
    if (code != GL_NO_ERROR) throw DeviceError(fmt::format("OpenGL error {:#x}: {}", code, message));
    if (!message.empty()) warn(message);
}

bool Context::isLost() const {
    return glGetGraphicsResetStatus() != GL_NO_ERROR;
}

}  // namespace verdure::gl
