// All the OpenGL ES 3.0 that skinning on the GPU takes.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <GLES3/gl3.h>

#include <hangtime/anim/gpu_skin.hpp>

/// Compiles skin.vert and skin.frag from a folder, and attaches them to a program that is yet to
/// be linked.
inline hangtime::Result<GLuint> compile_skin_shaders(const std::filesystem::path& folder) {
    const GLuint program = glCreateProgram();
    for (const auto& [name, stage] : {std::pair<const char*, GLenum>{"skin.vert", GL_VERTEX_SHADER},
                                      {"skin.frag", GL_FRAGMENT_SHADER}}) {
        std::ifstream file{folder / name};
        if (!file) return hangtime::Problem{"it cannot be read", (folder / name).string()};
        const std::string source{std::istreambuf_iterator<char>{file}, {}};
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (compiled == GL_FALSE) {
            std::array<char, 1024> log{};
            glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
            return hangtime::Problem{log.data(), name};
        }
        glAttachShader(program, shader);
    }
    return program;
}

/// Draws one skeleton. What it makes stays bound, and lasts as long as the GL context.
class CrowdRenderer {
public:
    /// `program` is linked. Its atlas is texture unit 0, and the palette takes unit 1.
    CrowdRenderer(GLuint program, const hangtime::GpuSkin& skin,
                  const hangtime::BonePalette& palette)
        : index_count_{static_cast<GLsizei>(skin.indices.size())},
          view_{glGetUniformLocation(program, "view")} {
        using hangtime::GpuVertex;
        upload(GL_ARRAY_BUFFER, std::as_bytes(std::span{skin.vertices}));
        upload(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{skin.indices}));
        attribute(0, 4, GL_UNSIGNED_INT, offsetof(GpuVertex, bones));
        attribute(1, 4, GL_FLOAT, offsetof(GpuVertex, weights));
        attribute(2, 4, GL_FLOAT, offsetof(GpuVertex, x));
        attribute(3, 4, GL_FLOAT, offsetof(GpuVertex, y));
        attribute(4, 2, GL_FLOAT, offsetof(GpuVertex, uv));
        attribute(5, 4, GL_FLOAT, offsetof(GpuVertex, tint));
        attribute(6, 2, GL_UNSIGNED_INT, offsetof(GpuVertex, source));

        GLuint texture = 0;
        glGenTextures(1, &texture);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, width, palette.max_rows());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "palette"), 1);
        glUniform1i(glGetUniformLocation(program, "bone_count"), palette.bone_count());
        glUniform1i(glGetUniformLocation(program, "texels_per_actor"), palette.texels_per_actor());
    }

    /// Sends a frame's poses, for a view of `tiles` about the palette's origin.
    void update(const hangtime::BonePalette& palette, hangtime::Vec2 tiles) const {
        glActiveTexture(GL_TEXTURE1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, palette.rows(), GL_RGBA, GL_FLOAT,
                        palette.texels().data());
        const auto across = static_cast<float>(2 / tiles.x);
        const auto up = static_cast<float>(2 / tiles.y);
        const std::array<float, 9> view{across, 0, 0, 0, up, 0, 0, 0, 1};
        glUniformMatrix3fv(view_, 1, GL_FALSE, view.data());
    }

    void draw(const hangtime::BonePalette& palette) const {
        glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr,
                                palette.actors());
    }

private:
    static constexpr int width = hangtime::BonePalette::width;

    static void upload(GLenum target, std::span<const std::byte> bytes) {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(target, buffer);
        glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    }

    static void attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
        constexpr GLsizei stride = sizeof(hangtime::GpuVertex);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(offset);
        glEnableVertexAttribArray(location);
        if (type == GL_FLOAT)
            glVertexAttribPointer(location, count, type, GL_FALSE, stride, start);
        else
            glVertexAttribIPointer(location, count, type, stride, start);
    }

    GLsizei index_count_;
    GLint view_;
};
