#include "workbench/workbench.hpp"

#include <algorithm>
#include <utility>

#include <imgui.h>

#include <hangtime/config/paths.hpp>

#include "menus/preferences.hpp"
#include "platform/host.hpp"
#include "platform/page.hpp"
#include "platform/screen.hpp"
#include "workbench/links.hpp"
#include "workbench/shortcuts.hpp"

namespace demo {
namespace {

using hangtime::Result;

bool begin_menu(Bench& bench, const char* label, bool enabled = true) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::CalcTextSize(label);
    bench.controls().mark(label, {corner.x, corner.y, corner.x + size.x, corner.y + size.y});
    return ImGui::BeginMenu(label, enabled);
}

}  // namespace

Workbench::Workbench(Bench& bench, Column& column, Settings& settings)
    : bench_{bench}, column_{column}, settings_{settings}, tools_{make_tools(bench)} {}

bool Workbench::load() {
    if (const auto loaded = load_workspace(bench_.user_folder()))
        workspace_ = saved_ = *loaded;
    else
        bench_.report(loaded.error());
    settings_.column_width = static_cast<float>(workspace_.column_width);
    column_.tuning_panel().set_pinned(workspace_.pinned);
    tuning_file_ = bench_.session().path();
    return !workspace_.tour_seen;
}

void Workbench::save_changes() {
    workspace_.column_width = settings_.column_width;
    workspace_.pinned = column_.tuning_panel().pinned();
    const std::filesystem::path& tuning = bench_.session().path();
    if (std::exchange(tuning_file_, tuning) != tuning && !tuning.empty()) note_recent(tuning);
    if (ImGui::IsAnyMouseDown() || workspace_ == saved_) return;
    saved_ = workspace_;
    bench_.report(save_workspace(workspace_, bench_.user_folder()));
}

void Workbench::begin_tour() {
    workspace_.tour_seen = true;
    tour_.begin();
}

void Workbench::update() {
    save_changes();
    bench_.controls().clear();
    column_.tuning_panel().enable_shortcuts(!in_dialog() && !dedicated_ &&
                                            !(front_ && front_->has_own_undo()));
    slept_ = dedicated_;
    if (dedicated_) return front_->update(true);
    for (const auto& tool : tools_) tool->update(tool.get() == front_);
}

Box Workbench::draw_column(hangtime::FixedStep& clock) {
    const ScopedTimer timer{Work::panels};
    column_.follow(settings_, bench_.game());
    if (!settings_.show_column) {
        column_.tuning_panel().draw_hidden();
        return settings_.area;
    }
    if (dedicated_) {
        column_.tuning_panel().draw_hidden();
        const Box game = begin_column(front_->name(), settings_);
        ImGui::BeginChild("Panel");
        front_->draw_panel();
        ImGui::EndChild();
        ImGui::End();
        return game;
    }
    const Box game = begin_column("Panels", settings_, ImGuiWindowFlags_MenuBar);
    draw_menu_bar();
    draw_tool_tabs();
    if (front_ == nullptr) {
        column_.draw_with_drawer(settings_, clock, bench_.game());
    } else {
        Tool& tool = *front_;
        if (tool.share() < 1 && !phone_sized())
            column_.draw_tuning(tool.share() * ImGui::GetContentRegionAvail().y, clock);
        else
            column_.tuning_panel().draw_hidden();
        ImGui::BeginChild(tool.name(), {0, part_height()});
        tool.draw_panel();
        ImGui::EndChild();
    }
    if (!phone_sized()) draw_splitter();
    ImGui::End();
    return game;
}

