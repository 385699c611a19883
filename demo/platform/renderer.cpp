#include "platform/renderer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <SDL_opengl.h>
#include <stb_image_write.h>

#include "sim/profiler.hpp"

namespace demo {
namespace {

using Triangle = std::span<const ImDrawVert, 3>;

/// The first pixel whose middle is past this coordinate.
int pixel_after(float coordinate) {
    // Rounds up without `ceil`, which is a call on plain x86-64. A NaN counts as far left.
    const float from_middle = std::min(std::max(-1.0F, coordinate), 1e6F) - 0.5F;
    const int whole = static_cast<int>(from_middle);
    return whole + (static_cast<float>(whole) < from_middle ? 1 : 0);
}

std::uint32_t opacity_of(const ImDrawVert& vertex) {
    return vertex.col >> IM_COL32_A_SHIFT & 255;
}

std::uint32_t rgb_of(const ImDrawVert& vertex) {
    const auto channel = [&](int shift) { return vertex.col >> shift & 255; };
    return channel(IM_COL32_R_SHIFT) << 16 | channel(IM_COL32_G_SHIFT) << 8 |
           channel(IM_COL32_B_SHIFT);
}

/// Red and blue share one multiplication.
inline std::uint32_t alpha_blend(std::uint32_t under, std::uint32_t over, std::uint32_t opacity) {
    const std::uint32_t share = opacity + (opacity >> 7);
    const std::uint32_t rest = 256 - share;
    return (((over & 0xff00ff) * share + (under & 0xff00ff) * rest + 0x800080) & 0xff00ff00) >> 8 |
           (((over & 0xff00) * share + (under & 0xff00) * rest + 0x8000) & 0xff0000) >> 8;
}

/// In blocks of a fixed length, which compilers turn into vector code even at -O2.
inline void change_each(std::uint32_t* pixel, int count, const auto& change) {
    constexpr int block = 8;
    for (; count >= block; count -= block, pixel += block) {
        for (int index = 0; index < block; ++index) pixel[index] = change(pixel[index]);
    }
    for (int index = 0; index < count; ++index) pixel[index] = change(pixel[index]);
}

/// A quantity that varies evenly over a triangle.
struct Gradient {
    Gradient(Triangle vertices, const auto& value)
        : origin{vertices[0].pos}, base{value(vertices[0])} {
        const ImVec2 one{vertices[1].pos.x - origin.x, vertices[1].pos.y - origin.y};
        const ImVec2 other{vertices[2].pos.x - origin.x, vertices[2].pos.y - origin.y};
        const double area = 1.0 * one.x * other.y - 1.0 * one.y * other.x;
        if (area == 0) return;
        const double along_one = value(vertices[1]) - base;
        const double along_other = value(vertices[2]) - base;
        per_column = (along_one * other.y - along_other * one.y) / area;
        per_row = (along_other * one.x - along_one * other.x) / area;
    }

    double at(int x, int y) const {
        return base + per_column * (x + 0.5 - origin.x) + per_row * (y + 0.5 - origin.y);
    }

