// From the parts of a form to files on the disk, and the flags that name them.
#pragma once

#include <map>

#include "render/uploads/multipart.hpp"
#include "render/uploads/part_folder.hpp"

namespace verdure {

class UploadForm {
public:
    /// Writes the files into `folder`, up to so many bytes in all. The query's parameters count as parts of
    /// text. Faults are InputErrors that blame a part.
    UploadForm(const std::vector<FormPart>& parts, const Arguments& query,
               const std::filesystem::path& folder, size_t mostBytes);
    UploadForm(const UploadForm&) = delete;
    UploadForm& operator=(const UploadForm&) = delete;

    const DataFlags& data() const { return data_; }
    /// The file of a portrait. It is empty if the form holds data instead.
    const std::string& model() const { return model_; }
    /// The parts that are no data flags.
    const Arguments& others() const { return others_; }
    /// Each folder is under the name of its part.
    const std::map<std::string, PartFolder>& folders() const { return folders_; }

private:
    const DataFlag* flagNamed(const std::string& name) const;
    void addText(const Argument& text);
    void addFile(const std::string& name, const FormPart& part, const std::filesystem::path& folder);

    size_t bytesLeft_;
    DataFlags data_;
    std::string model_;
    std::vector<DataFlag> flags_;
    Arguments others_;
    std::map<std::string, PartFolder> folders_;
};

}  // namespace verdure
