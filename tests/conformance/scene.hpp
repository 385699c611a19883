#pragma once

#include <memory>
#include <string>
#include <vector>

#include <hangtime/stage/level.hpp>

namespace hangtime::test {

/// A level as a test draws it.
struct Scene {
    std::vector<Shape> shapes{};
    std::vector<Platform> platforms{};
    std::vector<SensorArea> areas{};
    /// Tiles, in rows of one length. The bottom row starts at x = 0 and has its top at y = 0.
    std::vector<std::string> rows{};
};

Shape block(Vec2 min, Vec2 max, Material material = {});
/// A thick floor with its top at y = 0.
Shape wide_floor(Material material = {});
/// Solid ground under these points, which go from left to right.
Shape ground(std::vector<Vec2> top);
Shape one_way(std::vector<Vec2> line);

/// The same ground as tiles and as a polygon. The points are whole numbers, start at x = 0, and
/// are joined by flats and 45-degree slopes.
std::vector<Scene> terrains(const std::vector<Vec2>& top);

/// Converts between a scene's coordinates and those of its level, which may be its mirror image.
class Frame {
public:
    Frame(const Scene& scene, bool mirrored);

    std::shared_ptr<const Level> build(const Scene& scene) const;

    Vec2 to_level(Vec2 point) const { return flip(point) + origin_; }
    Box to_level(const Box& box) const { return Box::around(to_level(box.min), to_level(box.max)); }
    Vec2 to_scene(Vec2 point) const { return flip(point - origin_); }
    /// For a direction, either way.
    Vec2 flip(Vec2 v) const { return {v.x * side_, v.y}; }

private:
    Shape to_level(Shape shape) const;

    double side_;
    Vec2 origin_;
};

}  // namespace hangtime::test
