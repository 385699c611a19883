#include "io/tiled/properties.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

namespace hangtime::tiled {
namespace {

std::size_t bytes_of(const Property& property) {
    return sizeof property + property.name.size() + property.value.size();
}

/// `declared` has the `type`. Where there is none, a JSON value shows its own.
PropertyType type_of(const Node& value, const Node& declared) {
    using Json = json_file::JsonTree::Type;
    const std::string_view type = declared.text("type");
    if (type == "object") return PropertyType::object;
    if (type == "file") return PropertyType::file;
    if (type == "color") return PropertyType::color;
    if (type == "bool" || value.json_type() == Json::flag) return PropertyType::boolean;
    if (type == "int" || type == "float" || value.json_type() == Json::number)
        return PropertyType::number;
    const bool nested = type == "class" || type == "list" || value.is_object() || value.is_array();
    return nested ? PropertyType::nested : PropertyType::text;
}

/// An empty property is a marker, as in `ladder = ""`. An empty default only offers the name.
bool is_unset(const Property& property) {
    return property.value.empty();
}

}  // namespace

Properties PropertyReader::read(const Node& holder) {
    Properties found;
    add_all(holder, "", found);
    return found;
}

void PropertyReader::add_all(const Node& holder, const std::string& prefix, Properties& found) {
    for (const auto& [name, value] : holder.members())
        add(value, {}, prefix + std::string{name}, found);
    for (const Node& property : holder.items()) {
        add(property.is_xml() ? property : property.child("value"), property,
            prefix + std::string{property.text("name")}, found);
    }
}

void PropertyReader::add(const Node& value, const Node& declared, const std::string& name,
                         Properties& found) {
    if (++depth_ > map::max_depth)
        value.refuse("properties nest deeper than the limit of " + std::to_string(map::max_depth));
    budget_.text.spend(sizeof(Property) + name.size(), value);
    Properties parts;
    if (value.is_xml()) add_all(value.child("properties"), name + '.', parts);
    if (value.is_object()) add_all(value, name + '.', parts);
    if (declared.text("type") == "class") complete_class(parts, declared, name + '.');
    std::size_t index = 0;
    for (const Node& item : value.is_xml() ? value.list("item", "") : value.items()) {
        const bool typed = !item.is_xml() && item.has("type") && item.has("value");
        add(typed ? item.child("value") : item, typed || item.is_xml() ? item : Node{},
            name + '.' + std::to_string(index++), parts);
    }
    if (parts.empty()) {
        const char* key =
            value.has("value") ? "value" : "default";  // An object type has the latter.
        parts.push_back({name, value.is_xml() && value.has(key) ? std::string{value.text(key)}
                                                                : value.content()});
        set_type(parts[0], type_of(value, declared), value);
        budget_.text.spend(parts[0].value.size(), value);
    }
    std::move(parts.begin(), parts.end(), std::back_inserter(found));
    --depth_;
}

/// A value of a class holds only the members that were changed, and in JSON not their types.
void PropertyReader::complete_class(Properties& members, const Node& declared,
                                    const std::string& prefix) {
    const char* key = declared.has("propertytype") ? "propertytype" : "propertyType";
    std::unordered_map<std::string, std::size_t> changed;
    for (std::size_t i = 0; i < members.size(); ++i) changed[members[i].name] = i;
    for (Property member : defaults(declared.text(key), "property")) {
        member.name.insert(0, prefix);
        budget_.text.spend(bytes_of(member), declared);
        if (const auto own = changed.find(member.name); own == changed.end()) {
            if (!is_unset(member)) members.push_back(std::move(member));
        } else if (!declared.is_xml()) {
            set_type(members[own->second], member.type, declared);
        }
    }
}

void PropertyReader::set_type(Property& property, PropertyType type, const Node& where) const {
    const bool was_file = std::exchange(property.type, type) == PropertyType::file;
    const std::string& text = property.value;
    // A colon shows a URL or a drive.
    if (type != PropertyType::file || was_file || text.empty() || text[0] == '/' ||
        text.find(':') != std::string::npos)
        return;
    const std::u8string path =
        full_path(where.resolve(text)).lexically_proximate(folder_).generic_u8string();
    property.value.assign(path.begin(), path.end());
}

const Properties& PropertyReader::defaults(std::string_view kind, std::string_view use) {
    // The entry is there before it is read, which ends a class that holds itself.
    const auto [known, added] = defaults_.try_emplace({std::string{kind}, use});
    if (added) known->second = read(project_.members(kind, use));
    return known->second;
}

void PropertyReader::add_defaults(Properties& own, std::string_view kind, std::string_view use,
                                  const Node& where) {
    const std::ptrdiff_t count = std::ssize(own);
    inherit(own, defaults(kind, use), where);
    own.erase(std::remove_if(own.begin() + count, own.end(), is_unset), own.end());
}

void PropertyReader::inherit(Properties& own, std::span<const Property> base, const Node& where) {
    if (base.empty()) return;
    for (const Property& property : base) budget_.text.spend(bytes_of(property), where);
    own.reserve(own.size() + base.size());  // so that the views below stay valid
    std::unordered_set<std::string_view> names;
    for (const Property& property : own) names.insert(property.name);
    for (const Property& property : base) {
        if (!names.contains(property.name)) own.push_back(property);
    }
}

}  // namespace hangtime::tiled
