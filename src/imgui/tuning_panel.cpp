// The tuning panel around its list of parameters: the toolbar, notices and the quit dialog.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <imgui.h>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/param_list.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// Asks what to do with unsaved edits before quitting.
class QuitDialog {
public:
    enum class State { idle, asking, confirmed };

    void request(const TuningSession& session);
    void draw(TuningSession& session, ControlRects& controls);
    State state() const { return state_; }

private:
    void keep_and_quit(TuningSession& session, bool in_its_file);

    State state_ = State::idle;
    std::string failure_;
};

void QuitDialog::request(const TuningSession& session) {
    if (state_ != State::idle) return;
    state_ = session.unsaved() || session.other_slot_unsaved() ? State::asking : State::confirmed;
    failure_.clear();
}

void QuitDialog::draw(TuningSession& session, ControlRects& controls) {
    if (state_ != State::asking) return;
    imgui::begin_dialog("Unsaved tuning");

    const bool has_file = !session.path().empty();
    const ImVec4 plain = color_of(Notice::Level::info);
    if (session.unsaved()) {
        wrapped_text(has_file ? "Your edits are not in " + session.path().filename().string() + '.'
                              : "Your edits have no file. A copy goes in the working folder.",
                     plain);
    }
    if (session.other_slot_unsaved()) {
        const std::string other = session.slot() == TuningSession::Slot::a ? "B" : "A";
        wrapped_text("Slot " + other + " has unsaved edits. They can be kept in a copy.", plain);
    }
    if (!failure_.empty()) wrapped_text(failure_, color_of(Notice::Level::error));
    ImGui::Spacing();

    const float width = ImGui::GetContentRegionAvail().x;
    if (has_file && controls.button("Save and quit", true, width)) keep_and_quit(session, true);
    if (controls.button("Keep a copy and quit", true, width)) keep_and_quit(session, false);
    tooltip("Writes the edits to a new file named *.recovered.toml.");
    if (controls.button("Discard and quit", true, width)) state_ = State::confirmed;
    if (controls.button("Cancel", true, width)) state_ = State::idle;
    ImGui::End();
}

void QuitDialog::keep_and_quit(TuningSession& session, bool in_its_file) {
    if (const Result<> saved = in_its_file ? session.save() : Result<>{}; !saved) {
        failure_ = to_string(saved.error());
    } else if (const auto copies = session.write_recovery(); !copies) {
        failure_ = to_string(copies.error());
    } else {
        state_ = State::confirmed;
    }
}

}  // namespace hangtime::detail

namespace hangtime::imgui {
namespace {

bool letter_pressed(char letter, bool repeat) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'a')), repeat);
#else
    // Only a few letters have names here, but back ends number the alphabet in order.
    const int a = ImGui::GetKeyIndex(ImGuiKey_A);
    const bool in_order = a >= 0 && ImGui::GetKeyIndex(ImGuiKey_Z) == a + ('z' - 'a');
    return in_order && ImGui::IsKeyPressed(a + (letter - 'a'), repeat);
#endif
}

}  // namespace

class TuningPanel::View {
public:
    View(TuningSession& edited, const PanelOptions& options)
        : session{edited},
          list{edited, options, controls},
          shortcuts{options.shortcuts},
          reported_{edited.revision()} {}

    void begin_frame() {
        controls.clear();
        session.update(ImGui::GetIO().DeltaTime);
        // Not whenever no item is active: a handle in the game is dragged without one.
        const bool active = ImGui::IsAnyItemActive();
        if (std::exchange(was_active_, active) && !active) session.end_drag();
        if (shortcuts && quit.state() == detail::QuitDialog::State::idle) handle_shortcuts();
    }

    void draw_contents(int tick_rate) {
        list.draw_on_top(tick_rate);
        draw_toolbar();
        draw_search_line();
        ImGui::Separator();
        // Notices go below, so that one that appears never moves a slider from under the mouse.
        const float notices = notices_height();
        const float footer = notices > 0 ? notices + ImGui::GetStyle().ItemSpacing.y : 0;
        const float least = 2 * ImGui::GetFrameHeightWithSpacing();
        if (ImGui::BeginChild("hangtime rows",
                              {0, std::max(ImGui::GetContentRegionAvail().y - footer, least)})) {
            list.draw(search_.data(), tick_rate);
        }
        ImGui::EndChild();
        if (notices > 0) draw_notices(notices);
    }

    bool end_frame() {
        quit.draw(session, controls);
        return std::exchange(reported_, session.revision()) != session.revision();
    }

    TuningSession& session;
    detail::ControlRects controls;
    detail::QuitDialog quit;
    detail::ParamList list;
    bool shortcuts;
    std::string alert;

private:
    void handle_shortcuts() {
        const ImGuiIO& io = ImGui::GetIO();
        if (!(io.KeyCtrl || io.KeySuper) || io.KeyAlt || io.WantTextInput) return;
        const bool z = letter_pressed('z', true);
        if (z && !io.KeyShift) session.undo();
        if ((z && io.KeyShift) || letter_pressed('y', true)) session.redo();
        if (letter_pressed('s', false)) (void)session.save();
    }

