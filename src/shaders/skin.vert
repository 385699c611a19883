#version 300 es
// Skins a hangtime::GpuSkin, with one instance for each actor of a hangtime::BonePalette.

// The fields of GpuVertex. Give the two of integers with glVertexAttribIPointer.
layout(location = 0) in uvec4 bones;
layout(location = 1) in vec4 weights;
layout(location = 2) in vec4 bind_x;  // In each bone's space, times its weight.
layout(location = 3) in vec4 bind_y;
layout(location = 4) in vec2 uv;
layout(location = 5) in vec4 tint;
layout(location = 6) in uvec2 source;  // The slot, and the attachment in it.

uniform highp sampler2D palette;  // RGBA32F, with both filters GL_NEAREST.
uniform int bone_count;
uniform int texels_per_actor;
uniform mat3 view;  // From `position` to clip space.

out vec2 position;  // In tiles, from the palette's origin.
out vec2 texture_uv;
out vec4 color;

const int palette_width = 2048;
const int placement_texel = 0;
const int tint_texel = 2;
const int first_bone_texel = 3;

vec4 actor_texel(int index) {
    int at = gl_InstanceID * texels_per_actor + index;
    return texelFetch(palette, ivec2(at % palette_width, at / palette_width), 0);
}

mat3x2 actor_matrix(int index) {
    return mat3x2(actor_texel(index), actor_texel(index + 1).xy);
}

void main() {
    vec2 skinned = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        mat3x2 bone = actor_matrix(first_bone_texel + 2 * int(bones[i]));
        skinned += bone * vec3(bind_x[i], bind_y[i], weights[i]);
    }
    position = actor_matrix(placement_texel) * vec3(skinned, 1.0);
    texture_uv = uv;
    color = tint * actor_texel(tint_texel);

    // What its slot does not show shrinks to a point outside the view.
    int slot = int(source.x);
    float shown = actor_texel(first_bone_texel + 2 * bone_count + slot / 4)[slot % 4];
    vec2 clip = shown == float(source.y) ? (view * vec3(position, 1.0)).xy : vec2(2.0);
    gl_Position = vec4(clip, 0.0, 1.0);
}
