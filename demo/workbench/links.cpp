#include "workbench/links.hpp"

#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/draft_file.hpp>
#include <hangtime/io/playtest_link.hpp>

#include "platform/files.hpp"
#include "platform/host.hpp"

namespace demo {

using hangtime::Result;

Result<std::string> brief_tuning(hangtime::Tuning tuning) {
    hangtime::Tuning base = base_tuning();
    return patch_params(params_of(tuning), "", params_of(base).values());
}

hangtime::PackedLevel built_level(const Place& place) {
    if (place.world) return {.built = atlas_of(place)};
    return {.built = hangtime::Atlas::of(
                std::make_shared<const hangtime::Level>(pack_course(*place.level, place.course)))};
}

hangtime::PackedLevel linked_level(Bench& bench) {
    const Place& place = bench.game().place();
    const bool editable = !place.file.empty() && can_edit_asset("levels" / place.file.filename());
    if (bench.user_level() != nullptr || editable) return built_level(place);
    return {.name = place.name};
}

Result<UserLevel> open_linked_level(const Bench& bench, hangtime::PackedLevel& level) {
    const char* const name = "Shared level";
    if (level.built) {
        level.name.clear();
        return UserLevel::unpack(name, level);
    }
    const Place* own = bench.own_place(level.name);
    if (own == nullptr) {
        return hangtime::Problem{fmt::format("this demo has no level named '{}'; ask for a file",
                                             hangtime::printable(level.name, 60))};
    }
    level.built = built_level(*own).built;
    // As a copy it counts for nothing in the campaign, and pins no move in the user's tuning.
    Place copy = *own;
    copy.name = name;
    copy.number = 0;
    copy.file.clear();
    copy.course.needs.clear();
    return UserLevel{{name}, std::move(copy), {}, {}, {}, {}};
}

Result<> copy_link(Bench& bench, const hangtime::PlaytestFile& playtest) {
    const Result<std::string> link = encode_link(playtest, host::site());
    if (!link) return link.error();
    if (Result<> copied = host::copy_text(*link); !copied) return copied;
    bench.log("link copied " + *link);
    bench.say(fmt::format(
        "Copied a link to {} ({} characters). {}",
        playtest.attempts.empty() ? "this level and tuning" : "your run", link->size(),
        host::site().empty() ? "It opens with File > Open link." : "Paste it in a message."));
    return {};
}

Result<> keep_linked_copy(Bench& bench, hangtime::PlaytestFile playtest, hangtime::Tuning tuning) {
    std::string names;
    const auto write = [&](const char* extension, const Result<std::string>& bytes) -> Result<> {
        std::error_code ignored;
        create_directories(bench.user_folder(), ignored);
        const std::filesystem::path file = unused_path(bench.user_folder() / "shared", extension);
        Result<> written = bytes ? hangtime::write_file(file, *bytes) : bytes.error();
        if (!written) return written;
        bench.note_recent(file);
        names += (names.empty() ? "" : " and ") + file.filename().string();
        return {};
    };
    Result<> kept = write(".toml", format_params(params_of(tuning)));
    if (kept && playtest.level.name.empty()) {
        const hangtime::Atlas& atlas = playtest.level.built.value();
        const auto draft = hangtime::Draft::from(*atlas.level(atlas.start()).value());
        playtest.attempts.clear();
        kept = draft && atlas.rooms().size() == 1 ? write(".tmx", to_tiled(*draft))
                                                  : write(".playtest", encode_playtest(playtest));
    }
    if (kept) bench.say("Kept " + names + ". Back in your own work, see File > Recent files.");
    return kept;
}

bool share_button(Bench& bench, const char* label, float width, float height) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::ink));
    ImGui::PushStyleColor(ImGuiCol_Button, packed(palette::gold));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(lerp(palette::gold, palette::paper, 0.4)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(palette::paper));
    const bool pressed = ImGui::Button(label, {width, height});
    ImGui::PopStyleColor(4);
    ImGui::PopStyleVar();
    bench.controls().mark(label);
    return pressed;
}

}  // namespace demo
