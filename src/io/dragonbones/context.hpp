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

#include "io/json.hpp"
#include "io/reading.hpp"

namespace hangtime::dragonbones {

using Node = json::Node;
using IndexByName = std::map<std::string, std::size_t, std::less<>>;

/// Of armatures, and of one armature's bones, slots or clips.
inline constexpr std::size_t max_list = 1024;
inline constexpr double default_frame_rate = 24;  ///< Frames per second.
inline constexpr std::size_t max_parts = 2'000'000;
inline constexpr std::size_t max_warnings = 50;

/// The state of reading one file. The first problem is kept in the document, and ends every loop.
class Context {
public:
    Context(json::Document& document, const DragonBonesOptions& options)
        : document_{document}, options_{options} {}

    const DragonBonesOptions& options() const { return options_; }
    /// Sets the prefix of errors and warnings.
    void enter(std::string place);
    void fail(const std::string& cause) { document_.fail(cause); }
    bool failed() const { return document_.problem().has_value(); }
    /// Each cause is reported once, where it first occurs.
    void warn(const std::string& cause);
    void warn_unsupported(const std::string& what) { warn("left out, as not supported: " + what); }
    /// Warns of each member that is not one of these and is not empty.
    void warn_unknown_keys(Node object, std::initializer_list<std::string_view> known);
    /// Counts parts before they are allocated, since a small file can ask for many.
    bool count_parts(std::size_t parts);
    /// Returns the list, and fails the document if it is longer than `max_list`.
    Node limited(Node list);

    Vec2 point(double x, double y) const;
    Transform transform(Node node) const;

    Warnings warnings;

private:
    json::Document& document_;
    const DragonBonesOptions& options_;
    std::string place_;
    std::set<std::string> warned_;
    std::size_t parts_ = 0;
};

/// A skeleton as far as it has been read, and the ways in which the file refers to its parts.
struct Armature {
    Skeleton skeleton{};
    IndexByName bones{};
    IndexByName slots{};
    std::vector<BoneIndex> bones_in_file_order{};
    double frame_rate = default_frame_rate;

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

void read_skin(Context& context, Node skins, Armature& armature);
std::vector<BoneClip> read_clips(Context& context, Node animations, const Armature& armature);

}  // namespace hangtime::dragonbones