    void draw_toolbar() {
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const float width = std::max((ImGui::GetContentRegionAvail().x - 4 * gap) / 5, 1.0F);
        const auto tool = [&](const char* label, bool enabled, std::string_view help) {
            const bool pressed = controls.button(label, enabled, width);
            detail::tooltip(help);
            ImGui::SameLine(0, gap);
            return pressed;
        };
        const bool has_file = !session.path().empty();
        const ParamValues values = session.table().values();
        if (tool("Save", has_file, "Write " + session.path().string() + " (Ctrl+S)")) {
            (void)session.save();
        }
        if (tool("Undo", session.can_undo(), "Ctrl+Z")) session.undo();
        if (tool("Redo", session.can_redo(), "Ctrl+Y")) session.redo();
        if (tool("Revert", values != session.saved(), "Put every value back to the saved one.")) {
            session.revert();
        }
        if (tool("Reset", values != session.defaults(), "Put every value back to its default.")) {
            session.reset();
        }
        ImGui::NewLine();

        const bool unsaved = session.unsaved();
        detail::wrapped_text((has_file ? session.path().filename().string() : "No file") +
                                 (unsaved ? " * unsaved" : ""),
                             unsaved ? detail::color_of(Notice::Level::warning)
                                     : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    }

    void draw_search_line() {
        for (const auto& [label, slot] :
             {std::pair{"A", TuningSession::Slot::a}, std::pair{"B", TuningSession::Slot::b}}) {
            if (ImGui::RadioButton(label, session.slot() == slot)) session.switch_to(slot);
            controls.mark(label);
            detail::tooltip("Two tunings to flip between. B starts as a copy of A.");
            ImGui::SameLine();
        }
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        ImGui::InputTextWithHint("##search", "Search", search_.data(), search_.size(),
                                 ImGuiInputTextFlags_AutoSelectAll);
        controls.mark("Search");
    }

    float notices_height() const {
        if (session.notices().empty() && alert.empty()) return 0;
        const ImGuiStyle& style = ImGui::GetStyle();
        const float width = ImGui::GetContentRegionAvail().x - dismiss_width();
        float height = 1 + style.ItemSpacing.y;
        if (!alert.empty())
            height +=
                ImGui::CalcTextSize(alert.c_str(), nullptr, false, width).y + style.ItemSpacing.y;
        for (const Notice& notice : session.notices()) {
            height += ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, width).y +
                      style.ItemSpacing.y;
        }
        return std::min(height, 7 * ImGui::GetTextLineHeightWithSpacing());
    }

    static float dismiss_width() {
        const ImGuiStyle& style = ImGui::GetStyle();
        return ImGui::CalcTextSize("x").x + 2 * style.FramePadding.x + style.ItemSpacing.x;
    }

    void draw_notices(float height) {
        if (ImGui::BeginChild("hangtime notices", {0, height})) {
            ImGui::Separator();
            const bool dismissed = ImGui::SmallButton("x");
            controls.mark("x");
            ImGui::SameLine();
            ImGui::BeginGroup();
            if (!alert.empty()) detail::wrapped_text(alert, detail::color_of(Notice::Level::error));
            for (const Notice& notice : session.notices()) {
                detail::wrapped_text(notice.text, detail::color_of(notice.level));
            }
            ImGui::EndGroup();
            if (dismissed) session.clear_notices();
        }
        ImGui::EndChild();
    }

    std::uint64_t reported_;
    bool was_active_ = false;
    std::array<char, 128> search_{};
};

TuningPanel::TuningPanel(TuningSession& session, const PanelOptions& options)
    : view_{std::make_unique<View>(session, options)} {}
TuningPanel::TuningPanel(TuningPanel&& other) noexcept = default;
TuningPanel& TuningPanel::operator=(TuningPanel&& other) noexcept = default;
TuningPanel::~TuningPanel() = default;

bool TuningPanel::draw(int tick_rate) {
    view_->begin_frame();
    view_->draw_contents(tick_rate);
    return view_->end_frame();
}

bool TuningPanel::draw_window(int tick_rate, const char* title) {
    view_->begin_frame();
    const float scale = ImGui::GetFontSize() / 13;  // 1 in ImGui's default font
    const float height = std::min(600 * scale, 0.8F * ImGui::GetIO().DisplaySize.y);
    const bool open = ImGui::Begin(title);
    // After `Begin`, so that the game's own `SetNextWindowSize` wins.
    ImGui::SetWindowSize({340 * scale, height}, ImGuiCond_FirstUseEver);
    if (open) view_->draw_contents(tick_rate);
    ImGui::End();
    return view_->end_frame();
}

bool TuningPanel::draw_hidden() {
    view_->begin_frame();
    return view_->end_frame();
}

void TuningPanel::feature(const std::vector<std::string>& keys) {
    view_->list.feature(keys);
}

void TuningPanel::shade(
    std::function<std::optional<std::vector<Range>>(std::string_view key)> ranges_of) {
    view_->list.rows().ranges_of = std::move(ranges_of);
}

void TuningPanel::set_alert(std::string text) {
    view_->alert = std::move(text);
}

void TuningPanel::enable_shortcuts(bool enabled) {
    view_->shortcuts = enabled;
}

void TuningPanel::request_quit() {
    view_->quit.request(view_->session);
}

bool TuningPanel::should_quit() const {
    return view_->quit.state() == detail::QuitDialog::State::confirmed;
}

bool TuningPanel::asking_to_quit() const {
    return view_->quit.state() == detail::QuitDialog::State::asking;
}

std::optional<ScreenRect> TuningPanel::rect_of(std::string_view name) const {
    return view_->controls.find(name);
}

}  // namespace hangtime::imgui
