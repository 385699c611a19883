#include "imgui/param_list.hpp"

#include <algorithm>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_hints.hpp>

namespace hangtime::detail {
namespace {

const Derived* find_derived(const ParamTable& table, const std::string& key) {
    const auto found = std::ranges::find(table.derived(), key, &Derived::key);
    return found == table.derived().end() ? nullptr : &*found;
}

void faint_text(std::string_view text) {
    wrapped_text(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

}  // namespace

ParamList::ParamList(TuningSession& session, const imgui::PanelOptions& options,
                     ControlRects& controls)
    : rows{session, controls},
      listing{options.basic.empty() ? Listing::all : Listing::basic},
      session_{session},
      controls_{controls},
      featured_on_top_{options.featured_on_top},
      basic_{options.basic} {
    const ParamTable& table = session.table();
    for (const Param& param : table.params()) group_of(param.key, options).params.push_back(&param);
    for (const Derived& derived : table.derived()) {
        group_of(derived.key, options).derived.push_back(&derived);
    }
    for (std::string& key : basic_) key = lower_case(key);
    feature(options.featured);
}

void ParamList::feature(const std::vector<std::string>& keys) {
    const ParamTable& table = session_.table();
    featured_.clear();
    misspelt_.clear();
    for (const std::string& key : keys) {
        if (table.find(key) != nullptr || find_derived(table, lower_case(key)) != nullptr)
            featured_.push_back(lower_case(key));
        else
            misspelt_.push_back(key + " is not a key; the nearest is " + table.nearest_key(key));
    }
}

void ParamList::draw_on_top() {
    Keys drawn;
    if (featured_on_top_) draw_featured(drawn);
}

void ParamList::draw(std::string_view search) {
    if (!trimmed(search).empty()) return draw_matches(search);
    if (listing == Listing::changed || listing == Listing::differences) return draw_changed();

    Keys drawn = featured_on_top_ ? featured_ : Keys{};
    // A copy, as a row's pin changes the list.
    draw_keys("pinned", Keys{rows.pinned}, drawn);
    if (!rows.pinned.empty()) ImGui::Separator();
    if (!featured_on_top_) draw_featured(drawn);
    if (listing == Listing::basic && has_basic())
        draw_keys("basic", basic_, drawn);
    else
        draw_tree(top_);
}

void ParamList::draw_group(std::string_view key) {
    const std::string name = lower_case(key);
    const Group* group = &top_;
    while (group->key != name) {
        const auto inner = std::ranges::find_if(group->groups, [&](const Group& each) {
            return (name + '.').starts_with(each.key + '.');
        });
        if (inner == group->groups.end())
            return wrapped_text(name + " is not a group", color_of(Notice::Level::warning));
        group = &*inner;
    }
    ImGui::PushID("hangtime group");
    draw_tree(*group);
    ImGui::PopID();
}

/// Leaves out the keys that are in `drawn`, and adds the others to it.
void ParamList::draw_keys(const char* id, const Keys& keys, Keys& drawn) {
    ImGui::PushID(id);
    for (const std::string& key : keys) {
        if (std::ranges::count(drawn, key) > 0) continue;
        drawn.push_back(key);
        if (const Param* param = session_.table().find(key))
            rows.draw(*param);
        else if (const Derived* derived = find_derived(session_.table(), key))
            ParamRows::draw(*derived);
    }
    ImGui::PopID();
}

void ParamList::draw_featured(Keys& drawn) {
    draw_keys("featured", featured_, drawn);
    for (const std::string& text : misspelt_) wrapped_text(text, color_of(Notice::Level::warning));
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

void ParamList::draw_tree(const Group& group) {
    const std::size_t prefix_length = group.key.empty() ? 0 : group.key.size() + 1;
    for (const Param* param : group.params) rows.draw(*param, prefix_length);
    for (const Derived* derived : group.derived) ParamRows::draw(*derived, prefix_length);
    for (const Group& inner : group.groups) {
        ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth;
        flags |= prefix_length == 0
                     ? ImGuiTreeNodeFlags_CollapsingHeader
                     : ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_FramePadding;
        if (inner.starts_open) flags |= ImGuiTreeNodeFlags_DefaultOpen;
        const bool open = ImGui::TreeNodeEx(inner.key.c_str(), flags, "%s%s",
                                            label_for(inner.key.substr(prefix_length)).c_str(),
                                            has_unsaved(inner) ? " *" : "");
        controls_.mark(inner.key);
        if (!open) continue;
        const float indent = ImGui::GetFontSize() / 4;
        ImGui::Indent(indent);
        draw_tree(inner);
        ImGui::Unindent(indent);
    }
}

void ParamList::draw_changed() {
    using Slot = TuningSession::Slot;
    const bool compare = listing == Listing::differences;
    const bool in_a = session_.slot() == Slot::a;
    const std::span<const Param> params = session_.table().params();
    const ParamValues other =
        compare ? session_.values_in(in_a ? Slot::b : Slot::a) : session_.defaults();
    // A slider that is dragged through its old value must stay in the list.
    if (!ImGui::IsAnyItemActive()) {
        changed_.clear();
        for (std::size_t i = 0; i < params.size(); ++i) {
            const double value = params[i].get();
            // A save rounds a long default, which is no change to the designer.
            const bool differs =
                value != other[i] && (compare || value != with_digits(other[i], 6));
            if (differs || (!compare && value != session_.saved()[i])) changed_.push_back(i);
        }
    }
    if (changed_.empty()) {
        faint_text(compare ? "A and B are the same. Switch to the other one, then move a slider."
                           : "Every value is at its default.");
    }
    for (const std::size_t i : changed_) {
        const std::string theirs = ParamRows::short_text(params[i], other[i]);
        rows.draw(params[i], 0, compare ? (in_a ? "B: " : "A: ") + theirs : "");
    }
}

void ParamList::draw_matches(std::string_view search) {
    if (search != searched_) {
        searched_ = search;
        found_ = search_keys(session_.table(), search);
        ImGui::SetScrollY(0);
    }
    if (found_.empty()) faint_text("Nothing matches. Try another word, or look under All.");
    Keys drawn;
    draw_keys("found", found_, drawn);
}

}  // namespace hangtime::detail
