// What the editor draws over the level.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/imgui/level_editor.hpp>

#include "imgui/editor/looks.hpp"

namespace hangtime::imgui {

using detail::editor_color;

class LevelEditor::Marks {
public:
    Marks(const LevelEditor& editor, ImDrawList& list, const PixelSpace& screen)
        : editor_{editor},
          draft_{editor.draft()},
          list_{list},
          screen_{screen},
          visible_{screen.box_to_tiles(
              {to_vec2(list.GetClipRectMin()), to_vec2(list.GetClipRectMax())})} {}

    void draw() const {
        draw_grid();
        const std::set<int> selected{editor_.selection_.objects.begin(),
                                     editor_.selection_.objects.end()};
        for (const DraftObject& object : draft_.objects()) {
            draw_path(object);
            if (object.bounds().touches(visible_))
                draw_object(object, selected.contains(object.id));
        }
        draw_links();
        for (const DraftCell cell : editor_.selection_.cells) {
            const Box box = cell_box(to_vec2(cell) + editor_.moved_);
            if (box.touches(visible_)) fill(box, editor_color(accent, 0.45F));
        }
        for (const Handle& handle : editor_.handles()) draw_handle(handle);
        if (editor_.hovering_ || editor_.drag_ != Drag::none) draw_pointer();
    }

private:
    static constexpr std::uint32_t dark = 0x21263c;
    static constexpr std::uint32_t light = 0xfffaf0;
    static constexpr std::uint32_t accent = 0xf9783a;

    static Box cell_box(Vec2 at) {
        const Vec2 corner{std::floor(at.x), std::floor(at.y)};
        return {corner, corner + Vec2{1, 1}};
    }
    ImVec2 pixel(Vec2 point) const { return from_vec2<ImVec2>(screen_.to_pixels(point)); }
    void fill(const Box& box, ImU32 color) const {
        list_.AddRectFilled(pixel({box.min.x, box.max.y}), pixel({box.max.x, box.min.y}), color);
    }

    /// With a dark edge, to show against anything.
    void stroke(std::span<const Vec2> points, bool closed, std::uint32_t color, float width) const {
        for (const bool edge : {true, false}) {
            for (const Vec2 point : points) list_.PathLineTo(pixel(point));
            list_.PathStroke(edge ? editor_color(dark, 0.55F) : editor_color(color),
                             closed ? ImDrawFlags_Closed : ImDrawFlags_None,
                             width + (edge ? 2.0F : 0.0F));
        }
    }

    void outline(const Box& box, std::uint32_t color, float width) const {
        stroke(Shape::box(box).points, true, color, width);
    }

    void arrow(Vec2 from, Vec2 to, std::uint32_t color) const {
        if (from == to || !Box::around(from, to).touches(visible_)) return;
        const Vec2 back = normalized(from - to) * (12 / screen_.pixels_per_tile);
        const Vec2 side = Vec2{-back.y, back.x} / 2;
        stroke(std::array{from, to}, false, color, 2);
        stroke(std::array{to + back + side, to, to + back - side}, false, color, 2);
    }

    /// `at` is the middle of its bottom edge.
    void tag(Vec2 at, const std::string& text) const {
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        const ImVec2 corner{std::round(pixel(at).x - size.x / 2),
                            std::round(pixel(at).y - size.y - 9)};
        list_.AddRectFilled({corner.x - 5, corner.y - 2},
                            {corner.x + size.x + 5, corner.y + size.y + 2},
                            editor_color(dark, 0.85F), 4);
        list_.AddText(corner, editor_color(light), text.c_str());
    }

    void tag_above(const Box& box, const std::string& text) const {
        tag({box.center().x, box.max.y}, text);
    }

    void draw_grid() const {
        const Box all = draft_.bounds();
        const Vec2 low = Box::around(all.min, visible_.min).max;
        const Vec2 high = Box::around(all.max, visible_.max).min;
        if (editor_.grid_ && screen_.pixels_per_tile >= 8 && all.overlaps(visible_)) {
            const ImU32 color = editor_color(0x66739c, 0.3F);
            for (auto x = static_cast<int>(std::ceil(low.x)); x <= high.x; ++x)
                list_.AddLine(pixel({1.0 * x, low.y}), pixel({1.0 * x, high.y}), color);
            for (auto y = static_cast<int>(std::ceil(low.y)); y <= high.y; ++y)
                list_.AddLine(pixel({low.x, 1.0 * y}), pixel({high.x, 1.0 * y}), color);
        }
        outline(all, light, 1);
    }

    void draw_badge(const detail::PaletteEntry& entry, const Box& box) const {
        const auto size = static_cast<float>(std::min(screen_.pixels_per_tile * 0.45, 14.0));
        if (size < 5) return;
        const ImVec2 corner = pixel({box.min.x, box.max.y});
        list_.AddRectFilled(corner, {corner.x + size + 4, corner.y + size + 4},
                            editor_color(dark, 0.85F), 3);
        draw_picture(list_, entry, {corner.x + 2, corner.y + 2}, size);
    }

