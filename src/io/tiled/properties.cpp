#include "io/tiled/properties.hpp"

#include <unordered_set>

namespace hangtime::tiled {
namespace {

std::size_t bytes_of(const Property& property) {
    return sizeof property + property.name.size() + property.value.size();
}

/// Turns nested values into "outer.inner" and "list.0".
class PropertyFlattener {
public:
    explicit PropertyFlattener(Budget& budget) : budget_{budget} {}

    void add_all(const Node& holder, const std::string& prefix, int depth) {
        for (const auto& [name, value] : holder.members())
            add(value, prefix + std::string{name}, depth);
        for (const Node& property : holder.items()) {
            add(property.is_xml() ? property : property.child("value"),
                prefix + std::string{property.text("name")}, depth);
        }
    }

    Properties found;

private:
    void add(const Node& value, const std::string& name, int depth) {
        if (depth > map::max_depth) {
            value.refuse("properties nest deeper than the limit of " +
                         std::to_string(map::max_depth));
        }
        budget_.text.spend(sizeof(Property) + name.size(), value);
        const std::size_t before = found.size();
        if (value.is_xml()) add_all(value.child("properties"), name + '.', depth + 1);
        if (value.is_object()) add_all(value, name + '.', depth + 1);
        std::size_t index = 0;
        for (const Node& item : value.is_xml() ? value.list("item", "") : value.items()) {
            const bool typed = !item.is_xml() && item.has("type") && item.has("value");
            add(typed ? item.child("value") : item, name + '.' + std::to_string(index++),
                depth + 1);
        }
        if (found.size() > before) return;
        const bool in_attribute = value.is_xml() && value.has("value");
        found.push_back({name, in_attribute ? std::string{value.text("value")} : value.content()});
        budget_.text.spend(found.back().value.size(), value);
    }

    Budget& budget_;
};

}  // namespace

Properties read_properties(const Node& holder, Budget& budget) {
    PropertyFlattener flattener{budget};
    flattener.add_all(holder, "", 1);
    return std::move(flattener.found);
}

void inherit(Properties& own, const Properties& base, Budget& budget, const Node& where) {
    if (base.empty()) return;
    for (const Property& property : base) budget.text.spend(bytes_of(property), where);
    own.reserve(own.size() + base.size());  // so that the views below stay valid
    std::unordered_set<std::string_view> names;
    for (const Property& property : own) names.insert(property.name);
    for (const Property& property : base) {
        if (!names.contains(property.name)) own.push_back(property);
    }
}

}  // namespace hangtime::tiled
