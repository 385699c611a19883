#include "imgui/param_list.hpp"

#include <algorithm>

#include <hangtime/base/text.hpp>

namespace hangtime::detail {
namespace {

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

}  // namespace

ParamList::ParamList(TuningSession& session, const imgui::PanelOptions& options,
                     Landmarks& landmarks)
    : session_{session},
      landmarks_{landmarks},
      rows_{session, landmarks},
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
            misspelt_.push_back(key + " is no key; the nearest is " + table.nearest_key(key));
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
    for (const std::string& text : misspelt_) wrapped_text(text, colour_of(Notice::Level::warning));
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
    const std::size_t known = group.key.empty() ? 0 : group.key.size() + 1;
    for (const Param* param : group.params) rows_.draw(*param, known);
    for (const Derived* derived : group.derived) rows_.draw(*derived, known);
    for (const Group& inner : group.groups) {
        ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth;
        flags |=
            known == 0 ? ImGuiTreeNodeFlags_CollapsingHeader : ImGuiTreeNodeFlags_NoTreePushOnOpen;
        if (inner.starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
        const bool open = ImGui::TreeNodeEx(inner.key.c_str(), flags, "%s%s",
                                            label_for(inner.key.substr(known)).c_str(),
                                            has_unsaved(inner) ? " *" : "");
        landmarks_.mark(inner.key);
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
