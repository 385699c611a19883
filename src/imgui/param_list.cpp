#include "imgui/param_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime::detail {
namespace {

/// Rounds to the power of ten that cuts `span` into 100 to 1000 steps, so that it reads well.
double round_within(double value, double span) {
    constexpr double min_span = 1e-12;
    if (!std::isfinite(value) || !(span > min_span)) return value;
    double scale = 1;
    while (span * scale < 100) scale *= 10;
    return std::round(value * scale) / scale + 0.0;
}

/// Draws a circular arrow over the last item. ImGui's own font has none.
void draw_reset_icon() {
    const ImVec2 min = ImGui::GetItemRectMin();
    const float size = ImGui::GetItemRectSize().y;
    const ImVec2 center{min.x + size / 2, min.y + size / 2 + 0.5F};
    const float radius = size / 4;
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(center, radius, -1.57F, 3.0F, 16);
    list.PathStroke(color);
    const float top = center.y - radius;
    const float head = radius * 0.7F;
    list.AddTriangleFilled({center.x - radius, top}, {center.x, top - head}, {center.x, top + head},
                           color);
}

/// Whether every word of the search is in the key or the help.
bool matches_search(std::string_view search, const std::string& key, std::string_view help = {}) {
    const std::string text = key + ' ' + lower_case(help);
    while (!search.empty()) {
        const std::string_view word = search.substr(0, search.find(' '));
        if (text.find(lower_case(word)) == std::string::npos) return false;
        search.remove_prefix(std::min(word.size() + 1, search.size()));
    }
    return true;
}

/// A key as a label: "jump.time_to_apex" reads "Jump time to apex".
std::string label_for(std::string_view key) {
    std::string label{key};
    std::replace_if(
        label.begin(), label.end(), [](char c) { return c == '_' || c == '.'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

}  // namespace

void ParamRows::draw(const Param& param, std::size_t prefix_length) {
    const std::size_t index = index_of(param);
    const bool pinned = session_.pinned(index);
    const bool unsaved = !pinned && param.get() != session_.saved()[index];
    const auto draw_label = [&] {
        wrapped_text(label_for(param.key.substr(prefix_length)) + (pinned ? " (pinned)" : "") +
                         (unsaved ? " *" : ""),
                     color_of(unsaved ? Notice::Level::warning : Notice::Level::info));
        if (ImGui::IsItemHovered()) tooltip(help_for(param));
    };
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - gap;
    const float reset_x = ImGui::GetCursorPosX() + width + gap;

    ImGui::PushID(param.key.c_str());
    if (param.kind == ParamKind::flag) {
        bool on = param.get() != 0;
        if (ImGui::Checkbox("##flag", &on)) (void)session_.set(param.key, on ? 1 : 0);
        controls_.mark(param.key);
        ImGui::SameLine(0, gap);
        draw_label();
    } else if (param.kind == ParamKind::choice) {
        draw_label();
        choice_box(param, width);
    } else {
        draw_label();
        // A multiplication sign alone would look like a button that closes something.
        const Unit unit = param.info.unit;
        note_at_right(unit == Unit::factor ? "factor" : unit_note(unit, param.get()));
        const float box = ImGui::CalcTextSize("0000000").x + 2 * ImGui::GetStyle().FramePadding.x;
        slider(param, std::max(width - box - gap, 1.0F));
        ImGui::SameLine(0, gap);
        value_box(param, box);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(reset_x);
    reset_button(param);
    ImGui::PopID();
}

void ParamRows::draw(const Derived& derived, std::size_t prefix_length) const {
    const double value = derived.get();
    wrapped_text(label_for(derived.key.substr(prefix_length)),
                 ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    const std::string unit = unit_note(derived.unit, value);
    note_at_right(format_number(round_within(value, std::abs(value))) + (unit.empty() ? "" : " ") +
                  unit);
}

std::size_t ParamRows::index_of(const Param& param) const {
    return static_cast<std::size_t>(&param - session_.table().params().data());
}

std::string ParamRows::unit_note(Unit unit, double value) const {
    std::string note{unit_name(unit)};
    if ((unit != Unit::window && unit != Unit::seconds) || !std::isfinite(value)) return note;
    const double frames = unit == Unit::window ? to_ticks(value, tick_rate_)
                                               : std::round(value * tick_rate_ * 10) / 10;
    return note + " (" + format_number(frames) + (frames == 1 ? " frame)" : " frames)");
}

std::string ParamRows::help_for(const Param& param) const {
    std::string help{param.info.help};
    help += (help.empty() ? "" : "\n\n") + param.key;
    help += "\nDefault: " + param.format(session_.defaults()[index_of(param)]);
    if (param.kind == ParamKind::real || param.kind == ParamKind::integer) {
        help += "\nLegal: " + format_number(param.info.legal.min) + " to " +
                format_number(param.info.legal.max);
    }
    if (session_.pinned(index_of(param))) help += "\nSet for this run; saved only if you edit it.";
    return help;
}

void ParamRows::slider(const Param& param, float width) {
    const Range range = param.info.slider;
    double value = param.get();
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &range.min, &range.max, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        value = param.kind == ParamKind::integer ? std::round(value) + 0.0
                                                 : round_within(value, range.max - range.min);
        value = std::min(std::max(value, range.min), range.max);
        (void)session_.set(param.key, value, TuningSession::Edit::drag);
    }
    if (ImGui::IsItemDeactivated()) session_.end_drag();
    const auto shaded = ranges_of && ImGui::IsItemVisible() ? ranges_of(param.key) : std::nullopt;
    for (const Range& good : shaded.value_or(std::vector<Range>{})) {
        const ImVec2 corner{ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y};
        const auto x_of = [&](double at) {
            const double along = std::clamp((at - range.min) / (range.max - range.min), 0.0, 1.0);
            return corner.x + width * static_cast<float>(along);
        };
        ImGui::GetWindowDrawList()->AddRectFilled({x_of(good.min), corner.y - 4},
                                                  {x_of(good.max), corner.y},
                                                  IM_COL32(90, 200, 120, 255));
    }
    controls_.mark(param.key);
    if (ImGui::IsItemHovered()) tooltip(help_for(param));
}

void ParamRows::value_box(const Param& param, float width) {
    std::array<char, 64> text{};
    param.format(param.get()).copy(text.data(), text.size() - 1);
    const ImGuiID id = ImGui::GetID("##value");
    ImGui::SetNextItemWidth(width);
    const bool edited =
        ImGui::InputText("##value", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll);
    if (edited || ImGui::IsItemActive()) typed_[id] = text.data();
    if (ImGui::IsItemDeactivatedAfterEdit()) (void)session_.set_text(param.key, typed_[id]);
    if (ImGui::IsItemDeactivated()) typed_.erase(id);
    controls_.mark(param.key + "/value");
}

void ParamRows::choice_box(const Param& param, float width) {
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##choice", param.format(param.get()).c_str())) {
        controls_.mark(param.key);
        if (ImGui::IsItemHovered()) tooltip(help_for(param));
        return;
    }
    double index = 0;
    for (const std::string_view choice : param.choices) {
        const std::string name{choice};
        if (ImGui::Selectable(name.c_str(), index == param.get())) {
            (void)session_.set(param.key, index);
        }
        controls_.mark(param.key + '=' + name);
        ++index;
    }
    ImGui::EndCombo();
}

void ParamRows::reset_button(const Param& param) {
    const double saved = session_.saved()[index_of(param)];
    const bool to_saved = param.get() != saved;
    const double target = to_saved ? saved : session_.defaults()[index_of(param)];
    const ImVec2 size{ImGui::GetFrameHeight(), ImGui::GetFrameHeight()};
    if (param.get() == target) {
        ImGui::Dummy(size);
        return;
    }
    if (ImGui::Button("##reset", size)) (void)session_.set(param.key, target);
    draw_reset_icon();
    controls_.mark(param.key + "/reset");
    tooltip((to_saved ? "Back to the saved " : "Back to the default ") + param.format(target));
}

ParamList::ParamList(TuningSession& session, const imgui::PanelOptions& options,
                     ControlRects& controls)
    : session_{session},
      controls_{controls},
      rows_{session, controls},
      featured_on_top_{options.featured_on_top} {
    const ParamTable& table = session.table();
    for (const Param& param : table.params()) group_of(param.key, options).params.push_back(&param);
    for (const Derived& derived : table.derived()) {
        group_of(derived.key, options).derived.push_back(&derived);
    }
    feature(options.featured);
}

void ParamList::feature(const std::vector<std::string>& keys) {
    const ParamTable& table = session_.table();
    featured_ = {};
    misspelt_.clear();
    for (const std::string& key : keys) {
        const std::size_t before = featured_.params.size() + featured_.derived.size();
        if (const Param* param = table.find(key)) featured_.params.push_back(param);
        for (const Derived& derived : table.derived()) {
            if (derived.key == lower_case(key)) featured_.derived.push_back(&derived);
        }
        if (featured_.params.size() + featured_.derived.size() == before)
            misspelt_.push_back(key + " is not a key; the nearest is " + table.nearest_key(key));
    }
}

void ParamList::draw_on_top(int tick_rate) {
    rows_.set_tick_rate(tick_rate);
    if (featured_on_top_) draw_featured();
}

void ParamList::draw(std::string_view search, int tick_rate) {
    rows_.set_tick_rate(tick_rate);
    if (!search.empty()) {
        draw_matches(search);
        return;
    }
    if (!featured_on_top_) draw_featured();
    draw_group(top_);
}

void ParamList::draw_featured() {
    ImGui::PushID("featured");
    draw_group(featured_);
    for (const std::string& text : misspelt_) wrapped_text(text, color_of(Notice::Level::warning));
    ImGui::PopID();
    if (!featured_.params.empty()) ImGui::Spacing();
}

ParamList::Group& ParamList::group_of(std::string_view key, const imgui::PanelOptions& options) {
    const std::size_t dot = key.rfind('.');
    if (dot == std::string_view::npos) return top_;
    const std::string name{key.substr(0, dot)};
    std::vector<Group>& siblings = group_of(name, options).groups;
    for (Group& group : siblings) {
        if (group.key == name) return group;
    }
    const bool open = std::any_of(options.open_groups.begin(), options.open_groups.end(),
                                  [&](const std::string& wanted) {
                                      return lower_case(wanted + '.').starts_with(name + '.');
                                  });
    return siblings.emplace_back(Group{name, open});
}

bool ParamList::has_unsaved(const Group& group) const {
    for (const Param* param : group.params) {
        const auto index = static_cast<std::size_t>(param - session_.table().params().data());
        if (param->get() != session_.saved()[index] && !session_.pinned(index)) return true;
    }
    return std::any_of(group.groups.begin(), group.groups.end(),
                       [&](const Group& inner) { return has_unsaved(inner); });
}

void ParamList::draw_group(const Group& group) {
    const std::size_t prefix_length = group.key.empty() ? 0 : group.key.size() + 1;
    for (const Param* param : group.params) rows_.draw(*param, prefix_length);
    for (const Derived* derived : group.derived) rows_.draw(*derived, prefix_length);
    for (const Group& inner : group.groups) {
        ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth;
        flags |= prefix_length == 0 ? ImGuiTreeNodeFlags_CollapsingHeader
                                    : ImGuiTreeNodeFlags_NoTreePushOnOpen;
        if (inner.starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
        const bool open = ImGui::TreeNodeEx(inner.key.c_str(), flags, "%s%s",
                                            label_for(inner.key.substr(prefix_length)).c_str(),
                                            has_unsaved(inner) ? " *" : "");
        controls_.mark(inner.key);
        if (!open) continue;
        const float indent = ImGui::GetFontSize() / 2;
        ImGui::Indent(indent);
        draw_group(inner);
        ImGui::Unindent(indent);
        ImGui::Spacing();
    }
}

void ParamList::draw_matches(std::string_view search) {
    Group found;
    for (const Param& param : session_.table().params()) {
        if (matches_search(search, param.key, param.info.help)) found.params.push_back(&param);
    }
    for (const Derived& derived : session_.table().derived()) {
        if (matches_search(search, derived.key)) found.derived.push_back(&derived);
    }
    if (found.params.empty() && found.derived.empty()) {
        wrapped_text("Nothing matches. The nearest key is " + session_.table().nearest_key(search),
                     ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    }
    draw_group(found);
}

}  // namespace hangtime::detail