    void draw_object(const DraftObject& object, bool selected) const {
        const detail::PaletteEntry& entry = detail::entry_for(object.meaning);
        const std::uint32_t color = selected ? accent : entry.color;
        const float width = selected ? 2.5F : 1.0F;
        if (object.shape.points.size() > 1)
            stroke(object.shape.points, object.shape.closed, color, width);
        else
            outline(object.bounds(), color, width);
        // The game shows little or nothing of these, or shows them elsewhere.
        const std::string& meaning = object.meaning;
        const Box box = object.bounds();
        if (detail::is_area(meaning) || meaning == "scenery") draw_badge(entry, box);
        // Under their feet, so that it does not hide them.
        if (meaning == "spawn" || meaning == "walker" || meaning == "hopper" || meaning == "thorny")
            draw_badge(entry, {box.min, box.min});
    }

    void draw_path(const DraftObject& object) const {
        if (object.path.empty()) return;
        const Box box = object.bounds();
        const std::uint32_t color = detail::entry_for(object.meaning).color;
        Shape line{{box.center()}};
        line.points.reserve(object.path.size() + 1);
        for (const Vec2 offset : object.path) line.points.push_back(box.center() + offset);
        if (!line.bounds().grown(length(box.size())).touches(visible_)) return;
        const Property* loop = object.field("loop");
        stroke(line.points, loop != nullptr && loop->value == "true", color, 1.5F);
        for (const Vec2 offset : object.path) {
            if (&object == editor_.selected()) fill(box.moved(offset), editor_color(color, 0.35F));
            list_.AddCircleFilled(pixel(box.center() + offset), 3, editor_color(color), 8);
        }
    }

    void draw_links() const {
        std::map<int, const DraftObject*> by_id;
        for (const DraftObject& object : draft_.objects()) by_id.emplace(object.id, &object);
        for (const DraftLink& link : draft_.links()) {
            const DraftObject& from = *by_id.at(link.from);
            arrow(from.bounds().center(), by_id.at(link.to)->bounds().center(),
                  detail::entry_for(from.meaning).color);
        }
    }

    void draw_handle(const Handle& handle) const {
        const ImVec2 at = pixel(handle.at);
        const bool round = handle.drag == Drag::path;
        const bool held = round && editor_.path_point_ == handle.index;
        for (const bool edge : {true, false}) {
            const float half = (round ? 5.5F : 3.0F) + (edge ? 1.5F : 0.0F);
            list_.AddRectFilled({at.x - half, at.y - half}, {at.x + half, at.y + half},
                                editor_color(edge   ? dark
                                             : held ? accent
                                                    : light),
                                round ? half : 0);
        }
    }

    static std::string size_text(const Box& box) {
        return detail::format_rounded(box.size().x) + " x " + detail::format_rounded(box.size().y);
    }

    void draw_drag() const {
        const DraftObject* object = editor_.selected();
        if (editor_.drag_ == Drag::band) {
            fill(Box::around(editor_.pressed_at_, editor_.at_), editor_color(accent, 0.2F));
            outline(Box::around(editor_.pressed_at_, editor_.at_), accent, 1);
        } else if (editor_.drag_ == Drag::rectangle) {
            const Box box = cell_box(editor_.pressed_at_).joined(cell_box(editor_.at_));
            outline(box, accent, 2);
            tag_above(box, size_text(box));
        } else if (editor_.drag_ == Drag::corner && object != nullptr) {
            tag_above(object->bounds(), size_text(object->bounds()));
        }
    }

    void draw_pointer() const {
        const Mode mode = editor_.mode_;
        const Vec2 at = editor_.at_;
        if (const DraftObject* from = draft_.find(editor_.link_from_))
            arrow(from->bounds().center(), at, accent);
        if (editor_.drag_ != Drag::none && editor_.drag_ != Drag::link) return draw_drag();
        if (mode == Mode::brush || mode == Mode::rectangle) {
            fill(cell_box(at), editor_color(detail::entry_for(editor_.tile_).color, 0.4F));
            return outline(cell_box(at), accent, 1.5F);
        }
        const auto is_near = [&](const Handle& handle) {
            return length(handle.at - at) <= editor_.reach_;
        };
        if (std::ranges::any_of(editor_.handles(), is_near)) return;
        const DraftObject* object = editor_.pointed(mode != Mode::link);
        if (mode == Mode::place && (object == nullptr || object->meaning != editor_.meaning_)) {
            const detail::PaletteEntry& entry = detail::entry_for(editor_.meaning_);
            fill(editor_.new_box(at), editor_color(entry.color, 0.4F));
            outline(editor_.new_box(at), entry.color, 1);
            draw_badge(entry, editor_.new_box(at));
        } else if (object != nullptr) {
            fill(object->bounds(), editor_color(light, 0.2F));
            tag_above(object->bounds(), detail::title_of(*object));
        }
    }

    const LevelEditor& editor_;
    const Draft& draft_;
    ImDrawList& list_;
    PixelSpace screen_;
    Box visible_;
};

void LevelEditor::draw_marks(ImDrawList& list, const PixelSpace& screen) const {
    Marks{*this, list, screen}.draw();
}

}  // namespace hangtime::imgui
