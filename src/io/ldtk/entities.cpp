#include "io/ldtk/entities.hpp"

namespace hangtime::map::ldtk {
namespace {

/// What the text in a field of this `__type` stands for.
PropertyType type_of_text(std::string_view type) {
    if (type == "Color" || type == "Array<Color>") return PropertyType::color;
    return type == "FilePath" || type == "Array<FilePath>" ? PropertyType::file
                                                           : PropertyType::text;
}

void add_field(Draft& draft, const std::string& name, Node value, Properties& properties,
               PropertyType text_type, int depth = 0) {
    if (depth > max_depth)
        draft.document.fail("a field nests deeper than the limit of " + std::to_string(max_depth));
    if (!draft.spend(draft.copies, sizeof(Property) + name.size()) || draft.document.problem())
        return;
    if (value.is_list()) {
        for (std::size_t i = 0; i < value.size(); ++i)
            add_field(draft, name + "." + std::to_string(i), value.item(i), properties, text_type,
                      depth + 1);
    } else if (value.is_object()) {
        if (const Node target = value["entityIid"])
            add_field(draft, name, target, properties, PropertyType::object, depth + 1);
        for (const Node member : value.members()) {
            if (draft.document.problem()) return;
            add_field(draft, name + "." + std::string{member.key()}, member, properties, text_type,
                      depth + 1);
        }
    } else if (value) {
        const PropertyType other = value.is_number() ? PropertyType::number : PropertyType::boolean;
        properties.push_back({name, value.to_text(), value.is_text() ? text_type : other});
    }
}

}  // namespace

Properties read_fields(Draft& draft, Node owner) {
    Properties properties;
    for (const Node field : owner["fieldInstances"])
        add_field(draft, std::string{field["__identifier"].name()}, field["__value"], properties,
                  type_of_text(field["__type"].name()));
    return properties;
}

void add_entities(Draft& draft, Node entities, Layer layer) {
    layer.type = LayerType::objects;
    if (!draft.spend(draft.objects, entities.size())) return;
    for (const Node entity : entities) {
        const Vec2 size{entity["width"].number(layer.cell_size.x),
                        entity["height"].number(layer.cell_size.y)};
        const Vec2 pivot = entity["__pivot"].pair();
        const Vec2 min = draft.in_range(entity.need("px").pair() + layer.offset -
                                        Vec2{pivot.x * size.x, pivot.y * size.y});
        const Vec2 max = draft.in_range(min + size);
        Object object{.id = std::string{entity["iid"].name()},
                      .kind = std::string{entity["__identifier"].name()},
                      .properties = read_fields(draft, entity),
                      .points = {min, {max.x, min.y}, max, {min.x, max.y}}};
        const EntityDefinition& definition =
            find_or_empty(draft.definitions.entities, entity["defUid"].whole(-1));
        object.opacity = definition.opacity;
        object.fit = definition.fit;
        object.fit.pivot = pivot;
        if (const Node iid = entity["iid"])
            add_field(draft, "iid", iid, object.properties, PropertyType::text);
        for (const Node tag : entity["__tags"]) object.tags.push_back(draft.copy(tag.name()));
        if (const auto rect = read_tile_rect(entity["__tile"]))
            object.tile = draft.add_tile({.size = size}, *rect);
        layer.objects.push_back(std::move(object));
    }
    draft.keep(std::move(layer));
}

}  // namespace hangtime::map::ldtk
