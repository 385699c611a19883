#include "workbench/edit_tool.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/imgui/level_editor.hpp>

#include "panels/tabs.hpp"
#include "workbench/edited_place.hpp"
#include "workbench/navigator.hpp"

namespace demo {
namespace {

bool draft_has_goal(const hangtime::Draft& draft) {
    if (std::ranges::count(draft.objects(), "goal", &hangtime::DraftObject::meaning) > 0)
        return true;
    const auto low = hangtime::from_vec2<hangtime::DraftCell>(draft.bounds().min);
    const auto high = hangtime::from_vec2<hangtime::DraftCell>(draft.bounds().max);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            if (draft.type(draft.at({x, y})).sensor == hangtime::SensorKind::goal) return true;
        }
    }
    return false;
}

class EditTool final : public Tool {
public:
    explicit EditTool(Bench& bench) : bench_{bench} {}

    const char* name() const override { return "Edit"; }
    const char* help() const override {
        return "Paint tiles and place things in the level in play, and save it as a Tiled map.";
    }
    float share() const override { return 1; }
    bool has_own_undo() const override { return true; }

    void update(bool in_front) override {
        follow_place();
        if (in_front) follow_room();
        if (!place_) return;
        if (room_ && ImGui::GetIO().WantCaptureMouse) editor_.leave();
        if (room_ && !in_front) editor_.finish();
        if (place_->outdated()) replay_edits();
        if (place_->file_changed(ImGui::GetIO().DeltaTime)) follow_file();
    }

    void draw_panel() override {
        follow_place();
        follow_room();
        draw_title();
        draw_other_drafts();
        if (!room_) {
            const std::string& why = place_->room(room_index_).error().message;
            return draw_wrapped("This level cannot be edited. " + why, palette::danger_lit);
        }
        editor_.draw_panel(warnings());
    }

    void draw_file_items() override {
        ImGui::Separator();
        if (menu_item(bench_, "New level", "Ctrl+N")) begin_level();
        if (menu_item(bench_, "Save level")) save(false);
        if (menu_item(bench_, "Save level as...")) save(true);
    }

    void draw_marks(const Canvas& level, const Box& screen, bool in_front) override {
        const Game& game = bench_.game();
        shown_ = {game.origin() + level.from_screen(screen.center()), level.points_per_unit()};
        if (!in_front || !editing() || !game.in_hero_plane(room_index_)) return;
        editor_.draw_marks(*ImGui::GetBackgroundDrawList(),
                           {level.points_per_unit(), level.to_screen(-to_draft())});
    }

    bool point(const ToolPointer& pointer, bool in_front) override {
        using Phase = ToolPointer::Phase;
        if (!in_front) return false;
        if (pointer.phase == Phase::down) {
            follow_place();
            follow_room();
            pick_room(bench_.game().origin() + pointer.at);
        }
        if (!editing()) return false;
        constexpr double reach_points = 8;
        // The view may have changed since, so a release counts where the mouse last was.
        if (pointer.phase != Phase::up)
            editor_.point(pointer.at + to_draft(), reach_points / pointer.points_per_tile);
        if (pointer.phase == Phase::down) {
            // The level must not slide under the mouse as the camera follows a looping jump.
            if (!bench_.view().free_view) bench_.view().free_view = shown_;
            editor_.press(pointer.shift);
        }
        if (pointer.phase == Phase::up) editor_.release();
        held_ = pointer.phase == Phase::down || pointer.phase == Phase::drag;
        if (pointer.phase == Phase::up && !editor_.refusal().empty())
            bench_.log("edit refused " + editor_.refusal());
        return true;
    }

    bool key(const SDL_KeyboardEvent& event, bool in_front) override {
        const SDL_Keycode key = event.keysym.sym;
        const bool chord = (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
        if (chord && key == SDLK_n) {
            if (event.repeat == 0) begin_level();
            return true;
        }
        if (!in_front || !editing()) return false;
        if (chord) return take_chord(key, (event.keysym.mod & KMOD_SHIFT) != 0);
        constexpr std::array numbered{"Select", "Link",    "Brush",  "Rectangle", "Erase",
                                      "Solid",  "One-way", "Ladder", "Spikes"};
        const SDL_Scancode code = event.keysym.scancode;
        if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_9)
            return editor_.choose(numbered.at(static_cast<std::size_t>(code - SDL_SCANCODE_1)));
        if (code == SDL_SCANCODE_ESCAPE) return editor_.cancel();
        if ((code != SDL_SCANCODE_DELETE && code != SDL_SCANCODE_BACKSPACE) ||
            editor_.selection().empty())
            return false;
        editor_.remove();
        return true;
    }