    ImVec2 origin;
    double base;
    double per_column = 0;
    double per_row = 0;
};

/// Whether the first two triangles are an upright rectangle of one colour, as ImGui splits them.
bool starts_with_box(std::span<const ImDrawVert> v) {
    const auto same = [](ImVec2 a, ImVec2 b) { return a.x == b.x && a.y == b.y; };
    if (v.size() < 6 || !same(v[0].pos, v[3].pos) || !same(v[2].pos, v[4].pos)) return false;
    const ImVec2 across{v[2].pos.x, v[0].pos.y};
    const ImVec2 down{v[0].pos.x, v[2].pos.y};
    return v[0].col == v[5].col && v[0].col == v[2].col &&
           ((same(v[1].pos, across) && same(v[5].pos, down)) ||
            (same(v[1].pos, down) && same(v[5].pos, across)));
}

/// Calls `paint(pixels, count, x, y)` for each row of a triangle, or of a box of two.
void for_each_row(const Rasteriser& on, std::span<const ImDrawVert> shape, const auto& paint) {
    ImVec2 top = shape[0].pos;
    ImVec2 middle = shape[1].pos;
    ImVec2 bottom = shape[2].pos;
    if (middle.y < top.y) std::swap(middle, top);
    if (bottom.y < middle.y) std::swap(bottom, middle);
    if (middle.y < top.y) std::swap(middle, top);
    const auto row = [&](int y, int left, int right) {
        if (left < right)
            paint(on.pixels + std::ptrdiff_t{y} * on.pitch + left, right - left, left, y);
    };
    if (shape.size() > 3) {
        const auto [from, to] = std::minmax(shape[0].pos.x, shape[2].pos.x);
        const int left = std::max(pixel_after(from), on.clip.x);
        const int right = std::min(pixel_after(to), on.clip.x + on.clip.w);
        const int end = std::min(pixel_after(bottom.y), on.clip.y + on.clip.h);
        for (int y = std::max(pixel_after(top.y), on.clip.y); y < end; ++y) row(y, left, right);
        return;
    }
    // An edge is always followed from its upper end, so that neighbours agree on it.
    const auto between = [&](ImVec2 one, float one_slope, ImVec2 other, float other_slope,
                             float to) {
        const int end = std::min(pixel_after(to), on.clip.y + on.clip.h);
        for (int y = std::max(pixel_after(other.y), on.clip.y); y < end; ++y) {
            const float level = static_cast<float>(y) + 0.5F;
            const int a = pixel_after(one.x + one_slope * (level - one.y));
            const int b = pixel_after(other.x + other_slope * (level - other.y));
            row(y, std::max(std::min(a, b), on.clip.x),
                std::min(std::max(a, b), on.clip.x + on.clip.w));
        }
    };
    const auto slope = [](ImVec2 a, ImVec2 b) { return a.y < b.y ? (b.x - a.x) / (b.y - a.y) : 0; };
    between(top, slope(top, bottom), top, slope(top, middle), middle.y);
    between(top, slope(top, bottom), middle, slope(middle, bottom), bottom.y);
}

void paint_flat(const Rasteriser& on, std::span<const ImDrawVert> shape) {
    const std::uint32_t color = rgb_of(shape[0]);
    const std::uint32_t opacity = opacity_of(shape[0]);
    for_each_row(on, shape, [=](std::uint32_t* row, int count, int /*x*/, int /*y*/) {
        if (opacity == 255)
            change_each(row, count, [=](std::uint32_t /*under*/) { return color; });
        else
            change_each(row, count,
                        [=](std::uint32_t old) { return alpha_blend(old, color, opacity); });
    });
}

void paint_fading(const Rasteriser& on, Triangle shape) {
    const std::uint32_t color = rgb_of(shape[0]);
    const Gradient fade{shape, [](const ImDrawVert& vertex) { return 1.0 * opacity_of(vertex); }};
    for_each_row(on, shape, [&](std::uint32_t* row, int count, int x, int y) {
        double opacity = fade.at(x, y);
        for (int index = 0; index < count; ++index, opacity += fade.per_column) {
            row[index] = alpha_blend(row[index], color,
                                     static_cast<std::uint32_t>(std::clamp(opacity, 0.0, 255.0)));
        }
    });
}

void paint_textured(const Rasteriser& on, std::span<const ImDrawVert> shape, const Image& image) {
    const Gradient u{shape.first<3>(),
                     [&](const ImDrawVert& v) { return 1.0 * v.uv.x * image.width; }};
    const Gradient v{shape.first<3>(),
                     [&](const ImDrawVert& w) { return 1.0 * w.uv.y * image.height; }};
    const std::uint32_t tint = rgb_of(shape[0]);
    const std::uint32_t opacity = opacity_of(shape[0]);
    const double last_u = image.width - 0.5;
    const double last_v = image.height - 0.5;
    for_each_row(on, shape, [&](std::uint32_t* row, int count, int x, int y) {
        double across = u.at(x, y);
        double down = v.at(x, y);
        for (int index = 0; index < count; ++index, across += u.per_column, down += v.per_column) {
            const int at = static_cast<int>(std::clamp(down, 0.0, last_v)) * image.width +
                           static_cast<int>(std::clamp(across, 0.0, last_u));
            const Pixel texel = image.pixels[static_cast<std::size_t>(at)];
            if (texel[3] == 0) continue;
            const std::uint32_t color = texel[0] * (tint >> 16) / 255 << 16 |
                                        texel[1] * (tint >> 8 & 255) / 255 << 8 |
                                        texel[2] * (tint & 255) / 255;
            row[index] = alpha_blend(row[index], color, texel[3] * opacity / 255);
        }
    });
}

void for_each_command(const ImDrawData& frame, const auto& visit) {
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        for (const ImDrawCmd& command : frame.CmdLists[index]->CmdBuffer) {
            if (command.ElemCount > 0) visit(*frame.CmdLists[index], command);
        }
    }
}

constexpr int oversampling = 3;

/// The mean of each square of `oversampling` pixels, as RGB.
std::vector<Uint8> shrunk(const SDL_Surface& large) {
    const auto* pixels = static_cast<const Uint8*>(large.pixels);
    std::vector<Uint8> small;
    for (int top = 0; top < large.h; top += oversampling) {
        for (int left = 0; left < large.w; left += oversampling) {
            for (int channel = 0; channel < 3; ++channel) {
                int sum = 0;
                for (int y = top; y < top + oversampling; ++y) {
                    for (int x = left; x < left + oversampling; ++x) {
                        sum += pixels[y * large.pitch + x * 4 + channel];
                    }
                }
                small.push_back(static_cast<Uint8>(sum / (oversampling * oversampling)));
            }
        }
    }
    return small;
}

}  // namespace

