#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;

namespace verdure::tiles {

/// An SQLite file, made if it is missing. Faults name it; those of its path or its form are InputErrors.
class Database {
public:
    /// An integer, a text or a blob.
    using Value = std::variant<int, std::string_view, std::span<const char>>;
    using Rows = std::vector<std::vector<std::string>>;

    explicit Database(std::filesystem::path file);

    /// Runs one statement, with a value for each of its question marks.
    Rows run(const char* sql, std::initializer_list<Value> values = {}) const;

    /// All of the work reaches the file, or none.
    template <typename Work>
    void transact(Work work) const {
        run("BEGIN IMMEDIATE");
        try {
            work();
            run("COMMIT");
        } catch (...) {
            rollBack();
            throw;
        }
    }

private:
    void check(int code) const;
    void rollBack() const;

    std::filesystem::path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace verdure::tiles
