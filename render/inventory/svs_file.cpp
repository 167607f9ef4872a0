#include "render/inventory/svs_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>
#include <sstream>

#include "render/core/error.hpp"
#include "render/core/files.hpp"
#include "render/core/text.hpp"
#include "render/geo/vector/table.hpp"
#include "render/inventory/keys.hpp"
#include "render/inventory/surveys.hpp"
#include "render/inventory/tree_config.hpp"
#include "render/inventory/units.hpp"

namespace verdure {
namespace {

constexpr size_t kMaxSvsBytes = 256 << 20;

/// The fields of format 2. Format 1 lacks Number and Lean.
enum Field : uint8_t {
    Code,
    Number,
    PlantClass,
    CrownClass,
    Status,
    Dbh,
    Height,
    Lean,
    Felling,
    EndDiameter,
    FirstCrownRadius,
    X = 20,
    Y,
    Z,
    FieldCount
};
constexpr int kCrownRadii = 4;  ///< Each is followed by a crown ratio.

/// The Forest Vegetation Simulator gives its snags and burnt trees the plant classes from here up to 98.
constexpr double kFirstDeadClass = 90;
constexpr double kDefaultClass = 99;

/// Range poles, flames and the like share the list with the plants.
bool isProp(const std::string& code) {
    static const std::vector<std::string> kProps = textsAt(treeConfig("words"), "svs_props");
    return code.starts_with('@') || isAmong(lowerCase(code), kProps);
}

std::vector<std::string> wordsOf(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
}

class SvsReader {
public:
    explicit SvsReader(const std::filesystem::path& path) {
        records_.place = {.file = path.string(), .frame = Georeference::Frame::Plot};
        for (const std::string& line : svsLinesOf(path)) {
            ++line_;
            std::vector<std::string> words = wordsOf(line);
            if (words.empty() || words[0].starts_with(';')) continue;
            words[0].starts_with('#') ? readCommand(words) : readTree(std::move(words));
        }
    }

    TreeRecords finish(InventoryReport& report) && {
        const std::string& file = records_.place.file;
        if (!metric_)
            report.assumed.emplace_back("the SVS file is in feet and inches, since it has no #UNITS line");
        report.addDetails({metric_ == true ? "SVS, in metres and centimetres" : "SVS, in feet and inches"});
        props_.warn(report, file, "skipped: not a plant");
        stumps_.warn(report, file, "skipped: a stump");
        convertToMetres();
        return std::move(records_);
    }

private:
    [[noreturn]] void fail(std::string_view problem) const {
        throw InputError(fmt::format("{}: line {}: {}", records_.place.file, line_, problem));
    }

    double numberAt(const std::vector<std::string>& words, size_t index) const {
        constexpr double kLargest = 1e7;
        const std::string word = index < words.size() ? words[index] : "";
        const std::optional<double> value = plainNumber(word);
        if (!value || std::abs(*value) > kLargest)
            fail(fmt::format("'{}' is not a number that fits here", excerpt(word)));
        return *value;
    }

    void readCommand(const std::vector<std::string>& words) {
        const std::string command = lowerCase(words[0]);
        if (command == "#treelistindex")
            fail("an index starts with #TREELISTINDEX, and names no other index");
        if (command == "#title") {
            if (const std::optional<int> year = yearInSvsTitle(fmt::format("{}", fmt::join(words, " "))))
                records_.years = {*year};
        }
        if (command == "#plotorigin") origin_ = {numberAt(words, 1), numberAt(words, 2)};
        if (command == "#plotsize") plotSize_ = {numberAt(words, 1), numberAt(words, 2)};
        if (command == "#roundplot") plotSize_ = dvec2(numberAt(words, 1));  // Its diameter.
        if (command != "#units") return;
        const std::string system = words.size() > 1 ? lowerCase(words[1]) : "";
        if (system != "metric" && system != "english") fail("#UNITS is ENGLISH or METRIC");
        metric_ = system == "metric";
    }

    void readTree(std::vector<std::string> words) {
        const auto place = [&] { return fmt::format("line {}", line_); };
        if (isProp(words[Code])) return props_.add(place);
        if (words.size() == FieldCount - 2) {
            words.insert(words.begin() + Number, "");
            words.insert(words.begin() + Lean, "0");
        }
        if (words.size() != FieldCount) {
            fail(fmt::format("it has {} fields; a tree has {} in format 2, and {} in format 1", words.size(),
                             int{FieldCount}, FieldCount - 2));
        }
        if (!isUtf8(words[Code] + words[Number])) fail("it is not UTF-8 text");
        // 0 and 3 lie on the ground, with and without branches; 1 stands; 2 is a stump. 10 more is the same.
        const int status = static_cast<int>(numberAt(words, Status)) % 10;
        if (status == 2) return stumps_.add(place);
        addTree(words, status == 1);
    }

