#include "io/dragonbones/reading.hpp"

#include <algorithm>
#include <utility>

#include <hangtime/base/math.hpp>

namespace hangtime::dragonbones {
namespace {

std::string feature_called(std::string_view key) {
    std::string name = in_quotes(key.substr(0, 60));
    if (key == "ffd") return name + " (keyed mesh deformation)";
    if (key == "zOrder") return name + " (keyed drawing order)";
    if (key == "ik") return name + " (keyed IK settings)";
    return name;
}

}  // namespace

void Reading::enter(std::string place) {
    place_ = std::move(place);
    document_.enter(place_);
}

void Reading::warn(const std::string& cause) {
    if (warnings.size() > max_warnings || !warned_.insert(cause).second) return;
    std::string message = place_.empty() ? cause : place_ + ": " + cause;
    if (warnings.size() == max_warnings) message = "further warnings are not shown";
    warnings.push_back({message, document_.path().string()});
}

void Reading::expect_only(Node object, std::initializer_list<std::string_view> known) {
    for (const Node& member : object.members()) {
        const bool empty = !member || (member.is_list() && member.size() == 0) ||
                           (member.is_object() && member.members().empty());
        const bool is_note = member.key() == "name" || member.key() == "userData";
        if (!empty && !is_note &&
            std::find(known.begin(), known.end(), member.key()) == known.end())
            leave_out(feature_called(member.key()));
    }
}

bool Reading::spend(std::size_t parts) {
    parts_ += parts;
    if (parts_ > max_parts) {
        fail("the file has more keys, vertices and other parts than the limit of " +
             std::to_string(max_parts));
    }
    return !failed();
}

Node Reading::limited(Node list) {
    if (list.size() > max_list)
        fail(in_quotes(list.key()) + " lists more than the limit of " + std::to_string(max_list));
    spend(list.size());
    return list;
}

Vec2 Reading::point(double x, double y) const {
    return Vec2{x, 0 - y} / options_.pixels_per_tile;
}

Transform Reading::transform(Node node) const {
    const Angles angles = angles_of(node);
    return {point(node["x"].number(), node["y"].number()),
            to_angle(angles.rotation),
            {node["scX"].number(1), node["scY"].number(1)},
            to_angle(angles.skew)};
}

std::string Armature::place(std::string_view kind, std::string_view name) const {
    return "armature " + in_quotes(skeleton.name) + ", " + std::string{kind} + " " +
           in_quotes(name);
}

Angles angles_of(Node transform) {
    if (transform["rotate"] || transform["skew"])
        return {transform["rotate"].number(), transform["skew"].number()};
    const double rotation = transform["skY"].number();
    return {rotation, transform["skX"].number() - rotation};
}

double to_angle(double degrees) {
    return (0 - degrees) / 180 * math::pi;
}

bool flag_of(Node node, bool fallback) {
    const std::string text = node.to_text();
    if (text == "true" || text == "1") return true;
    if (text == "false" || text == "0") return false;
    return node.flag(fallback);
}

Color tint_of(Node color) {
    const auto part = [&](std::string_view key) {
        return std::clamp(color[key].number(100) / 100, 0.0, 1.0);
    };
    return {part("rM"), part("gM"), part("bM"), part("aM")};
}

std::string in_quotes(std::string_view name) {
    return "'" + std::string{name} + "'";
}

}  // namespace hangtime::dragonbones
