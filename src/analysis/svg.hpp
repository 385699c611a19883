#pragma once

#include <string>
#include <string_view>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>

/// Pieces of SVG, the same in every locale.
namespace hangtime::svg {

/// To the nearest 1/`parts`. It is always a number, even if the value is not.
std::string rounded(double value, double parts = 100);

/// Any bytes, as text for an element or an attribute of XML or HTML.
std::string escaped(std::string_view text);

/// ` name="value"`, with the leading space.
std::string attribute(std::string_view name, double value);

/// The attributes for a colour, where `name` is "fill" or "stroke".
std::string paint(std::string_view name, const Color& color);

std::string text_at(Vec2 at, std::string_view style, std::string_view text);

}  // namespace hangtime::svg
