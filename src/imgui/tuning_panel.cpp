// The tuning panel around its list of parameters: the toolbar, notices, and opening and saving.
#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include <imgui.h>

#include <hangtime/config/paths.hpp>
#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/file_chooser.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/param_list.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::detail {
namespace {

/// Rounds the calculated values that a save would write, such as a preset's 3.501736111111111. What
/// the file gave stays as it is.
void shorten_values(TuningSession& session, bool every_key_is_written) {
    ParamValues values = session.table().values();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool written = values[i] != session.saved()[i] ||
                             (every_key_is_written && values[i] == session.defaults()[i]);
        const bool real = session.table().params()[i].kind == ParamKind::real;
        if (written && real && !session.pinned(i) && with_digits(values[i], 9) != values[i])
            values[i] = with_digits(values[i], 6);
    }
    (void)session.set_all(values);  // If that breaks a rule, the long numbers are saved.
}

Result<> save_short(TuningSession& session) {
    std::error_code ignored;
    shorten_values(session, !std::filesystem::exists(session.path(), ignored));
    return session.save();
}

}  // namespace

/// Asks what to do with unsaved edits, before quitting or opening another file.
class UnsavedDialog {
public:
    enum class State { idle, asking, confirmed };

    explicit UnsavedDialog(const char* verb) : verb_{verb} {}

    void request(const TuningSession& session);
    void draw(TuningSession& session, ControlRects& controls);

    State state = State::idle;

private:
    void keep_edits(TuningSession& session, bool in_its_file);

    const char* verb_;
    std::string failure_;
};

void UnsavedDialog::request(const TuningSession& session) {
    if (state != State::idle) return;
    state = session.unsaved() || session.other_slot_unsaved() ? State::asking : State::confirmed;
    failure_.clear();
}

