#version 300 es
// Goes with skin.vert. The opacity is not multiplied in.
precision highp float;

uniform sampler2D atlas;

in vec2 texture_uv;
in vec4 color;
out vec4 fragment;

void main() {
    fragment = texture(atlas, texture_uv) * color;
}