void Workbench::draw_menu_bar() {
    if (!ImGui::BeginMenuBar()) return;
    // An item of a menu is as high as its text and this spacing.
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        for_fingers() ? ImVec2{10, 24} : ImGui::GetStyle().ItemSpacing);
    if (begin_menu(bench_, "File")) {
        draw_file_menu();
        ImGui::EndMenu();
    }
    if (begin_menu(bench_, "Level")) {
        const std::vector<Place>& places = column_.places();
        for (std::size_t index = 0; index < places.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            if (menu_item(bench_, places[index].name.c_str(), {}, index == settings_.place))
                settings_.picked_place = index;
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }
    if (begin_menu(bench_, "View")) {
        draw_view_menu();
        ImGui::EndMenu();
    }
    if (begin_menu(bench_, "Help")) {
        if (menu_item(bench_, "Shortcuts", key_label(SDL_SCANCODE_SLASH)))
            showing_shortcuts_ = true;
        if (menu_item(bench_, "Take the tour")) begin_tour();
        ImGui::EndMenu();
    }
    column_.draw_presets(bench_.game().course());
    ImGui::PopStyleVar();
    ImGui::EndMenuBar();
}

void Workbench::draw_file_menu() {
    if (menu_item(bench_, "Open...", "Ctrl+O")) begin_open();
    if (menu_item(bench_, "Open link", "from the clipboard")) bench_.report(host::paste_link());
    if constexpr (in_browser) {
        if (menu_item(bench_, "Add or download files...")) page::show_files();
    }
    if (begin_menu(bench_, "Recent files", !workspace_.recent.empty())) {
        draw_recent_files();
        ImGui::EndMenu();
    }
    ImGui::Separator();
    hangtime::imgui::TuningPanel& panel = column_.tuning_panel();
    if (menu_item(bench_, "Save tuning")) bench_.report(panel.save());
    if (menu_item(bench_, "Save tuning as...")) panel.ask_to_save_as();
    for (const auto& tool : tools_) tool->draw_file_items();
    ImGui::Separator();
    if (menu_item(bench_, "Save this run", "F5"))
        settings_.actions.push_back({Verb::save_recording});
    if (menu_item(bench_, "Quit")) request_quit();
}

void Workbench::draw_recent_files() {
    for (const std::filesystem::path& file : workspace_.recent) {
        const std::string whole = hangtime::to_utf8(file);
        ImGui::PushID(whole.c_str());
        if (menu_item(bench_, hangtime::to_utf8(file.filename()).c_str(),
                      hangtime::to_utf8(file.parent_path().filename())))
            settings_.actions.push_back({.verb = Verb::open, .key = whole});
        hover_help(whole.c_str());
        ImGui::PopID();
    }
}

void Workbench::draw_view_menu() {
    const ViewSettings& view = settings_.view;
    const auto item = [&](const char* label, SDL_Scancode key, bool checked, Verb verb) {
        if (menu_item(bench_, label, key_label(key), checked)) settings_.actions.push_back({verb});
    };
    item("Whole level", SDL_SCANCODE_0, view.free_view.has_value(), Verb::overview);
    if (menu_item(bench_, "Tight jumps, when zoomed", {}, view.show_tightness))
        settings_.view.show_tightness = !view.show_tightness;
    item("Reach", SDL_SCANCODE_B, view.show_reach, Verb::reach);
    item("Jump arc", SDL_SCANCODE_T, view.show_arc, Verb::arc);
    item("Collision", SDL_SCANCODE_O, view.show_collision, Verb::collision);
    item("Best run's ghost", SDL_SCANCODE_H, view.show_ghost, Verb::ghost);
    item("Timeline", SDL_SCANCODE_F2, settings_.show_timeline, Verb::timeline);
    for (const auto& tool : tools_) tool->draw_view_items();
}

void Workbench::draw_tool_tabs() {
    constexpr float gap = 2;
    const auto text_width = [](const char* text) { return ImGui::CalcTextSize(text).x; };
    float spare = ImGui::GetContentRegionAvail().x + gap - text_width("TuneShare");
    for (const auto& tool : tools_) spare -= text_width(tool->name());
    const float margin = spare / static_cast<float>(tools_.size() + 2) - gap;
    const auto tab = [&](Tool* tool, const char* name, const char* help) {
        if (tab_button(name, front_ == tool, text_width(name) + margin)) front_ = tool;
        bench_.controls().mark(name);
        hover_help(help);
    };
    tab(nullptr, "Tune", "The sliders, the effects, and a verdict on each jump.");
    for (const auto& tool : tools_) {
        ImGui::SameLine(0, gap);
        tab(tool.get(), tool->name(), tool->help());
    }
    ImGui::SameLine(0, gap);
    if (share_button(bench_, "Share", text_width("Share") + margin))
        settings_.actions.push_back({Verb::share});
    hover_help("Copies a link that plays this level with this tuning.");
}

