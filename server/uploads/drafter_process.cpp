#include "server/uploads/drafter_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "render/core/files.hpp"
#include "render/core/parallel.hpp"

namespace verdure {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, name, text)
}  // namespace verdure

namespace verdure::uploads {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DraftJob, folder, boundary, query, storedAs, mostUnpackedBytes,
                                   mostMegapixels, mostMemoryBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DraftReport, found, assumed, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UploadDraft, sceneText, model, view, report, keepsEdits, refusal)

namespace {

namespace fs = std::filesystem;

constexpr const char* kJobFile = "job";
constexpr const char* kDraftFile = "draft";

// CBOR carries any bytes, where JSON's text would have to be UTF-8.
void leave(const fs::path& file, const nlohmann::json& message) {
    std::string bytes;
    nlohmann::json::to_cbor(message, bytes);
    writeFileWhole(file, bytes);
}

nlohmann::json take(const fs::path& file) {
    constexpr size_t kMostBytes = 64 << 20;
    const std::string bytes = readFile(file, kMostBytes);
    fs::remove(file);
    return nlohmann::json::from_cbor(bytes);
}

/// The process yields the cores to renders, and is the first to go if the machine's memory runs out.
void restrainThisProcess(size_t mostMemoryBytes) {
    constexpr int kNiceness = 10;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpriority(PRIO_PROCESS, 0, kNiceness);
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    std::array<size_t, 6> pages{};  // The last counts its data so far.
    std::ifstream statm("/proc/self/statm");
    for (size_t& count : pages) statm >> count;
    const rlim_t mostBytes = pages.back() * getpagesize() + mostMemoryBytes;
    const rlimit data{mostBytes, mostBytes};
    const rlimit noCore{};
    setrlimit(RLIMIT_DATA, &data);
    setrlimit(RLIMIT_CORE, &noCore);
}

/// It has none of the server's sockets or locks, and writes nothing to its log.
pid_t spawnDrafter(std::string folder) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    std::array<std::string, 4> words{"verdure", kDrafterCommand, "--threads=" + std::to_string(threadCount()),
                                     std::move(folder)};
    const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(),
                                         nullptr};
    pid_t process = 0;
    const int error = posix_spawn(&process, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw std::system_error(error, std::generic_category(), "cannot start the reader of uploads");
    return process;
}

/// Returns its status, as waitpid gives it.
int awaitOrKill(pid_t process, const Deadline& deadline) {
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (Deadline::Clock::now() > deadline.at || deadline.abandoned.stop_requested()) {
            kill(process, SIGKILL);
            waitpid(process, &status, 0);
            throw DeadlineError("the upload could not be read in the time allowed");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    return status;
}

}  // namespace

void runDrafter(const std::string& folder) {
    const auto job = take(fs::path(folder) / kJobFile).get<DraftJob>();
    restrainThisProcess(job.mostMemoryBytes);
    std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding.
    leave(fs::path(folder) / kDraftFile, draftUpload(job));
}

UploadDraft draftInOwnProcess(const DraftJob& job, const Deadline& deadline) {
    leave(fs::path(job.folder) / kJobFile, job);
    const int status = awaitOrKill(spawnDrafter(job.folder), deadline);
    if (WIFSIGNALED(status))
        Argument{"body"}.fail("one of its files is so damaged, or so large, that reading it failed");
    if (WEXITSTATUS(status) != 0)
        throw std::runtime_error("the reader of uploads could not write its result");
    auto draft = take(fs::path(job.folder) / kDraftFile).get<UploadDraft>();
    if (!draft.refusal.name.empty()) throw InputError(draft.refusal.text, draft.refusal.name);
    return draft;
}

}  // namespace verdure::uploads
