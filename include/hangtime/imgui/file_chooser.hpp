#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/imgui/controls.hpp>

namespace hangtime::imgui {

struct FileRequest {
    enum class Kind : std::uint8_t {
        open,            ///< A file that exists.
        open_or_folder,  ///< That, or the folder in view.
        save,            ///< Any name. The user is asked before a file is replaced.
    };

    std::string title;
    Kind kind = Kind::open;
    /// In lower case, with the dot. Empty lists every file. A save without one gets the first.
    std::vector<std::string> extensions{};
    std::filesystem::path suggestion{};  ///< A name, a folder or both.
    /// A failure is shown in the chooser, which stays open.
    std::function<Result<>(const std::filesystem::path&)> chosen{};
};

/// A dialog for picking a file, made of Dear ImGui alone.
class HANGTIME_API FileChooser {
public:
    void begin(FileRequest request);
    bool is_open() const { return request_.has_value(); }
    /// Call it in every frame, after the other windows.
    void draw();

    /// Where a control was in the last frame: "Name", "Up", a button's label, or an entry's name.
    std::optional<ScreenRect> rect_of(std::string_view name) const { return controls_.find(name); }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void enter(const std::filesystem::path& folder);
    void set_name(const std::string& name);
    bool is_wanted(const std::filesystem::path& file) const;
    /// True after a double click on a file.
    bool draw_entries();
    void draw_buttons(bool accepted);
    void accept_name();
    void finish(const std::filesystem::path& path);

    std::optional<FileRequest> request_;
    std::filesystem::path folder_;  ///< It lasts from one request to the next.
    std::vector<Entry> entries_;
    std::array<char, 1024> name_{};
    std::string problem_;
    std::filesystem::path to_replace_;  ///< The user has been asked about it.
    bool focus_name_ = false;
    ControlRects controls_;
};

}  // namespace hangtime::imgui
