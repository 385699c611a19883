#include "view/puppet.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <hangtime/anim/skeleton.hpp>

#include "platform/frame_cost.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

/// Follows the edges that only one triangle has. With several such loops, there is no one rim.
std::vector<std::uint32_t> rim_of(const hangtime::Mesh& mesh) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [a, b, c] : mesh.triangles) edges.insert({{a, b}, {b, c}, {c, a}});
    std::map<std::uint32_t, std::uint32_t> next;
    for (const auto& [from, to] : edges) {
        if (!edges.contains({to, from})) next[from] = to;
    }
    std::vector<std::uint32_t> rim;
    for (auto edge = next.begin(); edge != next.end();) {
        const auto [from, to] = *edge;
        rim.push_back(from);
        next.erase(edge);
        edge = next.find(to);
    }
    if (!next.empty()) rim.clear();
    return rim;
}

}  // namespace

Puppet::Puppet(const hangtime::Skeleton& skeleton) : skeleton_{&skeleton} {
    for (std::size_t slot = 0; slot < skeleton.slots.size(); ++slot) {
        for (const hangtime::Attachment& attachment : skeleton.slots[slot].attachments) {
            if (attachment.kind != hangtime::Attachment::Kind::mesh) continue;
            pieces_.push_back({slot, &attachment, rim_of(attachment.mesh),
                               std::vector<Vec2>(attachment.mesh.influence_counts.size())});
        }
    }
}

void Puppet::draw(const Canvas& canvas, const hangtime::Pose& pose, const hangtime::Affine& place,
                  const PuppetStyle& style) {
    const Timed timed{Work::drawing};
    const auto shown = [&](const Piece& piece) {
        return shown_attachment(*skeleton_, pose, piece.slot) == piece.attachment;
    };
    const double ink_width = 0.015 * (length(place.x) + length(place.y));
    for (Piece& piece : pieces_) {
        if (!shown(piece)) continue;
        skin(piece.attachment->mesh, pose, place, piece.points);
        fill(canvas, piece, palette::ink, ink_width);
    }
    for (const Piece& piece : pieces_) {
        if (!shown(piece)) continue;
        const hangtime::Slot& slot = skeleton_->slots[piece.slot];
        const bool dyed = !style.dyed.empty() && slot.name.starts_with(style.dyed);
        fill(canvas, piece, lerp(dyed ? style.dye : slot.tint, palette::paper, style.flash), 0);
    }
}

void Puppet::fill(const Canvas& canvas, const Piece& piece, const Color& color, double margin) {
    const std::size_t count = piece.rim.size();
    const auto corner = [&](std::size_t index) { return piece.points[piece.rim[index % count]]; };
    double area = 0;
    for (std::size_t index = 0; index < count; ++index)
        area += cross(corner(index) - corner(0), corner(index + 1) - corner(0));
    const double outward = area < 0 ? -1 : 1;

    grown_ = piece.points;
    corners_.clear();
    bool convex = count >= 3 && count <= Canvas::max_corners;
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 in = normalized(corner(index + 1) - corner(index));
        const Vec2 out = normalized(corner(index + 2) - corner(index + 1));
        convex = convex && cross(in, out) * outward > -0.01;
        // A mitre, cut short at a sharp tip.
        const Vec2 mitre = Vec2{in.y + out.y, -in.x - out.x} / std::max(1 + dot(in, out), 0.5);
        corners_.push_back(grown_[piece.rim[(index + 1) % count]] += mitre * (margin * outward));
    }
    // Only a whole polygon can have soft edges: between triangles they would show as seams.
    if (convex) return canvas.polygon(corners_, color);
    for (const auto& [a, b, c] : piece.attachment->mesh.triangles)
        canvas.seamless().polygon({grown_[a], grown_[b], grown_[c]}, color);
}

}  // namespace demo
