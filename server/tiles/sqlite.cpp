#include "server/tiles/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "render/core/error.hpp"

namespace verdure::tiles {
namespace {

/// Long enough for a GIS that is reading the file to let go of it.
constexpr int kBusyMilliseconds = 60'000;

int bindValue(sqlite3_stmt* statement, int place, const Database::Value& value) {
    if (const auto* number = std::get_if<int>(&value)) return sqlite3_bind_int(statement, place, *number);
    if (const auto* text = std::get_if<std::string_view>(&value))
        return sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr, SQLITE_UTF8);
    const auto blob = std::get<std::span<const char>>(value);
    return sqlite3_bind_blob64(statement, place, blob.data(), blob.size(), nullptr);
}

std::vector<std::string> rowOf(sqlite3_stmt* statement) {
    std::vector<std::string> row(sqlite3_column_count(statement));
    for (int column = 0; std::string & cell : row) {
        const unsigned char* text = sqlite3_column_text(statement, column++);
        if (text != nullptr) cell = reinterpret_cast<const char*>(text);
    }
    return row;
}

}  // namespace

Database::Database(std::filesystem::path file) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    // SQLite would take a relative name that starts with "file:" for a URI.
    const int code = sqlite3_open(std::filesystem::absolute(file_).c_str(), &opened);
    connection_.reset(opened);
    check(code);
    check(sqlite3_busy_timeout(opened, kBusyMilliseconds));
}

Database::Rows Database::run(const char* sql, std::initializer_list<Value> values) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int place = 1; const Value& value : values) check(bindValue(statement, place++, value));
    Rows rows;
    for (int code = sqlite3_step(statement); code != SQLITE_DONE; code = sqlite3_step(statement)) {
        if (code != SQLITE_ROW) check(code);
        rows.push_back(rowOf(statement));
    }
    return rows;
}

void Database::check(int code) const {
    if (code == SQLITE_OK) return;
    const std::string message = fmt::format("{}: {}", file_.string(), sqlite3_errmsg(connection_.get()));
    if (code == SQLITE_CANTOPEN || code == SQLITE_READONLY || code == SQLITE_NOTADB || code == SQLITE_CORRUPT)
        throw InputError(message);
    throw std::runtime_error(message);
}

void Database::rollBack() const {
    // It fails if the fault, such as a full disk, has rolled back already.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace verdure::tiles
