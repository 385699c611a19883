#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/io/dragonbones.hpp>

#include "io/json/document.hpp"

namespace hangtime::dragonbones {

using Node = json_file::Node;
using Places = std::map<std::string, std::size_t, std::less<>>;

inline constexpr std::size_t max_list =
    1024;  ///< Of armatures, and of one's bones, slots or clips.
inline constexpr std::size_t max_parts = 2'000'000;
inline constexpr std::size_t max_warnings = 50;

/// What lasts for a whole file. The first problem is kept in the document, and ends every loop.
class Reading {
public:
    Reading(json_file::Document& document, const DragonBonesOptions& options)
        : document_{document}, options_{options} {}

    const DragonBonesOptions& options() const { return options_; }
    /// Says what is being read, for problems and warnings.
    void enter(std::string place);
    void fail(const std::string& cause) { document_.fail(cause); }
    bool failed() const { return document_.problem().has_value(); }
    /// Each is given once, at the first place.
    void warn(const std::string& cause);
    void leave_out(const std::string& what) { warn("left out, as not supported: " + what); }
    /// Warns of each member that is not one of these and is not empty.
    void expect_only(Node object, std::initializer_list<std::string_view> known);
    /// Counts what is about to be made, since a short text can ask for a great deal.
    bool spend(std::size_t parts);
    /// The list, which must keep to `max_list`.
    Node limited(Node list);

    Vec2 point(double x, double y) const;
    Transform transform(Node node) const;

    Warnings warnings;

private:
    json_file::Document& document_;
    const DragonBonesOptions& options_;
    std::string place_;
    std::set<std::string> warned_;
    std::size_t parts_ = 0;
};

/// A skeleton as far as it has been read, and the ways in which the file refers to its parts.
struct Armature {
    Skeleton skeleton{};
    Places bones{};
    Places slots{};
    std::vector<BoneIndex> bones_in_file_order{};
    double frame_rate = 24;

    /// "armature 'hero', bone 'arm'"
    std::string place(std::string_view kind, std::string_view name) const;
};

/// A transform's angles as the file has them, in clockwise degrees.
struct Angles {
    double rotation = 0;
    double skew = 0;
};
Angles angles_of(Node transform);
/// Counter-clockwise radians from clockwise degrees.
double to_angle(double degrees);
/// Exporters also write flags as 0 and 1, and in quotes.
bool flag_of(Node node, bool fallback);
Color tint_of(Node color);
std::string in_quotes(std::string_view name);

/// Bones, slots and IK constraints.
Armature read_armature(Reading& reading, Node node);
void read_skin(Reading& reading, Node skins, Armature& armature);
std::vector<BoneClip> read_clips(Reading& reading, Node animations, const Armature& armature);

}  // namespace hangtime::dragonbones
