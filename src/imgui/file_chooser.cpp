#include <algorithm>
#include <utility>

#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/imgui/file_chooser.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::imgui {

namespace fs = std::filesystem;

void FileChooser::begin(FileRequest request) {
    std::error_code ignored;
    fs::path folder = request.suggestion;
    set_name({});
    if (!is_directory(folder, ignored)) {
        set_name(to_utf8(folder.filename()));
        folder = folder.parent_path();
    }
    if (folder.empty()) folder = folder_.empty() ? fs::current_path(ignored) : folder_;
    request_ = std::move(request);
    enter(folder);
}

void FileChooser::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = weakly_canonical(absolute(folder, error), error);
    entries_.clear();
    for (fs::directory_iterator entry{folder_, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        std::error_code ignored;
        Entry found{to_utf8(entry->path().filename()), entry->is_directory(ignored)};
        if (!found.name.starts_with('.') && (found.is_folder || is_wanted(entry->path())))
            entries_.push_back(std::move(found));
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair{!entry.is_folder, lower_case(entry.name)};
    });
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
    to_replace_.clear();
    focus_name_ = true;
}

void FileChooser::set_name(const std::string& name) {
    name_.fill(0);
    name.copy(name_.data(), name_.size() - 1);
    to_replace_.clear();
}

bool FileChooser::is_wanted(const fs::path& file) const {
    const std::vector<std::string>& wanted = request_.value().extensions;
    return wanted.empty() || std::ranges::count(wanted, lower_case(to_utf8(file.extension()))) > 0;
}

void FileChooser::draw() {
    controls_.clear();
    if (!request_) return;
    begin_dialog((request_->title + "###hangtime files").c_str(), 36, 26);
    if (controls_.button("Up", folder_.has_relative_path())) enter(folder_.parent_path());
    ImGui::SameLine();
    detail::wrapped_text(to_utf8(folder_), detail::color_of(Notice::Level::info));
    bool accepted = draw_entries();

    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    accepted |= ImGui::InputTextWithHint("##name", "A name, or a whole path", name_.data(),
                                         name_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsItemEdited()) to_replace_.clear();
    controls_.mark("Name");
    draw_buttons(accepted);
    ImGui::End();
}

bool FileChooser::draw_entries() {
    const float width = ImGui::GetContentRegionAvail().x;
    const float message = ImGui::CalcTextSize(problem_.c_str(), nullptr, false, width).y;
    ImGui::BeginChild(
        "Entries",
        {0, -2 * ImGui::GetFrameHeightWithSpacing() - message - ImGui::GetStyle().ItemSpacing.y},
        true);
    const Entry* clicked = nullptr;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[static_cast<std::size_t>(index)];
            // The name is no label, which would end at a "##" in it.
            ImGui::PushID(index);
            if (ImGui::Selectable("##entry", entry.name == name_.data(),
                                  ImGuiSelectableFlags_AllowDoubleClick))
                clicked = &entry;
            ImGui::PopID();
            controls_.mark(entry.name);
            ImGui::SameLine(ImGui::GetStyle().WindowPadding.x);
            ImGui::TextUnformatted((entry.name + (entry.is_folder ? "/" : "")).c_str());
        }
    }
    ImGui::EndChild();
    if (clicked == nullptr) return false;
    if (clicked->is_folder) {
        enter(folder_ / to_path(clicked->name));
        return false;
    }
    const bool again = clicked->name == name_.data();
    set_name(clicked->name);
    return again && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void FileChooser::draw_buttons(bool accepted) {
    using Kind = FileRequest::Kind;
    const Kind kind = request_.value().kind;
    detail::wrapped_text(problem_, detail::color_of(Notice::Level::warning));
    const float width = 6 * ImGui::GetFontSize();
    const char* verb = kind != Kind::save ? "Open" : to_replace_.empty() ? "Save" : "Replace";
    accepted |= controls_.button(verb, name_[0] != 0, width);
    ImGui::SameLine();
    const bool whole_folder = kind == Kind::open_or_folder && controls_.button("Open this folder");
    if (kind == Kind::open_or_folder) ImGui::SameLine();
    if (controls_.button("Cancel", true, width) || detail::escape_pressed())
        request_.reset();
    else if (whole_folder)
        finish(folder_);
    else if (accepted)
        accept_name();
}

void FileChooser::accept_name() {
    focus_name_ = true;
    if (name_[0] == 0) return;
    std::error_code ignored;
    fs::path path = folder_ / to_path(name_.data());
    if (is_directory(path, ignored)) {
        set_name({});
        return enter(path);
    }
    if (request_.value().kind == FileRequest::Kind::save) {
        if (!is_wanted(path)) path += to_path(request_->extensions.front());
        if (exists(path, ignored) && std::exchange(to_replace_, path) != path) {
            problem_ = to_utf8(path.filename()) + " exists. Replace it?";
            return;
        }
    } else if (!exists(path, ignored)) {
        problem_ = "There is no " + to_utf8(path.filename()) + " there.";
        return;
    }
    finish(path);
}

void FileChooser::finish(const fs::path& path) {
    // The callback may begin another request.
    FileRequest request = std::exchange(request_, std::nullopt).value();
    const Result<> taken = request.chosen ? request.chosen(fs::path{path}) : Result<>{};
    if (taken) return;
    request_ = std::move(request);
    problem_ = to_string(taken.error());
    to_replace_.clear();
}

}  // namespace hangtime::imgui
