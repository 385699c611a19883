#include "view/flipbook.hpp"

#include <utility>

#include <hangtime/io/aseprite.hpp>

namespace demo {

hangtime::Result<Flipbook> Flipbook::load(const std::filesystem::path& file, const char* clip,
                                          hangtime::Warnings& warnings) {
    const auto loaded = hangtime::load_aseprite(file);
    if (!loaded) return loaded.error();
    warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
    auto sprite = hangtime::Sprite::from(loaded->sheet);
    if (!sprite) return hangtime::Problem{sprite.error().message, file.string()};
    const auto found = sprite->find_clip(clip);
    if (!found)
        return hangtime::Problem{std::string{"it needs a tag named "} + clip, file.string()};
    constexpr std::size_t max_pixels = 4096UL * 4096;
    const auto image = load_image({.file = file.parent_path() / loaded->sheet.image}, max_pixels);
    if (!image) return image.error();
    return Flipbook{std::move(*sprite), *found, *image};
}

void Flipbook::draw(const Canvas& world, const hangtime::SpritePlacement& placement,
                    double seconds) const {
    hangtime::Playhead playhead;
    playhead.advance(sprite_.clips()[clip_], seconds);
    const std::size_t frame = sprite_.frame_at(clip_, playhead);
    const auto [x, y, width, height] = sprite_.sheet().frames[frame].source;
    const auto part = [&](double across, double down) {
        return Vec2{across / image_->width, down / image_->height};
    };
    auto [min, max] = sprite_.picture_box(frame, placement);
    if (placement.mirrored) std::swap(min.x, max.x);
    world.image(*image_, {part(x, y), part(x + width, y + height)},
                {Vec2{min.x, max.y}, max, Vec2{max.x, min.y}, min});
}

}  // namespace demo