void Rasteriser::draw(std::span<const ImDrawVert> vertices, const Image& texture) const {
    const ImVec2 white = ImGui::GetIO().Fonts->TexUvWhitePixel;
    const auto plain = [&](const ImDrawVert& v) { return v.uv.x == white.x && v.uv.y == white.y; };
    while (vertices.size() >= 3) {
        const auto shape = vertices.first(starts_with_box(vertices) ? 6 : 3);
        vertices = vertices.subspan(shape.size());
        if (!plain(shape[0]) || !plain(shape[2]))
            paint_textured(*this, shape, texture);
        else if (shape[0].col == shape[1].col && shape[0].col == shape[2].col)
            paint_flat(*this, shape);
        else
            paint_fading(*this, shape.first<3>());
    }
}

bool on_emulated_opengl() {
    if (SDL_GetHint(SDL_HINT_RENDER_DRIVER) || !SDL_GL_GetCurrentContext()) return false;
    const auto get_string =
        reinterpret_cast<decltype(&glGetString)>(SDL_GL_GetProcAddress("glGetString"));
    const auto* name =
        get_string ? reinterpret_cast<const char*>(get_string(GL_RENDERER)) : nullptr;
    return name && (SDL_strstr(name, "llvmpipe") || SDL_strstr(name, "softpipe"));
}

Renderer::Renderer(SDL_Renderer* target) : target_{target} {
    SDL_RendererInfo info{};
    if (target) SDL_GetRendererInfo(target, &info);
    in_software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0 || on_emulated_opengl();

    unsigned char* pixels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &font_->width, &font_->height);
    font_->pixels.resize(static_cast<std::size_t>(font_->width) *
                         static_cast<std::size_t>(font_->height));
    std::memcpy(font_->pixels.data(), pixels, font_->pixels.size() * sizeof(Pixel));
    ImGui::GetIO().Fonts->SetTexID(texture_id_of(*font_));
}

void Renderer::draw(const ImDrawData& frame) {
    const ScopedTimer timer{Work::drawing};
    if (frame.DisplaySize.x <= 0 || frame.DisplaySize.y <= 0) return;
    SDL_Rect whole{};
    SDL_GetRendererOutputSize(target_, &whole.w, &whole.h);
    std::erase_if(textures_, [](const auto& known) { return known.first.expired(); });
    bool software = in_software_;
    for_each_command(frame, [&](const ImDrawList& /*list*/, const ImDrawCmd& command) {
        software = software || !texture_of(image_of(command));
    });
    const std::optional<Rasteriser> rasteriser = software ? lock_framebuffer(whole) : std::nullopt;
    if (!rasteriser) {
        SDL_SetRenderDrawColor(target_, 0, 0, 0, 255);
        SDL_RenderClear(target_);
    }
    draw_commands(frame, whole, rasteriser);
    SDL_RenderSetClipRect(target_, nullptr);
    if (rasteriser) present_framebuffer();
}

std::span<std::uint32_t> Renderer::rasterise(const ImDrawData& frame, SDL_Point size) {
    const ScopedTimer timer{Work::drawing};
    if (frame.DisplaySize.x <= 0 || frame.DisplaySize.y <= 0) return {};
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), 0);
    const SDL_Rect whole{0, 0, size.x, size.y};
    draw_commands(frame, whole, Rasteriser{pixels_.data(), size.x, whole});
    return pixels_;
}

