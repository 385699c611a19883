#include "view/art_layers.hpp"

#include <algorithm>

namespace demo {
namespace {

void draw_quad(const Canvas& world, const hangtime::ArtQuad& quad, Image& image,
               const Color& tint) {
    const Vec2 size{1.0 * image.width, 1.0 * image.height};
    const bool whole = quad.source.size().x <= 0 || quad.source.size().y <= 0;
    const Box source = whole ? Box{{}, size} : quad.source;
    const Vec2 pixels = quad.per_pixel ? Vec2{1, 1} : source.size();
    const Vec2 across = (quad.corners[1] - quad.corners[0]) / pixels.x;
    const Vec2 down = (quad.corners[3] - quad.corners[0]) / pixels.y;

    // An image may be smaller than its tileset says.
    const auto within = [&](Vec2 at) {
        return Vec2{std::clamp(at.x, 0.0, size.x), std::clamp(at.y, 0.0, size.y)};
    };
    const Box shown{within(source.min), within(source.max)};
    if (!shown.overlaps(source)) return;
    const auto place = [&](double x, double y) {
        return quad.corners[0] + across * (x - source.min.x) + down * (y - source.min.y);
    };
    const auto [min, max] = shown;
    // Rounding at the very edge would take a pixel of the next tile in the image.
    const Box safe = shown.grown(-1.0 / 128);
    world.image(
        image,
        {{safe.min.x / size.x, safe.min.y / size.y}, {safe.max.x / size.x, safe.max.y / size.y}},
        {place(min.x, min.y), place(max.x, min.y), place(max.x, max.y), place(min.x, max.y)}, tint);
}

}  // namespace

void draw_art(const Canvas& world, const Art& art) {
    const Box view = world.visible();
    if (const auto color = art.layout.background)
        world.seamless().box(view.grown(1), Color::from_hex(*color));
    for (const hangtime::ArtLayer& layer : art.layout.layers) {
        for (const hangtime::ArtQuad& quad : layer.quads_in(view)) {
            const auto& image = art.images[quad.image];
            if (image && !quad.dynamic)
                draw_quad(world, quad, *image, layer.tint.with_alpha(layer.opacity * quad.opacity));
        }
    }
}

}  // namespace demo
