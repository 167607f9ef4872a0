#include "render/uploads/upload_form.hpp"

#include <fmt/format.h>

#include <sstream>

#include "render/core/text.hpp"
#include "render/scene/land/legend.hpp"
#include "render/species/species.hpp"

namespace verdure {
namespace {

constexpr size_t kMostTextBytes = 1 << 20;

/// A part may be spelt as its flag is.
std::string partNameOf(std::string name) {
    std::ranges::replace(name, '-', '_');
    return excerpt(name);
}

void set(const DataFlag& flag, const std::string& text) {
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&flag.value))
        return (*list)->push_back(text);
    std::string& value = *std::get<std::string*>(flag.value);
    if (!value.empty()) Argument{flag.name}.fail("it is given more than once");
    value = text;
}

/// On the command line such a text could be a path, which here would be the server's own.
void setBuiltIn(const DataFlag& flag, const std::string& name, const std::vector<std::string>& known) {
    if (!isAmong(lowerCase(name), known))
        Argument{flag.name}.fail(fmt::format("'{}' is not built in, so send it as a file; {}", excerpt(name),
                                             suggestion(name, known)));
    set(flag, name);
}

}  // namespace

UploadForm::UploadForm(const std::vector<FormPart>& parts, const Arguments& query,
                       const std::filesystem::path& folder, size_t mostBytes)
    : bytesLeft_(mostBytes), flags_(dataFlagsOf(data_)) {
    flags_.push_back({.name = "model", .value = &model_, .content = FlagContent::Species});
    for (const Argument& argument : query) addText({partNameOf(argument.name), argument.text});
    for (const FormPart& part : parts) {
        const std::string name = partNameOf(part.name);
        // A browser sends this for a field in which no file was chosen.
        if (part.fileName == "" && part.content.empty()) continue;
        if (part.fileName) {
            addFile(name, part, folder);
        } else if (part.content.size() <= kMostTextBytes) {
            addText({name, std::string(part.content)});
        } else {
            Argument{name}.fail(
                fmt::format("a text may have {} bytes; send a file with its name", kMostTextBytes));
        }
    }
    for (const auto& [name, files] : folders_) {
        const DataFlag& flag = *flagNamed(name);
        const std::vector<std::filesystem::path> mains = files.mainFiles();
        if (mains.size() > 1 && std::holds_alternative<std::string*>(flag.value)) {
            Argument{name}.fail(fmt::format("it holds both '{}' and '{}'; send only one",
                                            mains[0].filename().string(), mains[1].filename().string()));
        }
        for (const std::filesystem::path& file : mains)
            set(flag, file.string() + (isModelFile(file) ? files.unit() : ""));
    }
    if (model_.empty() != data_.nameData())
        Argument{"body"}.fail(
            "send either a file as the part 'model', or data as parts such as 'trees' and 'dem'");
}

const DataFlag* UploadForm::flagNamed(const std::string& name) const {
    const auto found = std::ranges::find(flags_, name, &DataFlag::name);
    return found == flags_.end() ? nullptr : &*found;
}

void UploadForm::addText(const Argument& text) {
    const DataFlag* flag = flagNamed(text.name);
    if (flag == nullptr) return others_.push_back(text);
    if (flag->content == FlagContent::Text) return set(*flag, text.text);
    if (flag->content == FlagContent::Legend) return setBuiltIn(*flag, text.text, builtInLegendNames());
    if (flag->name != "species")
        text.fail(
            fmt::format("it must be a file, and no path or URL; with curl, write -F {}=@FILE", text.name));
    std::istringstream list(text.text);
    for (std::string name; std::getline(list, name, ',');) setBuiltIn(*flag, name, builtInSpeciesNames());
}

void UploadForm::addFile(const std::string& name, const FormPart& part, const std::filesystem::path& folder) {
    const DataFlag* flag = flagNamed(name);
    if (flag == nullptr || flag->content == FlagContent::Text) {
        std::vector<std::string> known;
        for (const DataFlag& each : flags_) {
            if (each.content != FlagContent::Text) known.push_back(each.name);
        }
        Argument{name}.fail("no part of this name takes a file; " + suggestion(name, known));
    }
    folders_.try_emplace(name, folder, name, flag->content, bytesLeft_)
        .first->second.add(part.fileName.value(), part.content);
}

}  // namespace verdure