void UnsavedDialog::draw(TuningSession& session, ControlRects& controls) {
    if (state != State::asking) return;
    imgui::begin_dialog("Unsaved tuning");

    const bool has_file = !session.path().empty();
    const ImVec4 plain = color_of(Notice::Level::info);
    if (session.unsaved()) {
        wrapped_text(has_file ? "Your edits are not in " + to_utf8(session.path().filename()) + '.'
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
    const auto choice = [&](const std::string& first) {
        return controls.button((first + " and " + verb_).c_str(), true, width);
    };
    if (has_file && choice("Save")) keep_edits(session, true);
    if (choice("Keep a copy")) keep_edits(session, false);
    tooltip("Writes the edits to a new file named *.recovered.toml.");
    if (choice("Discard")) state = State::confirmed;
    if (controls.button("Cancel", true, width)) state = State::idle;
    ImGui::End();
}

void UnsavedDialog::keep_edits(TuningSession& session, bool in_its_file) {
    if (const Result<> saved = in_its_file ? save_short(session) : Result<>{}; !saved) {
        failure_ = to_string(saved.error());
    } else if (const auto copies = session.write_recovery(); !copies) {
        failure_ = to_string(copies.error());
    } else {
        state = State::confirmed;
    }
}

}  // namespace hangtime::detail

namespace hangtime::imgui {
namespace {

using DialogState = detail::UnsavedDialog::State;

constexpr float tool_gap = 3;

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

/// Tighter spacing than the game's own, for as long as this lives. Fingers keep their room.
class CompactStyle {
public:
    CompactStyle() {
        const ImGuiStyle& style = ImGui::GetStyle();
        const float unit = std::floor(ImGui::GetFontSize() / 6);  // 2 in ImGui's default font
        const float most_y = detail::on_touch_screen() ? FLT_MAX : unit;
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {std::min(style.FramePadding.x, 2 * unit),
                                                         std::min(style.FramePadding.y, most_y)});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                            {style.ItemSpacing.x, std::min(style.ItemSpacing.y, most_y)});
    }
    CompactStyle(const CompactStyle&) = delete;
    CompactStyle& operator=(const CompactStyle&) = delete;
    ~CompactStyle() { ImGui::PopStyleVar(2); }
};

float button_width(const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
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
        if (shortcuts && quit.state == DialogState::idle && !in_dialog()) handle_shortcuts();
    }

    void draw_contents(int tick_rate) {
        const CompactStyle compact;
        list.rows.tick_rate = tick_rate;
        list.draw_on_top();
        draw_file_line();
        draw_edit_line();
        draw_search_line();
        ImGui::Spacing();
        // Notices go below, so that one that appears never moves a slider from under the mouse.
        const float notices = notices_height();
        draw_rows(notices > 0 ? notices + ImGui::GetStyle().ItemSpacing.y : 0);
        if (notices > 0) draw_notices(notices);
    }

    bool end_frame() {
        if (quit.state == DialogState::asking) {
            quit.draw(session, controls);
        } else {
            chooser.draw();
            opening_.draw(session, controls);
            (void)finish_opening();  // A failure leaves a notice.
        }
        return std::exchange(reported_, session.revision()) != session.revision();
    }

    bool in_dialog() const {
        return quit.state == DialogState::asking || opening_.state == DialogState::asking ||
               chooser.is_open();
    }

    Result<> open(const std::filesystem::path& path) {
        to_open_ = path;
        opening_.request(session);
        return finish_opening();
    }

    Result<> save() {
        if (!session.path().empty()) return detail::save_short(session);
        ask_to_save_as();
        return {};
    }

    void ask_to_open() {
        chooser.begin({.title = "Open a tuning",
                       .extensions = {".toml"},
                       .suggestion = session.path().parent_path(),
                       .chosen = [this](const std::filesystem::path& path) { return open(path); }});
    }

    void ask_to_save_as() {
        chooser.begin({.title = "Save the tuning as",
                       .kind = FileRequest::Kind::save,
                       .extensions = {".toml"},
                       .suggestion = session.path().empty() ? "tuning.toml" : session.path(),
                       .chosen = [this](const std::filesystem::path& path) {
                           detail::shorten_values(session, true);
                           return session.save_as(path);
                       }});
    }

    TuningSession& session;
    detail::ControlRects controls;
    detail::UnsavedDialog quit{"quit"};
    FileChooser chooser;
    detail::ParamList list;
    bool shortcuts;
    std::string alert;
    std::array<char, 128> search{};

private:
    Result<> finish_opening() {
        if (opening_.state != DialogState::confirmed) return {};
        opening_.state = DialogState::idle;
        std::vector<std::string> pins;
        const std::span<const Param> params = session.table().params();
        for (std::size_t i = 0; i < params.size(); ++i) {
            if (session.pinned(i))
                pins.push_back(params[i].key + '=' + params[i].format(params[i].get()));
        }
        const auto opened = session.open(to_open_, TuningSession::IfMissing::fail);
        return opened ? session.pin(pins) : opened.error();
    }

    void handle_shortcuts() {
        const ImGuiIO& io = ImGui::GetIO();
        if (!(io.KeyCtrl || io.KeySuper) || io.KeyAlt || io.WantTextInput) return;
        const bool z = letter_pressed('z', true);
        if (z && !io.KeyShift) session.undo();
        if ((z && io.KeyShift) || letter_pressed('y', true)) session.redo();
        if (!letter_pressed('s', false)) return;
        if (io.KeyShift)
            ask_to_save_as();
        else
            (void)save();
    }

    /// A button that the line goes on after. `spare` widens it.
    bool tool(const char* label, bool enabled, std::string_view help, float spare,
              const char* also_named = nullptr) {
        const bool pressed = controls.button(label, enabled, button_width(label) + spare);
        if (also_named != nullptr) controls.mark(also_named);
        detail::tooltip(help);
        ImGui::SameLine(0, tool_gap);
        return pressed;
    }

    /// The same for one of a set, of which one is `chosen`.
    bool tab(const char* label, bool chosen, std::string_view help, float spare) {
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(chosen ? ImGuiCol_ButtonHovered
                                                                         : ImGuiCol_FrameBg));
        const bool pressed = tool(label, true, help, spare);
        ImGui::PopStyleColor();
        return pressed;
    }

    void draw_file_line() {
        const bool has_file = !session.path().empty();
        const float spare = ImGui::GetFontSize() / 2;
        if (tool("Open", true, "Open another tuning file.", spare)) ask_to_open();
        if (tool("Save", true,
                 (has_file ? "Write " + to_utf8(session.path()) : "Choose a file") + " (Ctrl+S)",
                 spare))
            (void)save();
        if (tool("Save as", true, "Write a copy, and go on in it (Ctrl+Shift+S)", spare))
            ask_to_save_as();

        const bool unsaved = session.unsaved();
        const std::string name = has_file ? to_utf8(session.path().filename()) : "No file";
        ImGui::PushStyleColor(ImGuiCol_Text, unsaved
                                                 ? detail::color_of(Notice::Level::warning)
                                                 : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
        ImGui::TextUnformatted(((unsaved ? " * " : " ") + name).c_str());
        ImGui::PopStyleColor();
        detail::tooltip(to_utf8(session.path()) + (unsaved ? "\nThere are unsaved edits." : ""));
    }

    void draw_edit_line() {
        float spare = ImGui::GetContentRegionAvail().x - 5 * tool_gap;
        for (const char* label : {"Undo", "Redo", "To saved", "To defaults", "A", "B"})
            spare -= button_width(label);
        spare = std::max(std::floor(spare / 6), 0.0F);

        bool off_default = false;
        const std::span<const Param> params = session.table().params();
        for (std::size_t i = 0; i < params.size() && !off_default; ++i)
            off_default = params[i].get() != session.defaults()[i] && !session.pinned(i);

        if (tool("Undo", session.can_undo(), "Ctrl+Z", spare)) session.undo();
        if (tool("Redo", session.can_redo(), "Ctrl+Y", spare)) session.redo();
        if (tool("To saved", session.unsaved(), "Put every value back to the saved one.", spare,
                 "Revert"))
            session.revert();
        if (tool("To defaults", off_default, "Put every value back to its default.", spare,
                 "Reset"))
            session.reset();
        for (const auto& [label, slot] :
             {std::pair{"A", TuningSession::Slot::a}, std::pair{"B", TuningSession::Slot::b}}) {
            if (tab(label, session.slot() == slot,
                    "Two tunings to flip between. B starts as a copy of A.", spare))
                session.switch_to(slot);
        }
        ImGui::NewLine();
    }

    void draw_search_line() {
        const auto listing = [&](const char* label, Listing which, const char* help) {
            if (!tab(label, list.listing == which && search[0] == 0, help, 2)) return;
            list.listing = which;
            search.fill(0);
        };
        if (list.has_basic()) listing("Basic", Listing::basic, "The values that matter most.");
        listing("All", Listing::all, "Every value, in groups.");
        listing("Changed", Listing::changed, "What differs from the default or the file.");
        listing("A vs B", Listing::differences, "What differs between the two tunings.");

        ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x, 1.0F));
        ImGui::InputTextWithHint("##search", "Search", search.data(), search.size(),
                                 ImGuiInputTextFlags_AutoSelectAll);
        if (ImGui::IsItemDeactivated() && detail::escape_pressed()) search.fill(0);
        controls.mark("Search");
        detail::tooltip(
            "A name, or your own words: floaty, slippery, gap, double jump.\n"
            "Enter keeps the list and Escape clears it.");
    }

    void draw_rows(float footer) {
        const float least = 2 * ImGui::GetFrameHeightWithSpacing();
        // If the footer gave its room back, a list that is scrolled to its end would slide down.
        footer_room_ = rows_in_use_ ? std::max(footer_room_, footer) : footer;
        const float height = std::max(ImGui::GetContentRegionAvail().y - footer_room_, least);
        // Each listing keeps its own scroll. A scrollbar that came and went would resize the
        // sliders.
        ImGui::PushID(search[0] != 0 ? -1 : static_cast<int>(list.listing));
        if (ImGui::BeginChild("hangtime rows", {0, height}, false,
                              ImGuiWindowFlags_AlwaysVerticalScrollbar)) {
            list.draw(search.data());
            rows_in_use_ = ImGui::IsAnyItemActive() ||
                           ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
        }
        ImGui::EndChild();
        ImGui::PopID();
    }

    float notices_height() const {
        if (session.notices().empty() && alert.empty()) return 0;
        const ImGuiStyle& style = ImGui::GetStyle();
        const float width = ImGui::GetContentRegionAvail().x;
        const auto height_of = [&](const std::string& text, float room) {
            return ImGui::CalcTextSize(text.c_str(), nullptr, false, room).y + style.ItemSpacing.y;
        };
        float height = 1 + style.ItemSpacing.y + (alert.empty() ? 0 : height_of(alert, width));
        for (const Notice& notice : session.notices())
            height += height_of(notice.text, width - button_width("x") - style.ItemSpacing.x);
        return std::min(height, 7 * ImGui::GetTextLineHeightWithSpacing());
    }

    void draw_notices(float height) {
        if (ImGui::BeginChild("hangtime notices", {0, height})) {
            ImGui::Separator();
            if (!alert.empty()) {
                detail::wrapped_text(alert, detail::color_of(Notice::Level::error));
                controls.mark("Alert");
            }
            if (!session.notices().empty()) draw_session_notices();
        }
        ImGui::EndChild();
    }

    void draw_session_notices() {
        const bool dismissed = ImGui::SmallButton("x");
        controls.mark("x");
        ImGui::SameLine();
        ImGui::BeginGroup();
        for (const Notice& notice : session.notices()) {
            detail::wrapped_text(notice.text, detail::color_of(notice.level));
        }
        ImGui::EndGroup();
        if (dismissed) session.clear_notices();
    }

    detail::UnsavedDialog opening_{"open"};
    std::filesystem::path to_open_;
    std::uint64_t reported_;
    float footer_room_ = 0;
    bool rows_in_use_ = false;
    bool was_active_ = false;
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
    const bool shown = ImGui::Begin(title);
    // After `Begin`, so that the game's own `SetNextWindowSize` wins.
    ImGui::SetWindowSize({340 * scale, height}, ImGuiCond_FirstUseEver);
    if (shown) view_->draw_contents(tick_rate);
    ImGui::End();
    return view_->end_frame();
}