    std::vector<Shortcut> shortcuts() const override {
        return {{"Ctrl+N", "New level"},
                {"1 to 4", "Select, Link, Brush, Rectangle"},
                {"5 to 9", "Erase, Solid, One-way, Ladder, Spikes"},
                {"Shift+drag", "Select all in a rectangle"},
                {"Delete", "Delete the selection"},
                {"Ctrl+D", "Duplicate the selection"},
                {"Ctrl+Z, Ctrl+Y", "Undo or redo an edit of the level"},
                {"Ctrl+S", "Save the level; with Shift, under another name"}};
    }

    std::optional<UnsavedWork> unsaved() override {
        std::vector<std::string> titles;
        for (const auto& place : places_) {
            for (const auto& [index, room] : place->rooms()) {
                if (room->history.unsaved()) titles.push_back(hangtime::printable(room->title, 40));
            }
        }
        if (titles.empty()) return std::nullopt;
        return UnsavedWork{titles.size() == 1
                               ? fmt::format("Your level ({})", titles[0])
                               : fmt::format("Your work on {} levels", titles.size()),
                           [this] { return keep_copies(); }};
    }

    hangtime::Result<std::vector<std::filesystem::path>> write_drafts() override {
        std::vector<std::filesystem::path> files;
        for (const auto& place : places_) {
            for (const auto& [index, room] : place->rooms()) {
                if (!room->history.unsaved()) continue;
                const auto& file =
                    files.emplace_back(place->free_name(*room, bench_.user_folder()));
                const auto written = hangtime::write_file(file, to_tiled(room->history.draft()));
                if (!written) return written.error();
            }
        }
        return files;
    }

    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view control) const override {
        return editor_.rect_of(control);
    }