void Renderer::draw_commands(const ImDrawData& frame, const SDL_Rect& whole,
                             std::optional<Rasteriser> rasteriser) {
    const ImVec2 scale{static_cast<float>(whole.w) / frame.DisplaySize.x,
                       static_cast<float>(whole.h) / frame.DisplaySize.y};
    for_each_command(frame, [&](const ImDrawList& list, const ImDrawCmd& command) {
        const ImVec4 box = command.ClipRect;
        const SDL_Point from{pixel_after(box.x * scale.x), pixel_after(box.y * scale.y)};
        const SDL_Rect wanted{from.x, from.y, pixel_after(box.z * scale.x) - from.x,
                              pixel_after(box.w * scale.y) - from.y};
        SDL_Rect clip{};
        if (!SDL_IntersectRect(&wanted, &whole, &clip)) return;
        vertices_.clear();
        for (const ImDrawIdx at :
             std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
            ImDrawVert& vertex =
                vertices_.emplace_back(list.VtxBuffer.Data[command.VtxOffset + at]);
            vertex.pos = {vertex.pos.x * scale.x, vertex.pos.y * scale.y};
        }
        const Image& image = image_of(command);
        if (!rasteriser) return draw_on_gpu(vertices_, image, clip);
        rasteriser->clip = clip;
        rasteriser->draw(vertices_, image);
    });
}

std::optional<Rasteriser> Renderer::lock_framebuffer(const SDL_Rect& whole) {
    if (!SDL_RectEquals(&whole, &framebuffer_area_)) {
        framebuffer_.reset(SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STREAMING, whole.w, whole.h));
        framebuffer_area_ = whole;
    }
    void* pixels = nullptr;
    int pitch = 0;
    if (SDL_LockTexture(framebuffer_.get(), nullptr, &pixels, &pitch) != 0) return std::nullopt;
    std::memset(pixels, 0, static_cast<std::size_t>(pitch) * static_cast<std::size_t>(whole.h));
    return Rasteriser{static_cast<std::uint32_t*>(pixels), pitch / 4, whole};
}

void Renderer::present_framebuffer() {
    SDL_UnlockTexture(framebuffer_.get());
    SDL_RenderCopy(target_, framebuffer_.get(), nullptr, nullptr);
}

SDL_Texture* Renderer::texture_of(const Image& image) {
    const auto [known, added] =
        textures_.try_emplace(image.weak_from_this(), nullptr, SDL_DestroyTexture);
    Texture& texture = known->second;
    if (added) {
        texture.reset(SDL_CreateTexture(target_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        image.width, image.height));
        if (!texture) return nullptr;
        SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), 4 * image.width);
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture.get(),
                                &image == font_.get() ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    return texture.get();
}

void Renderer::draw_on_gpu(std::span<const ImDrawVert> vertices, const Image& image,
                           const SDL_Rect& clip) {
    constexpr int stride = sizeof(ImDrawVert);
    const ImDrawVert& first = vertices.front();
    SDL_RenderSetClipRect(target_, &clip);
    SDL_RenderGeometryRaw(target_, texture_of(image), &first.pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                          stride, static_cast<int>(vertices.size()), nullptr, 0, 0);
}

hangtime::Result<> write_screenshot(const ImDrawData& frame, int pixels_per_point,
                                    const hangtime::OutputFiles& outputs,
                                    const std::filesystem::path& file) {
    const auto failure = [&](const char* cause) {
        return hangtime::Problem{std::string{"cannot write the screenshot: "} + cause,
                                 file.string()};
    };
    const int width = static_cast<int>(frame.DisplaySize.x * static_cast<float>(pixels_per_point));
    const int height = static_cast<int>(frame.DisplaySize.y * static_cast<float>(pixels_per_point));
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface{
        SDL_CreateRGBSurfaceWithFormat(0, width * oversampling, height * oversampling, 32,
                                       SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface};
    const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> target{
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
    if (!target) return failure(SDL_GetError());
    Renderer{target.get()}.draw(frame);
    SDL_RenderFlush(target.get());

    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(size));
    };
    if (!stbi_write_png_to_func(append, &png, width, height, 3, shrunk(*surface).data(), 0)) {
        return failure("out of memory");
    }
    return outputs.write(file, hangtime::OutputKind::png, png);
}

}  // namespace demo
