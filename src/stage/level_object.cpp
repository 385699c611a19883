#include <hangtime/base/text.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

const std::string* find_property(const Properties& properties, std::string_view name) {
    for (const Property& property : properties) {
        if (property.name.size() == name.size() && lower_case(property.name) == lower_case(name))
            return &property.value;
    }
    return nullptr;
}

const LevelObject* find_object(std::span<const LevelObject> objects, std::string_view id) {
    for (const LevelObject& object : objects) {
        if (!id.empty() && object.id == id) return &object;
    }
    return nullptr;
}

}  // namespace hangtime