    void addTree(const std::vector<std::string>& words, bool stands) {
        const auto size = [&](size_t field) {
            return static_cast<float>(std::max(numberAt(words, field), 0.0));
        };
        ListedTree tree = treeAt({numberAt(words, X), numberAt(words, Y)});
        tree.size = {size(Height), 0, size(Dbh)};
        for (int radius = 0; radius < kCrownRadii; ++radius) {
            tree.size.crownDiameterMetres += 2 * size(FirstCrownRadius + 2 * radius) / kCrownRadii;
            tree.crownRatio += std::min(size(FirstCrownRadius + 2 * radius + 1), 1.0F) / kCrownRadii;
        }

        const double plantClass = numberAt(words, PlantClass);
        const bool dead = plantClass >= kFirstDeadClass && plantClass < kDefaultClass;
        tree.status = !stands ? TreeStatus::Fallen : (dead ? TreeStatus::Dead : TreeStatus::Live);
        const auto bearing = static_cast<float>(glm::radians(numberAt(words, Felling)));
        if (stands) {
            tree.lean = std::tan(glm::radians(std::min(size(Lean), 45.0F))) *
                        vec2(std::sin(bearing), std::cos(bearing));
        } else {
            tree.yawRadians = glm::mod(kPiF / 2 - bearing, 2 * kPiF);
        }
        tree.number = static_cast<uint32_t>(records_.trees.size() + 1);
        tree.sourceId = records_.texts.add(words[Number]);
        tree.name = tree.sourceSpecies = records_.texts.addOnce(words[Code]);
        records_.trees.push_back(tree);
    }

    void convertToMetres() {
        const double metres = metric_ == true ? 1 : kFoot.metres;
        const double centimetres = metric_ == true ? 1 : kInch.metres / kCentimetre.metres;
        Box2& bounds = records_.place.bounds;
        if (plotSize_) bounds = {origin_ * metres, (origin_ + glm::abs(*plotSize_)) * metres};
        for (ListedTree& tree : records_.trees) {
            tree.at *= metres;
            tree.size = {static_cast<float>(tree.size.heightMetres * metres),
                         static_cast<float>(tree.size.crownDiameterMetres * metres),
                         static_cast<float>(tree.size.dbhCentimetres * centimetres)};
            bounds.add(tree.at);
            if (std::max(tree.size.heightMetres, tree.size.crownDiameterMetres) <= kTallestTreeMetres)
                continue;
            throw InputError(fmt::format("{}: tree {} is over {} m in size; check its #UNITS line",
                                         records_.place.file, tree.number, kTallestTreeMetres));
        }
    }

    TreeRecords records_;
    size_t line_ = 0;
    std::optional<bool> metric_;
    dvec2 origin_{0};
    std::optional<dvec2> plotSize_;
    RowTally props_, stumps_;
};

}  // namespace

TreeRecords readSvsFile(const std::filesystem::path& path, InventoryReport& report) {
    TreeRecords records = readSvsSurvey(path, report);
    if (records.trees.empty()) throw InputError(fmt::format("{}: it has no trees", records.place.file));
    return records;
}

TreeRecords readSvsSurvey(const std::filesystem::path& path, InventoryReport& report) {
    return SvsReader(path).finish(report);
}

std::vector<std::string> svsLinesOf(const std::filesystem::path& path) {
    std::string text = readFile(path, kMaxSvsBytes);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string valueInSvsTitle(std::string_view title, const std::string& key) {
    const size_t at = lowerCase(title).find(key + '=');
    if (at == std::string::npos) return "";
    const std::vector<std::string> words = wordsOf(std::string(title.substr(at + key.size() + 1)));
    return words.empty() ? "" : words.front();
}

std::optional<int> yearInSvsTitle(std::string_view title) {
    const std::string stated = valueInSvsTitle(title, "year");
    for (const std::string& word : wordKeysOf(stated.empty() ? title : stated)) {
        const bool hasFourDigits =
            word.size() == 4 && word.find_first_not_of("0123456789") == std::string::npos;
        if (stated.empty() && word == valueInSvsTitle(title, "stand")) continue;
        if (hasFourDigits && isCalendarYear(std::stoi(word))) return std::stoi(word);
    }
    return std::nullopt;
}

}  // namespace verdure