/// The column's left margin is its handle.
void Workbench::draw_splitter() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size{ImGui::GetStyle().WindowPadding.x - 3, ImGui::GetWindowHeight()};
    const float middle = corner.y + size.y / 2;
    ImGui::PushClipRect(corner, {corner.x + size.x, corner.y + size.y}, false);
    ImGui::SetCursorScreenPos({corner.x, corner.y + 2 * ImGui::GetFrameHeight()});
    ImGui::InvisibleButton("Splitter", {size.x, size.y - 3 * ImGui::GetFrameHeight()});
    bench_.controls().mark("Splitter");
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) {
        settings_.column_width = ImGui::GetWindowWidth() - ImGui::GetIO().MouseDelta.x;
    }
    ImGui::GetWindowDrawList()->AddRectFilled(
        {corner.x + 3, middle - 18}, {corner.x + 6, middle + 18},
        ImGui::GetColorU32(lit ? ImGuiCol_SliderGrab : ImGuiCol_Button), 2);
    ImGui::PopClipRect();
}

void Workbench::draw_dialogs() {
    chooser_.draw();
    if (asking_to_quit_) draw_quit_dialog();
    if (!showing_shortcuts_) return;
    hangtime::imgui::begin_dialog("Shortcuts", 52, 42);
    ImGui::BeginChild("List", {0, -ImGui::GetFrameHeightWithSpacing()});
    draw_shortcuts(tools_);
    ImGui::EndChild();
    if (bench_.controls().button("Close") ||
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)))
        showing_shortcuts_ = false;
    ImGui::End();
}

Box Workbench::draw_tour(const Box& screen) {
    if (in_dialog() || dedicated_) return screen;
    return tour_.draw(screen, [this](std::string_view name) { return rect_of(name); });
}

void Workbench::draw_quit_dialog() {
    hangtime::imgui::begin_dialog("Unsaved work");
    for (const auto& tool : tools_) {
        if (const auto work = tool->unsaved()) draw_wrapped(work->what + " is not saved.");
    }
    draw_wrapped("A copy will be under File > Recent files.");
    if (!quit_failure_.empty()) draw_wrapped(quit_failure_, palette::danger_lit);
    const float width = ImGui::GetContentRegionAvail().x;
    hangtime::imgui::ControlRects& controls = bench_.controls();
    bool settled = false;
    if (controls.button("Keep a copy and quit", true, width)) {
        const auto copies = keep_unsaved_work();
        settled = copies.ok();
        if (!copies) quit_failure_ = to_string(copies.error());
        save_changes();  // as there may be no further frame
    }
    settled |= controls.button("Discard and quit", true, width);
    if (controls.button("Cancel", true, width) || settled) asking_to_quit_ = false;
    if (settled) column_.tuning_panel().request_quit();
    ImGui::End();
}

void Workbench::draw_marks(const Canvas& level, const Box& screen) {
    if (dedicated_ || slept_) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    for (const auto& tool : tools_) tool->draw_marks(level, screen, tool.get() == front_);
    list.PopClipRect();
}

bool Workbench::point(ToolPointer pointer) {
    using Phase = ToolPointer::Phase;
    if (dedicated_ || slept_) return true;
    if (pointer.phase == Phase::down) {
        holder_ = front_ && front_->point(pointer, true) ? front_ : nullptr;
        for (const auto& tool : tools_) {
            if (!holder_ && tool.get() != front_ && tool->point(pointer, false))
                holder_ = tool.get();
        }
        return holder_ != nullptr;
    }
    if (holder_ && pointer.phase != Phase::hover) {
        Tool& tool = *(pointer.phase == Phase::up ? std::exchange(holder_, nullptr) : holder_);
        tool.point(pointer, &tool == front_);
        return true;
    }
    if (holder_ || pointer.phase == Phase::up) return false;
    pointer.phase = Phase::hover;
    for (const auto& tool : tools_) tool->point(pointer, tool.get() == front_);
    return false;
}

