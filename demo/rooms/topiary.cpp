#include "rooms/topiary.hpp"

#include <utility>

#include <fmt/format.h>

#include <hangtime/paper/sheet_file.hpp>

#include "view/palette.hpp"

namespace demo {
namespace {

hangtime::Result<std::filesystem::path> topiary_file(const std::filesystem::path& folder) {
    if (folder.empty())
        return hangtime::Problem{"There is no folder for the hedge. Name one with --user-folder."};
    std::error_code ignored;
    create_directories(folder, ignored);
    return folder / "topiary.json";
}

}  // namespace

void Topiary::restart(const hangtime::paper::Sheet& hedge,
                      const hangtime::paper::PaperParams& params) {
    percents_ = {0};
    new_cut_ = true;
    rescore(hedge, params);
}

void Topiary::note_cut(const hangtime::paper::Sheet& hedge,
                       const hangtime::paper::PaperParams& params) {
    if (std::exchange(new_cut_, false)) percents_.push_back(0);
    status_.clear();
    rescore(hedge, params);
}

void Topiary::rescore(const hangtime::paper::Sheet& hedge,
                      const hangtime::paper::PaperParams& params) {
    score_ = score(hedge.first_shape(), hedge.regions(), target_, params);
    percents_.back() = static_cast<float>(100 * score_.total);
}

hangtime::Result<> Topiary::save(const hangtime::paper::Sheet& hedge,
                                 const std::filesystem::path& folder) {
    const auto file = topiary_file(folder);
    hangtime::Result<> saved = file ? save_sheet(*file, hedge) : file.error();
    status_ = saved ? "Saved" : "Not saved";
    return saved;
}

hangtime::Result<hangtime::paper::Sheet> Topiary::load(const hangtime::paper::Sheet& hedge,
                                                       const std::filesystem::path& folder) {
    const auto file = topiary_file(folder);
    auto loaded = file ? hangtime::paper::load_sheet(*file) : file.error();
    if (loaded &&
        (loaded->first_shape() != hedge.first_shape() || loaded->anchors() != hedge.anchors()))
        loaded = hangtime::Problem{"it was cut from another sheet than this hedge", file->string()};
    status_ = loaded ? "Loaded" : "Not loaded";
    return loaded;
}

void Topiary::draw(const Canvas& world) const {
    const hangtime::paper::Ring& outline = target_[0].outline;
    for (std::size_t i = 0; i < outline.size(); ++i)
        world.line(outline[i], outline[(i + 1) % outline.size()], 0.05, palette::gold);
    world.tag(target_[0].bounds().feet() - Vec2{0, 0.95},
              fmt::format("Score {:.0f}%", 100 * score_.total));
}

std::string_view Topiary::draw_panel() const {
    ImGui::Text("Score %.0f%%  accuracy %.0f%%  likeness %.0f%%", 100 * score_.total,
                100 * score_.accuracy, 100 * score_.likeness);
    ImGui::PlotLines("##Score by cut", percents_.data(), static_cast<int>(percents_.size()), 0,
                     fmt::format("Score by cut ({})", cuts()).c_str(), 0, 100,
                     {ImGui::GetContentRegionAvail().x, 56});
    std::string_view command;
    for (const auto& [label, name] : {std::pair{"Save shape", "save"}, {"Load shape", "load"}}) {
        if (ImGui::Button(label)) command = name;
        ImGui::SameLine();
    }
    ImGui::TextUnformatted(status_.c_str());
    return command;
}

}  // namespace demo
