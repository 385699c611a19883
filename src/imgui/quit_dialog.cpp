#include "imgui/quit_dialog.hpp"

namespace hangtime::detail {
namespace {

/// Begins a window in front of a veil over all the others. It is no modal popup, because ImGui 1.86
/// aborts if another window appears in the frame in which one opens.
void begin_dialog(const char* title) {
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                       ImGuiWindowFlags_NoCollapse |
                                       ImGuiWindowFlags_NoSavedSettings;
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    ImGui::SetNextWindowPos(screen.Pos);
    ImGui::SetNextWindowSize(screen.Size);
    ImGui::SetNextWindowBgAlpha(0.6F);
    ImGui::Begin("hangtime veil", nullptr, fixed | ImGuiWindowFlags_NoTitleBar);
    const bool veil_in_front = ImGui::IsWindowFocused();
    ImGui::End();

    if (veil_in_front) ImGui::SetNextWindowFocus();
    ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({ImGui::GetFontSize() * 22, 0});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::Begin(title, nullptr, fixed);
}

}  // namespace

void QuitDialog::request(const TuningSession& session) {
    if (state_ != State::idle) return;
    state_ = session.unsaved() || session.other_slot_unsaved() ? State::asking : State::agreed;
    failure_.clear();
}

void QuitDialog::draw(TuningSession& session, Landmarks& landmarks) {
    if (state_ != State::asking) return;
    begin_dialog("Unsaved tuning");

    const bool has_file = !session.path().empty();
    const ImVec4 plain = colour_of(Notice::Level::info);
    if (session.unsaved()) {
        wrapped_text(has_file ? "Your edits are not in " + session.path().filename().string() + '.'
                              : "Your edits are in no file. A copy goes in the working folder.",
                     plain);
    }
    if (session.other_slot_unsaved()) {
        const std::string other = session.slot() == TuningSession::Slot::a ? "B" : "A";
        wrapped_text("Slot " + other + " has unsaved edits. They can be kept in a copy.", plain);
    }
    if (!failure_.empty()) wrapped_text(failure_, colour_of(Notice::Level::error));
    ImGui::Spacing();

    const float width = ImGui::GetContentRegionAvail().x;
    if (has_file && landmarks.button("Save and quit", true, width)) keep_and_quit(session, true);
    if (landmarks.button("Keep a copy and quit", true, width)) keep_and_quit(session, false);
    tooltip("Writes the edits to a new file named *.recovered.toml.");
    if (landmarks.button("Discard and quit", true, width)) state_ = State::agreed;
    if (landmarks.button("Cancel", true, width)) state_ = State::idle;
    ImGui::End();
}

void QuitDialog::keep_and_quit(TuningSession& session, bool in_its_file) {
    if (const Result<> saved = in_its_file ? session.save() : Result<>{}; !saved) {
        failure_ = to_string(saved.error());
    } else if (const auto copies = session.write_recovery(); !copies) {
        failure_ = to_string(copies.error());
    } else {
        state_ = State::agreed;
    }
}

}  // namespace hangtime::detail
