#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <utility>

#include <imgui.h>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/imgui/requirements_panel.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::imgui {
namespace {

using detail::color_of;
using detail::wrapped_text;

ImVec4 requirement_color(RequirementVerdict verdict) {
    if (verdict == RequirementVerdict::met) return {0.35F, 0.78F, 0.47F, 1};
    return color_of(verdict == RequirementVerdict::undecided ? Notice::Level::warning
                                                             : Notice::Level::error);
}

void dim_wrapped(const std::string& text) {
    wrapped_text(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

std::string limits_in_words(const FigureRequirement& wanted) {
    const auto& [figure, least, most] = wanted;
    if (least == most) return format_number(least->value);
    if (least && most) return format_number(least->value) + " to " + format_number(most->value);
    if (least) return (least->included ? "at least " : "over ") + format_number(least->value);
    return (most->included ? "at most " : "under ") + format_number(most->value);
}

/// Empty if there is nothing to complain of.
std::string complaint(const Requirement& requirement, const RequirementStatus& status) {
    const JumpRequirement* jump = requirement.jump();
    if (status.verdict == RequirementVerdict::met) return {};
    if (status.searching)
        return jump->possible ? requirement.name + " looks out of reach (searching)" : "";
    if (status.verdict != RequirementVerdict::broken)
        return requirement.name + ": " + status.detail;
    if (jump != nullptr)
        return requirement.name + (jump->possible ? " cannot be made" : " can be made");
    return requirement.figure()->figure + " is " + status.detail +
           (status.value ? ", not " + limits_in_words(*requirement.figure()) : "");
}

bool has_every_word(const std::string& key, std::string_view typed) {
    const std::string words = lower_case(typed);
    for (std::size_t at = 0; at < words.size();) {
        const std::size_t end = std::min(words.find(' ', at), words.size());
        if (key.find(words.substr(at, end - at)) == std::string::npos) return false;
        at = end + 1;
    }
    return true;
}

}  // namespace

class RequirementsPanel::View {
public:
    View(TuningSession& session, const Tuning& tuning, TuningPanel& sliders,
         RequirementsPanelOptions options)
        : session_{session}, tuning_{tuning}, sliders_{sliders}, options_{std::move(options)} {
        restart();
    }

    void restart() {
        required = session_.requirements();
        values_ = session_.table().values();
        monitor.emplace(setup());
        stop_solving();
    }

    void update(double seconds) {
        const auto start = std::chrono::steady_clock::now();
        const auto has_time = [&] {
            return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() <
                   seconds;
        };
        for (bool go = solver_.has_value(); go; go = solver_ && has_time()) {
            if (solver_->advance()) take_solution();
        }
        follow_session();
        monitor->watch(std::exchange(asked_, {}));
        while (!monitor->advance() && has_time()) {
        }
        sliders_.set_alert(alert());
    }

    std::optional<std::vector<Range>> shading(std::string_view key) {
        if (required.empty()) return std::nullopt;
        if (std::ranges::count(asked_, key) == 0) asked_.emplace_back(key);
        const KeptRanges* kept = monitor->ranges(key);
        return kept != nullptr ? std::optional{kept->ranges} : std::nullopt;
    }

    std::string alert() const {
        constexpr std::size_t max_named = 3;
        std::string text;
        std::size_t count = 0;
        for (std::size_t index = 0; index < required.size(); ++index) {
            const std::string one = complaint(required[index], monitor->statuses()[index]);
            if (!one.empty() && ++count <= max_named) text += (count == 1 ? "" : "; ") + one;
        }
        if (count > max_named) text += "; and " + std::to_string(count - max_named) + " more";
        return printable(text, 400);
    }

    void draw() {
        controls.clear();
        follow_session();
        ImGui::PushID(this);
        switch (page_) {
            case Page::list: draw_list(); break;
            case Page::figures: draw_figures(); break;
            case Page::keys: draw_keys(); break;
        }
        ImGui::PopID();
    }

    Requirements required;
    std::optional<RequirementMonitor> monitor;
    ControlRects controls;

private:
    enum class Page { list, figures, keys };

    RequirementSetup setup() const {
        return {tuning_, options_.tick_rate, required, options_.game_of};
    }

    void follow_session() {
        if (required != session_.requirements()) return restart();
        ParamValues values = session_.table().values();
        if (values == values_) return;
        values_ = std::move(values);
        if (!required.empty()) monitor->retune(tuning_);
        stop_solving();
    }

    void stop_solving() {
        note_ = {.text = solver_ ? "Solving stopped, as something was edited." : ""};
        solver_.reset();
    }

    void begin_solving() {
        Result<TuningSolver> solver = TuningSolver::from(setup(), options_.keys);
        note_ = {.text = "Solving..."};
        if (solver)
            solver_ = std::move(*solver);
        else
            note_ = {Notice::Level::error, to_string(solver.error())};
    }

    void take_solution() {
        std::optional<Tuning> solution = solver_->solution();
        solver_.reset();
        if (session_.table().values() != values_ || session_.requirements() != required) return;
        if (!solution) {
            note_ = {Notice::Level::error, "Nothing found meets them all. Let other keys vary."};
            return;
        }
        const ParamTable solved = params_of(*solution);
        std::vector<TuningSession::Setting> settings;
        std::string changes;
        for (const std::string& key : options_.keys) {
            const Param* now = session_.table().find(key);
            const double value = solved.find(trimmed(key))->get();
            if (now == nullptr || now->get() == value) continue;
            settings.push_back({key, value});
            changes += (changes.empty() ? "Set " : ", ") + key + " from " +
                       now->format(now->get()) + " to " + now->format(value);
        }
        const Result<> set = session_.set_all(settings);
        follow_session();
        note_ = {.text = changes.empty() ? "Nothing needs to change." : changes + '.'};
        if (!set) note_ = {Notice::Level::error, to_string(set.error())};
    }

    void store(const Requirements& edited) {
        const Result<> set = session_.set_requirements(edited);
        if (!set) note_ = {Notice::Level::error, to_string(set.error())};
    }

    void open(Page page) {
        page_ = page;
        find_ = {};
        wants_focus_ = page == Page::figures;
        if (page == Page::keys) listed_first_ = options_.keys;
        const Result<Rules> rules = Rules::from(tuning_, options_.tick_rate);
        if (page != Page::figures || !rules) return;
        figures_ = measure(*rules).figures;
        // What levels are built by comes first.
        std::stable_partition(figures_.begin(), figures_.end(), [](const Figure& figure) {
            return figure.key.starts_with("reach.");
        });
    }

    void draw_list() {
        const float width =
            (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
        if (controls.button("Add figure", true, width)) open(Page::figures);
        detail::tooltip("Hold a figure of the move sheet, such as the widest gap, within limits.");
        ImGui::SameLine();
        if (controls.button("Vary...", true, width)) open(Page::keys);
        detail::tooltip("Choose the keys that Solve may change.");
        ImGui::SameLine();
        if (solver_
                ? controls.button("Stop", true, width)
                : controls.button("Solve", !required.empty() && !options_.keys.empty(), width)) {
            const bool was_solving = solver_.has_value();
            solver_.reset();
            note_ = {};
            if (!was_solving) begin_solving();
        }
        detail::tooltip("Change those keys as little as it takes to meet everything.");
        if (!note_.text.empty()) wrapped_text(note_.text, color_of(note_.level));

        ImGui::BeginChild("requirements");
        Requirements edited = required;
        std::optional<std::size_t> removed;
        for (std::size_t index = 0; index < edited.size(); ++index) {
            if (!draw_row(edited[index], monitor->statuses()[index])) removed = index;
        }
        if (removed) edited.erase(edited.begin() + static_cast<std::ptrdiff_t>(*removed));
        if (edited != required) store(edited);
        draw_footnote();
        ImGui::EndChild();
    }

    void draw_footnote() const {
        if (required.empty()) {
            return dim_wrapped(
                "Nothing is pinned yet. Once it is, each slider shows in green the values that "
                "keep it true.");
        }
        std::string keys;
        for (const std::string& key : options_.keys) keys += (keys.empty() ? "" : ", ") + key;
        ImGui::Separator();
        dim_wrapped("Solve may change " + (keys.empty() ? "no key" : keys) + '.');
    }

    /// Returns false to remove it.
    bool draw_row(Requirement& requirement, const RequirementStatus& status) {
        ImGui::PushID(requirement.name.c_str());
        ImGui::Separator();
        auto* figure = std::get_if<FigureRequirement>(&requirement.what);
        const ImVec4 color = requirement_color(status.verdict);
        const float button = ImGui::GetTextLineHeight() + ImGui::GetStyle().FramePadding.x;
        const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - button;
        ImGui::TextColored(color, "%s", std::string{verdict_name(status.verdict)}.c_str());
        ImGui::SameLine();
        ImGui::TextUnformatted(printable(figure ? figure->figure : requirement.name, 32).c_str());
        detail::tooltip(printable(requirement.name + ": " + to_string(requirement), 400));
        ImGui::SameLine(right);
        const bool removed = ImGui::SmallButton("x");
        controls.mark(requirement.name + "/remove");
        detail::tooltip("Remove it. Undo brings it back.");

        if (figure != nullptr) {
            draw_limit(requirement.name, "from", *figure, figure->least);
            ImGui::SameLine();
            draw_limit(requirement.name, "to", *figure, figure->most);
        } else {
            draw_jump(requirement.name, std::get<JumpRequirement>(requirement.what));
        }
        const std::string now = (status.value ? "now " : "") + printable(status.detail, 300);
        ImGui::SameLine();
        if (ImGui::CalcTextSize(now.c_str()).x > ImGui::GetContentRegionAvail().x) ImGui::NewLine();
        wrapped_text(now, color);
        ImGui::PopID();
        return !removed;
    }

    void draw_jump(const std::string& name, JumpRequirement& jump) {
        if (ImGui::Button(jump.possible ? "must###must" : "never###must"))
            jump.possible = !jump.possible;
        controls.mark(name + "/must");
        detail::tooltip("Whether it must be possible, or must never be.");
        if (jump.level.empty()) return;
        ImGui::SameLine();
        const std::string place =
            jump.room.empty() ? to_utf8(to_path(jump.level).stem()) : jump.room;
        ImGui::TextDisabled("in %s", printable(place, 20).c_str());
    }

    /// `limit` is one of the figure's.
    void draw_limit(const std::string& name, const std::string& part, FigureRequirement& figure,
                    std::optional<FigureLimit>& limit) {
        ImGui::AlignTextToFramePadding();
        const char* strict = part == "from" ? "over" : "under";
        ImGui::TextDisabled("%s", limit && !limit->included ? strict : part.c_str());
        ImGui::SameLine();
        std::array<char, 32> text{};
        if (limit) format_number(limit->value).copy(text.data(), text.size() - 1);
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 3.2F);
        if (ImGui::InputTextWithHint(("##" + part).c_str(), "any", text.data(), text.size(),
                                     ImGuiInputTextFlags_AutoSelectAll))
            typed_ = {name + part, text.data()};
        controls.mark(name + '/' + part);
        if (!ImGui::IsItemDeactivated() || typed_.first != name + part) return;

        const std::string typed = std::exchange(typed_, {}).second;
        const Result<double> value = parse_number(typed);
        if (value) {
            limit = FigureLimit{*value, !limit || limit->included};
            // The other limit gives way, so that the two can be typed in either order.
            if (figure.least && figure.most && figure.least->value > figure.most->value)
                (&limit == &figure.least ? figure.most : figure.least).reset();
        } else if (!trimmed(typed).empty()) {
            note_ = {Notice::Level::error, value.error().message};
        } else if (figure.least && figure.most) {
            limit.reset();
        } else if (limit) {
            note_ = {Notice::Level::error, "A figure needs at least one limit."};
        }
    }

    /// The search box, and the button that goes back. Returns whether Enter was pressed.
    bool draw_find(const char* hint, const char* back) {
        if (controls.button(back)) page_ = Page::list;
        ImGui::SameLine();
        if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-1);
        const bool entered = ImGui::InputTextWithHint("##find", hint, find_.data(), find_.size(),
                                                      ImGuiInputTextFlags_EnterReturnsTrue);
        controls.mark("Find");
        return entered;
    }

    void draw_figures() {
        bool takes_first = draw_find("Find a figure", "Cancel") && find_[0] != 0;
        ImGui::BeginChild("figures");
        bool any = false;
        for (const Figure& figure : figures_) {
            if (!has_every_word(lower_case(figure.key), find_.data())) continue;
            any = true;
            const bool chosen = ImGui::Selectable(figure.key.c_str());
            controls.mark(figure.key);
            const std::string value =
                detail::format_rounded(figure.value) + ' ' + std::string{unit_name(figure.unit)};
            ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
            ImGui::TextDisabled("%s", value.c_str());
            if (!std::exchange(takes_first, false) && !chosen) continue;
            Requirements edited = required;
            const FigureLimit present{std::floor(figure.value * 100 + 1e-9) / 100};
            edited.push_back({.what = FigureRequirement{figure.key, present}});
            store(edited);
            page_ = Page::list;
        }
        if (!any) dim_wrapped("No figure has those words. A move that is off has none.");
        ImGui::EndChild();
    }

    void draw_key(const Param& param) {
        std::vector<std::string>& keys = options_.keys;
        bool varied = std::ranges::count(keys, param.key) > 0;
        ImGui::BeginDisabled(!varied && keys.size() >= TuningSolver::max_keys);
        if (ImGui::Checkbox(param.key.c_str(), &varied)) {
            std::erase(keys, param.key);
            if (varied) keys.push_back(param.key);
            solver_.reset();
            note_ = {};
        }
        controls.mark(param.key);
        ImGui::EndDisabled();
        detail::tooltip(param.info.help);
    }

    void draw_keys() {
        draw_find("Find a key for Solve to vary", "Done");
        ImGui::BeginChild("keys");
        for (const bool first : {true, false}) {
            for (const Param& param : session_.table().params()) {
                if ((std::ranges::count(listed_first_, param.key) > 0) == first &&
                    has_every_word(param.key, find_.data()))
                    draw_key(param);
            }
        }
        ImGui::EndChild();
    }

    TuningSession& session_;
    const Tuning& tuning_;
    TuningPanel& sliders_;
    RequirementsPanelOptions options_;
    ParamValues values_;              ///< That the monitor and the solver were given.
    std::vector<std::string> asked_;  ///< The sliders that were in view in the last frame.
    std::optional<TuningSolver> solver_;
    Notice note_;

    Page page_ = Page::list;
    std::array<char, 64> find_{};
    bool wants_focus_ = false;
    std::vector<Figure> figures_;
    std::vector<std::string> listed_first_;
    std::pair<std::string, std::string> typed_;  ///< The box that is being typed in, and its text.
};

RequirementsPanel::RequirementsPanel(TuningSession& session, const Tuning& tuning,
                                     TuningPanel& sliders, RequirementsPanelOptions options)
    : view_{std::make_shared<View>(session, tuning, sliders, std::move(options))} {
    sliders.shade([weak = std::weak_ptr<View>{view_}](std::string_view key) {
        const std::shared_ptr<View> view = weak.lock();
        return view ? view->shading(key) : std::nullopt;
    });
}
RequirementsPanel::RequirementsPanel(RequirementsPanel&& other) noexcept = default;
RequirementsPanel& RequirementsPanel::operator=(RequirementsPanel&& other) noexcept = default;
RequirementsPanel::~RequirementsPanel() = default;

void RequirementsPanel::update(double seconds) {
    view_->update(seconds);
}

void RequirementsPanel::draw() {
    view_->draw();
}

void RequirementsPanel::reload_levels() {
    if (std::ranges::any_of(view_->required, &Requirement::jump)) view_->restart();
}

const Requirements& RequirementsPanel::requirements() const {
    return view_->required;
}

const std::vector<RequirementStatus>& RequirementsPanel::statuses() const {
    return view_->monitor->statuses();
}

std::string RequirementsPanel::alert() const {
    return view_->alert();
}

std::optional<ScreenRect> RequirementsPanel::rect_of(std::string_view name) const {
    return view_->controls.find(name);
}

}  // namespace hangtime::imgui