private:
    using Room = EditedPlace::Room;
    using Path = std::filesystem::path;

    bool editing() const { return room_ && place_->is(bench_.game().place()); }

    /// What takes a point of the room in play to the draft that is being edited.
    Vec2 to_draft() const {
        const Game& game = bench_.game();
        return game.origin() - game.atlas().rooms()[room_index_].position +
               EditedPlace::corner_of(*room_);
    }

    void edit(std::shared_ptr<EditedPlace> place, std::optional<std::size_t> index) {
        if (room_) editor_.finish();
        if (place_ && place_ != place && place_->unsaved())
            bench_.say("Your unsaved edits are kept. The Edit tab leads back to them.");
        place_ = std::move(place);
        room_.reset();
        held_ = false;
        hero_room_.reset();
        warnings_.reset();
        if (!index) return;
        room_index_ = *index;
        hero_room_ = bench_.game().room_index();
        if (const auto& room = place_->room(*index)) room_ = *room;
        if (room_) editor_.open(room_->history);
    }

    /// Drafts are kept for as long as they are unsaved, whatever comes into play.
    void follow_place() {
        const Place& in_play = bench_.game().place();
        if (place_ && place_->is(in_play)) return;
        const auto known =
            std::ranges::find_if(places_, [&](const auto& place) { return place->is(in_play); });
        edit(known != places_.end() ? *known : nullptr, std::nullopt);
        std::erase_if(places_, [&](const auto& place) {
            return place != place_ && !place->unsaved() && !place->in_use();
        });
    }

    /// The room that is edited follows the hero, but not round a loop.
    void follow_room() {
        const Game& game = bench_.game();
        if (!place_)
            place_ = places_.emplace_back(
                std::make_shared<EditedPlace>(game.place(), bench_.user_level()));
        const bool walked = hero_room_ != game.room_index() && bench_.history().timeline().live();
        if (!hero_room_ || (walked && !held_)) edit(place_, game.room_index());
    }

    /// `point` counts from the world's origin.
    void pick_room(Vec2 point) {
        const Game& game = bench_.game();
        const std::span<const hangtime::RoomInfo> rooms = game.atlas().rooms();
        const auto has_it = [&](std::size_t index) {
            return game.in_hero_plane(index) && rooms[index].bounds().contains(point);
        };
        for (std::size_t index = 0; index < rooms.size() && !has_it(room_index_); ++index) {
            if (has_it(index)) edit(place_, index);
        }
    }

    void replay_edits() {
        const Vec2 corner = room_ ? EditedPlace::corner_of(*room_) : Vec2{};
        std::optional<FreeView> view = bench_.view().free_view;
        const hangtime::Result<> played =
            place_->play([&](UserLevel level) { return bench_.replace(std::move(level)); });
        warnings_.reset();
        play_failure_ = played ? "" : "The last edit is not in play: " + played.error().message;
        if (!played) return bench_.report(hangtime::Problem{play_failure_});
        if (!room_) return;
        const Vec2 grown = corner - EditedPlace::corner_of(*room_);
        if (view) view->center += grown;
        bench_.view().free_view = view;
        const hangtime::Draft& draft = room_->history.draft();
        bench_.log(fmt::format("edit {} {} {} {}", draft.bounds().size().x, draft.bounds().size().y,
                               draft.objects().size(), warnings().size()));
    }

    void follow_file() {
        const std::string file = place_->request().path.filename().string();
        if (place_->unsaved()) {
            bench_.log("edit conflict");
            return bench_.say(file +
                              " has changed on disk. Your edits stay in play; save them "
                              "under another name.");
        }
        auto level = UserLevel::open(place_->request());
        const hangtime::Result<> taken = level ? bench_.replace(std::move(*level)) : level.error();
        bench_.report(taken);
        if (!taken) return;
        bench_.log("edit reloaded");
        bench_.say("Reloaded " + file);
    }

    void resume(std::shared_ptr<EditedPlace> place, std::size_t index) {
        if (room_) editor_.finish();
        if (!place->is(bench_.game().place())) {
            const hangtime::Result<> played =
                place->play([&](UserLevel level) { return bench_.play(std::move(level)); });
            if (!played) return bench_.report(played);
        }
        if (std::ranges::count(places_, place) == 0) places_.push_back(place);
        play_failure_.clear();
        edit(std::move(place), index);
        bench_.show(*this);
        const Game& game = bench_.game();
        if (game.in_hero_plane(index)) {
            bench_.view().free_view =
                view_of(game.atlas().rooms()[index].bounds(), bench_.screen().size());
        }
    }

    void begin_level() {
        resume(std::make_shared<EditedPlace>(), 0);
        if (room_) editor_.choose("Solid");
    }

    bool take_chord(SDL_Keycode key, bool shift) {
        if (key == SDLK_s)
            save(shift);
        else if (key == SDLK_y || (key == SDLK_z && shift))
            editor_.redo();
        else if (key == SDLK_z)
            editor_.undo();
        else if (key == SDLK_d)
            editor_.duplicate();
        else
            return false;
        return true;
    }

    void save(bool ask) {
        follow_place();
        follow_room();
        if (!room_) return bench_.report(place_->room(room_index_).error());
        editor_.finish();
        const auto write = [this, place = place_, room = room_](const Path& file) {
            hangtime::Result<> saved = place->save(*room, file, bench_.outputs());
            bench_.log(saved ? "edit saved " + file.filename().string()
                             : "edit not saved " + saved.error().message);
            if (saved) {
                bench_.say("Saved " + file.string() +
                           (place->is_world() ? ", as a level with no links to other rooms" : ""));
            }
            return saved;
        };
        if (!ask && room_->file.can_save()) return bench_.report(write(Path{room_->file.path()}));
        const bool copy = !room_->file.path().empty() && !room_->file.can_save();
        bench_.choose_file({.title = copy
                                         ? "Save a copy as a Tiled map; the original stays as it is"
                                         : "Save the level as a Tiled map",
                            .kind = FileRequest::Kind::save,
                            .extensions = {".tmx"},
                            .suggestion = place_->free_name(*room_, place_->folder()),
                            .chosen = write});
    }

    /// Beside the user's file, or else in the first folder that takes it.
    hangtime::Result<Path> keep_copy(EditedPlace& place, Room& room) {
        std::error_code ignored;
        hangtime::Problem failure{"There is no folder to keep the level in."};
        for (const Path& folder :
             {Path{place.folder()}, bench_.user_folder(), std::filesystem::current_path(ignored)}) {
            if (folder.empty()) continue;
            create_directories(folder, ignored);
            const Path file = place.free_name(room, folder);
            const hangtime::Result<> saved = place.save(room, file, bench_.outputs());
            if (saved) return file;
            failure = saved.error();
        }
        return failure;
    }

    /// Returns the last copy, and reports the others.
    hangtime::Result<Path> keep_copies() {
        std::optional<hangtime::Problem> failure;
        Path last;
        for (const auto& place : places_) {
            for (const auto& [index, room] : place->rooms()) {
                if (!room->history.unsaved()) continue;
                const hangtime::Result<Path> copy = keep_copy(*place, *room);
                if (!copy) {
                    failure = copy.error();
                } else if (const Path earlier = std::exchange(last, *copy); !earlier.empty()) {
                    bench_.note_recent(earlier);
                    bench_.report(
                        hangtime::Problem{"kept the unsaved edits in " + earlier.string()});
                }
            }
        }
        if (failure) return *failure;
        return last;
    }

    /// Those of the room that is edited, as it is played.
    hangtime::Warnings find_warnings() const {
        hangtime::Warnings all = room_->history.draft().left_out();
        const Game& game = bench_.game();
        const auto level = game.atlas().level(room_index_);
        const std::optional<RoomView> room = game.room(room_index_);
        if (!level || !room) return all;
        std::set<std::string> seen;
        for (const hangtime::Warnings& found :
             {(*level)->warnings, read_moves(**level).warnings, room->things.warnings}) {
            for (hangtime::Problem warning : found) {
                // The editor shows no layers.
                constexpr std::string_view layer = " in layer 'Objects'";
                if (const auto at = warning.message.find(layer); at != std::string::npos)
                    warning.message.erase(at, layer.size());
                if (seen.insert(warning.message).second) all.push_back(warning);
            }
        }
        if (!place_->is_world() && !draft_has_goal(room_->history.draft()))
            all.push_back({"The level has no goal."});
        return all;
    }

    hangtime::Warnings warnings() {
        if (!warnings_) warnings_ = find_warnings();
        hangtime::Warnings all = *warnings_;
        if (!play_failure_.empty() && room_->played.draft != room_->history.snapshot())
            all.insert(all.begin(), {play_failure_});
        std::set<std::string> keys;
        for (const hangtime::DraftObject& object : room_->history.draft().objects()) {
            const hangtime::Property* move =
                object.meaning == "ability" ? object.field("move") : nullptr;
            if (move != nullptr) keys.insert(move->value + ".enabled");
        }
        for (const std::string& key : keys) {
            const hangtime::Param* enabled = bench_.session().table().find(key);
            if (enabled != nullptr && enabled->get() == 0)
                all.push_back(
                    {"An ability does nothing until " + key + " is on, in the Tune tab."});
        }
        return all;
    }

    void draw_title() {
        const float button = 4 * ImGui::GetFontSize();
        const float left = ImGui::GetContentRegionMax().x - 2 * button - 2;
        const bool unsaved = room_ && room_->history.unsaved();
        const auto fitting =
            static_cast<std::size_t>(std::max(left / ImGui::CalcTextSize("n").x - 9, 6.0F));
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(room_ ? hangtime::printable(room_->title, fitting).c_str() : "");
        if (unsaved) {
            ImGui::SameLine();
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(packed(palette::gold)), "unsaved");
        }
        ImGui::SameLine(left);
        if (bench_.controls().button("New", true, button)) begin_level();
        hover_help("Start a level from nothing. Unsaved edits of this one are kept.");
        ImGui::SameLine(0, 2);
        if (bench_.controls().button("Save", room_ != nullptr, button)) save(false);
        hover_help("Save it as a Tiled map. A file that the demo did not make is never replaced.");
    }

    void draw_other_drafts() {
        int count = 0;
        for (const auto& place : std::vector{places_}) {
            for (const auto& [index, room] : place->rooms()) {
                if (room == room_ || !room->history.unsaved()) continue;
                ImGui::PushID(++count);
                const bool wanted = bench_.controls().button("Back to");
                ImGui::PopID();
                ImGui::SameLine();
                ImGui::TextDisabled("%s, unsaved", hangtime::printable(room->title, 28).c_str());
                if (wanted) return resume(place, index);
            }
        }
    }

    Bench& bench_;
    hangtime::imgui::LevelEditor editor_{hangtime::ability_names(base_tuning().moves)};
    std::vector<std::shared_ptr<EditedPlace>> places_;
    std::shared_ptr<EditedPlace> place_;  ///< The one in play, if it has been looked at.
    std::shared_ptr<Room> room_;          ///< What `editor_` has open.
    std::size_t room_index_ = 0;
    std::optional<std::size_t> hero_room_;  ///< Where the hero was when that room was picked.
    std::optional<hangtime::Warnings> warnings_;
    std::string play_failure_;
    FreeView shown_;  ///< The view of the last frame.
    bool held_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_edit_tool(Bench& bench) {
    return std::make_unique<EditTool>(bench);
}

}  // namespace demo