bool Workbench::key(const SDL_KeyboardEvent& event) {
    if (dedicated_ || slept_) return false;
    if ((event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) && event.keysym.sym == SDLK_o) {
        begin_open();
        return true;
    }
    if (event.keysym.scancode == SDL_SCANCODE_SLASH) return showing_shortcuts_ = true;
    return std::ranges::any_of(
        tools_, [&](const auto& tool) { return tool->key(event, tool.get() == front_); });
}

void Workbench::begin_open() {
    chooser_.begin({.title = "Open a level, a tuning, a run or a playtest",
                    .kind = FileRequest::Kind::open_or_folder,
                    .extensions = {".tmx", ".tmj", ".json", ".ldtk", ".world", ".txt", ".toml",
                                   ".replay", ".playtest"},
                    .chosen = [this](const std::filesystem::path& file) {
                        bench_.open(file);
                        return Result<>{};
                    }});
}

std::optional<Result<>> Workbench::open(const std::filesystem::path& file) {
    for (const auto& tool : tools_) {
        if (auto opened = tool->open(file)) return opened;
    }
    return std::nullopt;
}

Result<> Workbench::act(const Action& action) {
    for (const auto& tool : tools_) {
        if (auto done = tool->act(action)) return *done;
    }
    return {};
}

Result<> Workbench::show(std::string_view name) {
    const auto found =
        std::ranges::find_if(tools_, [&](const auto& tool) { return tool->name() == name; });
    if (found == tools_.end() && name != "Tune")
        return hangtime::Problem{"There is no tool named '" + std::string{name} + "'."};
    if (!dedicated_) front_ = found == tools_.end() ? nullptr : found->get();
    settings_.show_column = true;
    return {};
}

void Workbench::dedicate(const Tool* tool) {
    dedicated_ = tool != nullptr;
    if (!dedicated_) return;
    front_ = std::ranges::find(tools_, tool, &std::unique_ptr<Tool>::get)->get();
    settings_.show_column = true;
}

void Workbench::request_quit() {
    quit_failure_.clear();
    asking_to_quit_ =
        std::ranges::any_of(tools_, [](const auto& tool) { return tool->unsaved().has_value(); });
    if (!asking_to_quit_) column_.tuning_panel().request_quit();
}

Result<std::vector<std::filesystem::path>> Workbench::keep_unsaved_work() {
    std::vector<std::filesystem::path> copies;
    std::optional<hangtime::Problem> failure;
    for (const auto& tool : tools_) {
        const auto work = tool->unsaved();
        if (!work) continue;
        if (const auto copy = work->keep_copy())
            note_recent(copies.emplace_back(*copy));
        else
            failure = copy.error();
    }
    if (failure) return *failure;
    return copies;
}

Result<std::vector<std::filesystem::path>> Workbench::write_drafts() {
    std::vector<std::filesystem::path> all;
    for (const auto& tool : tools_) {
        auto files = tool->write_drafts();
        if (!files) return files;
        all.insert(all.end(), files->begin(), files->end());
    }
    return all;
}

bool Workbench::in_dialog() const {
    return chooser_.is_open() || showing_shortcuts_ || asking_to_quit_ ||
           column_.tuning_panel().in_dialog();
}

std::optional<hangtime::imgui::ScreenRect> Workbench::rect_of(std::string_view name) const {
    if (chooser_.is_open()) return chooser_.rect_of(name);
    if (column_.tuning_panel().in_dialog()) return column_.tuning_panel().rect_of(name);
    if (const auto rect = bench_.controls().find(name)) return rect;
    if (const auto rect = front_ ? front_->rect_of(name) : std::nullopt) return rect;
    return column_.rect_of(name);
}

}  // namespace demo