bool TuningPanel::draw_hidden() {
    view_->begin_frame();
    return view_->end_frame();
}

void TuningPanel::draw_group(std::string_view group) {
    const CompactStyle compact;
    view_->list.draw_group(group);
}

void TuningPanel::feature(const std::vector<std::string>& keys) {
    view_->list.feature(keys);
}

const std::vector<std::string>& TuningPanel::pinned() const {
    return view_->list.rows.pinned;
}

void TuningPanel::set_pinned(const std::vector<std::string>& keys) {
    std::vector<std::string> known;
    for (const std::string& key : keys) {
        const Param* param = view_->session.table().find(key);
        if (param != nullptr && std::ranges::count(known, param->key) == 0)
            known.push_back(param->key);
    }
    view_->list.rows.pinned = std::move(known);
}

TuningPanel::Listing TuningPanel::listing() const {
    return view_->list.listing;
}

void TuningPanel::set_listing(Listing listing) {
    const bool missing = listing == Listing::basic && !view_->list.has_basic();
    view_->list.listing = missing ? Listing::all : listing;
    view_->search.fill(0);
}

void TuningPanel::shade(
    std::function<std::optional<std::vector<Range>>(std::string_view key)> ranges_of) {
    view_->list.rows.ranges_of = std::move(ranges_of);
}

