#include "render/inventory/svs_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>

#include "render/core/error.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/inventory/svs_file.hpp"

namespace verdure {
namespace {

namespace fs = std::filesystem;

struct IndexEntry {
    size_t line;
    std::string title;
    std::string file;
};

[[noreturn]] void refuse(const TableLayer& layer, std::string_view problem) {
    throw InputError(fmt::format("{}: {}", layer.file.string(), problem));
}

/// It is empty if the file is no index.
std::optional<std::vector<IndexEntry>> entriesOf(const TableLayer& layer) {
    std::optional<std::vector<IndexEntry>> entries;
    size_t number = 0;
    for (const std::string& whole : svsLinesOf(layer.file)) {
        ++number;
        const std::string line(trimmed(whole));
        if (line.empty() || line.starts_with(';')) continue;
        if (!entries && !lowerCase(line).starts_with("#treelistindex")) break;
        if (!entries) entries.emplace();
        if (line.starts_with('#')) continue;
        IndexEntry entry{number};
        // Paths from Windows hold backslashes, so no character escapes a quote.
        std::istringstream(line) >> std::quoted(entry.title, '"', '\0') >> std::quoted(entry.file, '"', '\0');
        if (entry.file.empty() || !isUtf8(line))
            refuse(layer, fmt::format(
                              "line {}: give a title and a file's name, each in quotation marks and in UTF-8",
                              number));
        entries->push_back(std::move(entry));
    }
    return entries;
}

void keepOneStand(const TableLayer& layer, std::vector<IndexEntry>& entries) {
    const auto standOf = [](const IndexEntry& entry) { return valueInSvsTitle(entry.title, "stand"); };
    std::set<std::string> stands;
    for (const IndexEntry& entry : entries) stands.insert(standOf(entry));
    const std::string advice =
        fmt::format("give --select Stand=NAME, with one of: {}", fmt::join(stands, ", "));
    for (const auto& [column, values] : layer.select) {
        if (lowerCase(column) != "stand" || values.size() != 1 || !stands.contains(values.front()))
            refuse(layer, advice);
        std::erase_if(entries, [&, &wanted = values.front()](const IndexEntry& entry) {
            return standOf(entry) != wanted;
        });
    }
    if (layer.select.empty() && stands.size() > 1)
        refuse(layer, fmt::format("it holds {} stands; {}", stands.size(), advice));
}

/// Only the index's own folder is searched, since a path in it may be one of another machine.
std::optional<fs::path> findFile(const fs::path& index, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path named = fs::path(name).lexically_normal();
    const bool staysInside = named.is_relative() && *named.begin() != "..";
    for (const fs::path& candidate : {staysInside ? named : named.filename(), named.filename()}) {
        std::error_code error;
        if (fs::is_regular_file(index.parent_path() / candidate, error))
            return index.parent_path() / candidate;
    }
    return std::nullopt;
}

/// A year may have a file from before a harvest or a fire, and one from after it. The last one counts.
std::map<int, fs::path> filesByYear(const TableLayer& layer, const std::vector<IndexEntry>& entries,
                                    InventoryReport& report) {
    std::map<int, fs::path> files;
    std::vector<std::string> missing;
    for (const IndexEntry& entry : entries) {
        const std::optional<int> year = yearInSvsTitle(entry.title);
        if (!year)
            refuse(layer, fmt::format("line {}: the title '{}' has no year; add one, as in Year=2030",
                                      entry.line, excerpt(entry.title)));
        if (const std::optional<fs::path> file = findFile(layer.file, entry.file)) {
            files[*year] = *file;
        } else {
            missing.push_back(fmt::format("{} ({})", excerpt(entry.file), *year));
        }
    }
    const std::string names = fmt::format("{}", fmt::join(missing, ", "));
    if (entries.empty()) refuse(layer, "the index names no files");
    if (files.empty()) refuse(layer, fmt::format("none of the files that it names is beside it: {}", names));
    if (!missing.empty()) {
        report.warnings.push_back(
            fmt::format("{}: it names files that are not there, so only the others are used: {}",
                        layer.file.string(), names));
    }
    return files;
}

/// Joins the surveys into one list. A stand file's tree numbers repeat, so a tree is known by its position.
class SurveyJoiner {
public:
    explicit SurveyJoiner(const TableLayer& layer) {
        records_.place = {.file = layer.file.string(), .frame = Georeference::Frame::Plot};
    }

    void add(const TreeRecords& survey, int year, int endYear) {
        records_.years.push_back(year);
        if (!survey.place.bounds.empty()) {
            records_.place.bounds.add(survey.place.bounds.min);
            records_.place.bounds.add(survey.place.bounds.max);
        }
        std::map<std::pair<double, double>, int> treesAtPlace;
        for (ListedTree tree : survey.trees) {
            const std::tuple key(tree.at.x, tree.at.y, treesAtPlace[{tree.at.x, tree.at.y}]++);
            tree.number = numbers_.try_emplace(key, numbers_.size() + 1).first->second;
            tree.sourceId = records_.texts.addOnce(survey.texts[tree.sourceId]);
            tree.name = tree.sourceSpecies = records_.texts.addOnce(survey.texts[tree.name]);
            tree.years = {static_cast<int16_t>(year), static_cast<int16_t>(endYear)};
            records_.trees.push_back(tree);
        }
    }

    TreeRecords& records() { return records_; }

private:
    TreeRecords records_;
    std::map<std::tuple<double, double, int>, uint32_t> numbers_;
};

TreeRecords readIndex(const TableLayer& layer, std::vector<IndexEntry> entries, InventoryReport& report) {
    keepOneStand(layer, entries);
    const std::map<int, fs::path> files = filesByYear(layer, entries, report);
    SurveyJoiner joiner(layer);
    for (auto file = files.begin(); file != files.end(); ++file) {
        // The files of one index are alike, so only the first one's findings are told.
        InventoryReport untold;
        const auto next = std::next(file);
        joiner.add(readSvsSurvey(file->second, file == files.begin() ? report : untold), file->first,
                   next == files.end() ? YearSpan().end : next->first);
        if (joiner.records().trees.size() > kMaxListedTrees)
            refuse(layer, fmt::format("its files have more than the limit of {} trees", kMaxListedTrees));
    }
    if (joiner.records().trees.empty()) refuse(layer, "its files have no trees");
    return std::move(joiner.records());
}

}  // namespace

TreeRecords readSvsLayer(const TableLayer& layer, InventoryReport& report) {
    std::optional<std::vector<IndexEntry>> entries = entriesOf(layer);
    if (!entries && !layer.select.empty()) refuse(layer, "it is one stand, so --select does not apply");
    TreeRecords records =
        entries ? readIndex(layer, *std::move(entries), report) : readSvsFile(layer.file, report);
    records.reading = {.file = layer.file,
                       .speciesCodes = layer.speciesCodes.empty() ? "fvs" : layer.speciesCodes};
    return records;
}

}  // namespace verdure