void TuningPanel::set_alert(std::string text) {
    view_->alert = std::move(text);
}

void TuningPanel::dim(std::function<std::string(std::string_view key)> reason_for) {
    view_->list.rows.reason_for = std::move(reason_for);
}

Result<> TuningPanel::open(const std::filesystem::path& path) {
    return view_->open(path);
}

Result<> TuningPanel::save() {
    return view_->save();
}

void TuningPanel::ask_to_open() {
    view_->ask_to_open();
}

void TuningPanel::ask_to_save_as() {
    view_->ask_to_save_as();
}

bool TuningPanel::in_dialog() const {
    return view_->in_dialog();
}

void TuningPanel::enable_shortcuts(bool enabled) {
    view_->shortcuts = enabled;
}

void TuningPanel::request_quit() {
    view_->quit.request(view_->session);
}

bool TuningPanel::should_quit() const {
    return view_->quit.state == DialogState::confirmed;
}

bool TuningPanel::asking_to_quit() const {
    return view_->quit.state == DialogState::asking;
}

std::optional<ScreenRect> TuningPanel::rect_of(std::string_view name) const {
    if (view_->chooser.is_open() && !asking_to_quit()) return view_->chooser.rect_of(name);
    return view_->controls.find(name);
}

}  // namespace hangtime::imgui
