#include "targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <string>

#include <hangtime/anim/ik.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/requirement_file.hpp>
#include <hangtime/io/aseprite.hpp>
#include <hangtime/io/dragonbones.hpp>
#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/save_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/paper/score.hpp>
#include <hangtime/paper/sheet_file.hpp>
#include <hangtime/stage/packet.hpp>
#include <hangtime/stage/recording.hpp>
#include <hangtime/things/adventure.hpp>

#include "io/map/mapping.hpp"
#include "io/playtest_sections.hpp"
#include "io/reading.hpp"
#include "io/replay_container.hpp"
#include "net/play.hpp"
#include "net/terms.hpp"

namespace hangtime::fuzz {
namespace {

constexpr int tick_rate = 60;

void require(bool holds, const char* promise) {
    if (!holds) abort_with({std::string{"broken promise: "} + promise});
}

bool is_finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

/// Runs, jumps and turns for half a second.
Result<> play(std::shared_ptr<const Level> level, const Tuning& tuning = {}) {
    static const std::vector<Input> inputs = to_inputs({{8, {Button::right}},
                                                        {10, {{Button::right, Button::jump}}},
                                                        {6, {{Button::left, Button::dash}}},
                                                        {6, {{Button::up, Button::jump}}}});
    const Result<Stage> stage = Stage::from(std::move(level), tuning, tick_rate);
    if (!stage) return stage.error();
    StageState state = stage->start();
    for (const Input& input : inputs) stage->step(state, input);
    require(is_finite(state.hero().body.position), "the hero is somewhere");
    const Result<Adventure> game = Adventure::from(*stage);
    if (!game) return game.error();
    AdventureState among_things = game->start();
    for (const Input& input : inputs) game->step(among_things, input);
    require(is_finite(among_things.hero().body.position), "the hero is somewhere among things");
    return {};
}

void show(const Skeleton& skeleton, Pose& pose) {
    place_bones(skeleton, pose);
    apply_constraints(skeleton, pose);
    static_cast<void>(hit_bounds(skeleton, pose, {}));
    for (const Slot& slot : skeleton.slots) {
        for (const Attachment& attachment : slot.attachments) {
            const Mesh& mesh = attachment.mesh;
            std::vector<Vec2> points(mesh.uvs.size());
            require(skin(mesh, pose, {}, points).size() == points.size(), "each vertex has a uv");
            for (const auto& [a, b, c] : mesh.triangles)
                require(std::max({a, b, c}) < points.size(), "a triangle's corners are vertices");
        }
    }
}

Result<> skeleton_file(std::string_view bytes) {
    const Result<DragonBonesFile> file = parse_dragonbones(bytes, {}, "fuzz");
    if (!file) {
        require(file.error().file == "fuzz", "a problem names its file");
        return file.error();
    }
    for (const Rig& rig : file->rigs) {
        Pose pose{rig.skeleton};
        show(rig.skeleton, pose);
        for (const BoneClip& clip : rig.clips) {
            for (const double phase : {0.0, 0.37, 1.0}) {
                clip.sample(phase, pose);
                for (const Transform& bone : pose.local)
                    require(is_finite(bone.position) && is_finite(bone.scale) &&
                                std::isfinite(bone.rotation),
                            "a sampled bone is somewhere");
                show(rig.skeleton, pose);
            }
            static_cast<void>(clip.root_motion(0.5, 2.25));
        }
    }
    return {};
}

Result<> tuning(std::string_view bytes) {
    static const auto room =
        std::make_shared<const Level>(parse_text_level("#..=H#\n#P./##\n######").value());
    static Tuning values;
    static const ParamTable table = params_of(values);
    static const ParamValues defaults = table.values();
    table.restore(defaults);
    if (const Result<Warnings> loaded = parse_params(table, bytes, "fuzz"); !loaded) {
        require(table.values() == defaults, "a failed load changes nothing");
        return loaded.error();
    }
    const Tuning typed = values;
    const bool sets_nothing = table.values() == defaults;

    values.run.max_speed = values.run.max_speed == 7 ? 9 : 7;
    const ParamValues edited = table.values();
    if (const Result<std::string> saved = patch_params(table, bytes, defaults);
        saved && table.validate()) {
        table.restore(defaults);
        require(parse_params(table, *saved).ok(), "a saved file loads");
        require(table.values() == edited, "a saved file holds the edit, and all else as it was");
    }
    Requirements required = parse_requirements(bytes).value();
    if (!required.empty()) required.erase(required.begin());
    required.push_back({"added", FigureRequirement{"jump.height", FigureLimit{1}}});
    if (const Result<std::string> saved = patch_requirements(required, bytes)) {
        const Requirements read = parse_requirements(*saved).value();
        require(std::ranges::count(read, required.back()) == 1, "a saved requirement loads");
    }
    return sets_nothing ? Result<>{} : play(room, typed);
}

Result<> text_level(std::string_view bytes) {
    Result<Level> level = parse_text_level(bytes, "fuzz");
    return level ? play(std::make_shared<const Level>(std::move(*level))) : level.error();
}

Result<> script(std::string_view bytes) {
    const Result<Script> holds = parse_script(bytes, tick_rate, "fuzz");
    if (!holds) return holds.error();
    std::int64_t ticks = 0;
    for (const Hold& hold : *holds) {
        require(hold.ticks >= 0, "time runs forwards");
        ticks += hold.ticks;
    }
    require(ticks <= 10'000'000, "a script keeps to its limit");
    return {};
}

Result<> ghost(std::string_view bytes) {
    const Result<Ghost> read = parse_ghost(bytes, "fuzz");
    if (!read) return read.error();
    require(is_finite(read->at(read->seconds() / 3).position), "a ghost is somewhere");
    require(parse_ghost(format_ghost(*read)).value() == *read, "a ghost reads back exactly");
    return {};
}

Result<> mapping(std::string_view bytes) {
    Warnings warnings;
    const Result<LevelMapping> read = parse_level_mapping(bytes, "fuzz", warnings);
    if (!read) return read.error();
    require(read->tile_size == 0 || read->tile_size >= 1, "a tile has a size");
    require(is_finite(read->spawn.value_or(Vec2{})), "the spawn is somewhere");
    return {};
}

Result<> sprite_sheet(std::string_view bytes) {
    const Result<AsepriteFile> file = parse_aseprite(bytes, "fuzz");
    if (!file) {
        require(!file.error().file.empty(), "a problem names its file");
        return file.error();
    }
    const Sprite sprite = Sprite::from(file->sheet).value();
    for (std::size_t clip = 0; clip < sprite.clips().size(); ++clip) {
        const ClipTiming& timing = sprite.clips()[clip];
        const SpriteTag& tag = sprite.sheet().tags[clip];
        Playhead playhead;
        for (const double cycles : {0.0, 0.4, 2.7}) {
            for (const ClipEvent& event : playhead.advance_cycles(timing, cycles))
                require(event.time <= timing.seconds, "an event is within its clip");
            const std::size_t frame = sprite.frame_at(clip, playhead);
            require(tag.from <= frame && frame <= tag.to, "a clip shows its own frames");
            require(is_finite(sprite.picture_box(frame, {}).min), "a picture is somewhere");
            if (sprite.sheet().slices.empty()) continue;
            require(is_finite(sprite.slice_box(0, frame, {}).value_or(Box{}).max),
                    "a hit box is somewhere");
        }
    }
    return {};
}

/// Loads every room, and runs for two seconds, which leaves a small one.
Result<> play_world(const std::string& path, const FileReader& read) {
    const Result<WorldFile> world = load_world(path, {.read = read});
    if (!world) {
        require(!world.error().file.empty(), "a problem names its file");
        return world.error();
    }
    if (world->atlas.rooms().size() == 1) return {};
    require(!world->is_world || world->atlas.load_all().ok(), "a room that was checked loads");
    const Result<Adventure> game = Adventure::from(world->atlas, {}, tick_rate);
    if (!game) return game.error();
    AdventureState state = game->start();
    for (int tick = 0; tick < 2 * tick_rate; ++tick)
        game->step(state, Input::from({Button::right}, Button::right));
    require(is_finite(state.hero().body.position), "the hero is somewhere in the world");
    return {};
}

/// The bytes are a level, and then its side files, each after a line such as "--- cave.tsx".
Result<> level_with_side_files(std::string_view bytes) {
    constexpr std::string_view mark = "\n--- ";
    const std::string path = "game/level";
    std::map<std::string, std::string_view> files{{"level", bytes.substr(0, bytes.find(mark))}};
    for (std::size_t at = bytes.find(mark); at != std::string_view::npos; at = bytes.find(mark)) {
        bytes.remove_prefix(at + mark.size());
        const std::string_view part = bytes.substr(0, bytes.find(mark));
        const std::size_t line_end = part.find('\n');
        files.emplace(part.substr(0, line_end), part.substr(line_end + 1));
    }
    const auto read = [&](const std::filesystem::path& file) -> Result<std::string> {
        const auto found = files.find(file.filename().string());
        if (found == files.end()) return Problem{"there is no such file", file.string()};
        return std::string{found->second};
    };
    Result<LevelFile> file = load_level_file(path, {.art = true, .read = read});
    if (!file) {
        require(!file.error().file.empty(), "a problem names its file");
        return file.error();
    }
    require(is_finite(file->level.size) && is_finite(file->level.spawn), "a level is finite");
    for (const ArtLayer& layer : file->art.layers) {
        for (const ArtQuad& quad : layer.quads_in({{0, 0}, {40, 22}}))
            require(quad.image < file->art.images.size(), "a quad has an image");
    }
    const Result<> alone = play(std::make_shared<const Level>(std::move(file->level)));
    return alone ? play_world(path, read) : alone;
}

/// The bytes are a replay's sections. They are given a header, or none would pass the checksum.
Result<> replay_sections(std::string_view bytes) {
    static_cast<void>(decode_replay(bytes));
    // Format 1's HEAD ends sooner, so it is no valid one of today's.
    Result<Recording> recording =
        decode_replay(replay::add_header(bytes, Recording::present_format));
    if (!recording) recording = decode_replay(replay::add_header(bytes, 1));
    if (!recording) return recording.error();
    const auto in_world = [&]() -> Result<Playback> {
        const Result<Adventure> game = Adventure::from(*recording->atlas, {}, tick_rate);
        return game ? Playback::from(*recording, *game) : game.error();
    };
    Result<Playback> playback = recording->atlas ? in_world() : Playback::from(*recording);
    if (!playback) return playback.error();
    for (int tick = 0; tick < 60 && !playback->done(); ++tick) {
        if (Result<> stepped = playback->step(); !stepped) return stepped;
        require(is_finite(playback->state().hero().body.position), "the hero is somewhere");
    }
    return {};
}

/// Plays the attempts, which are a replay's sections too, and re-runs their jumps.
void review(const PlaytestFile& file, const Tuning& tuning) {
    std::vector<PlaytestRun> runs;
    for (const PackedAttempt& attempt : file.attempts) {
        Result<Recording> recording =
            decode_replay(replay::add_header(attempt.replay, Recording::present_format));
        if (recording) runs.push_back({"fuzz", std::move(*recording), attempt.tuning});
    }
    const std::size_t given = runs.size();
    Playtest playtest{std::move(runs)};
    playtest.retune([&](const Tuning&) { return tuning; });
    if (!playtest.work(3000)) return;
    require(playtest.runs().size() + playtest.left_out().size() == given, "no run goes unnamed");
    playtest.retune([](const Tuning& recorded) { return recorded; });
    if (!playtest.work(3000)) return;
    for (const JumpSite& site : playtest.jumps())
        require(site.made_now == site.made, "the recorded tuning gives the recorded outcomes");
}

/// The bytes are a playtest's sections, which are given a header.
Result<> playtest_sections(std::string_view bytes) {
    static_cast<void>(decode_playtest(bytes));
    const Result<PlaytestFile> file =
        decode_playtest(replay::add_header(bytes, 1, replay::playtest_container), "fuzz");
    if (!file) {
        require(file.error().file == "fuzz", "a problem names its file");
        return file.error();
    }
    for (const auto& [name, content] : file->level.files) {
        const std::filesystem::path path = std::filesystem::path{name}.lexically_normal();
        require(path.is_relative() && *path.begin() != "..", "a path stays in the playtest");
    }
    Tuning tuning;
    const Result<Warnings> parsed = parse_params(params_of(tuning), file->tunings.back());
    review(*file, tuning);
    const Result<WorldFile> world = parsed ? load_world(file->level, true) : parsed.error();
    if (!world) return world.error();
    const auto level = world->atlas.level(world->atlas.start());
    return level ? play(*level, tuning) : level.error();
}

/// The bytes are a link as it was pasted, or else the sections that one holds.
Result<> shared_link(std::string_view bytes) {
    Result<PlaytestFile> link = decode_link(bytes);
    require(!link || is_link(bytes), "what opens as a link is taken for one");
    if (!link) link = decode_link(link_io::link_of_sections(bytes));
    if (!link) return link.error();
    require(link->level.files.empty(), "a link holds no files");
    Tuning tuning;
    const Result<Warnings> parsed = parse_params(params_of(tuning), link->tunings.back());
    if (!parsed) return parsed.error();
    if (Result<LoadedRuns> loaded = runs_of(*link, "fuzz")) {
        require(loaded->runs.size() == link->attempts.size(), "every attempt of a link opens");
        Playtest{std::move(loaded->runs)}.work(3000);
    }
    if (!link->level.built) return {};
    const auto level = link->level.built->level(link->level.built->start());
    return level ? play(*level, tuning) : level.error();
}

/// A sheet's file with the area that its rings add up to, or no changed corner would get in.
std::string with_true_area(std::string text) {
    double sum = 0;
    const std::size_t shapes_end = text.find("\"dye\"");
    for (std::size_t at = text.find('['); at < shapes_end; at = text.find('[', at + 1)) {
        std::vector<double> numbers;
        for (char* next = &text[at]; numbers.empty() || *next == ',';)
            numbers.push_back(std::strtod(next + 1, &next));
        const std::size_t count = numbers.size() / 2 * 2;
        for (std::size_t i = 0; i < count; i += 2) {
            const std::size_t after = (i + 2) % count;
            sum += cross({numbers[i], numbers[i + 1]}, {numbers[after], numbers[after + 1]}) / 2;
        }
    }
    // Of two keys with one name, the last counts.
    return text.insert(std::min(text.rfind('}'), text.size()), ",\"area\":" + format_number(sum));
}

/// Dyes the sheet, cuts it across and along its own corners, and draws and scores what is left.
Result<> paper_sheet(std::string_view bytes) {
    static_cast<void>(paper::parse_sheet(bytes));
    auto loaded = paper::parse_decorated_sheet(with_true_area(std::string{bytes}));
    if (!loaded) return loaded.error();
    paper::Sheet* sheet = &loaded->sheet;
    const Box whole = sheet->texture();
    static_cast<void>(loaded->dye.stroke({}, whole.min, whole.max, 1));
    require(std::isfinite(loaded->dye.color_at({0.5, 1}, {}).r), "a dye's colour is finite");
    const auto again = paper::parse_decorated_sheet(format_decorated_sheet(*loaded));
    require(again && *again == *loaded, "a sheet reads back the same");

    for (const paper::Ring& stroke :
         {paper::Ring{whole.min, whole.max}, sheet->first_shape()[0].outline}) {
        for (const paper::Region& region : sheet->regions()) {
            for (const paper::Triangle& triangle : triangulate(region, whole)) {
                for (const paper::Vertex& vertex : triangle)
                    require(is_finite(vertex.place) && is_finite(vertex.uv), "a corner is finite");
            }
        }
        const std::vector<paper::Region> before = sheet->regions();
        sheet->cut(stroke);
        const double total = score(sheet->first_shape(), sheet->regions(), before).total;
        require(total >= 0 && total <= 1, "a score is from 0 to 1");
        require(paper::parse_sheet(format_sheet(*sheet)).ok(), "a cut sheet can be saved");
    }
    return {};
}

/// A stage with every move, and changed tiles.
struct Mine {
    struct State {
        StageState stage;
        TileChanges tiles;

        friend void describe(StateTable& table, State& state) {
            table.add("stage", state.stage);
            table.add("tiles", state.tiles);
        }
    };
    Stage stage;

    State start() const { return {stage.start(), {}}; }
    Events step(State& state, std::span<const Input> inputs) const {
        return stage.step(state.stage, inputs, state.tiles);
    }
};

Mine make_mine() {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    for (const Param& param : table.params()) {
        if (param.key.ends_with(".enabled")) table.set(param.key, 1).value();
    }
    const Level level = parse_text_level("#..=H#\n#P./##\n######").value();
    return {Stage::from(std::make_shared<const Level>(level), tuning, tick_rate).value()};
}

/// The bytes are a save without its last line. They are given a checksum, or none would pass.
Result<> saved_game(std::string_view bytes) {
    static const AnyGame game = make_mine();
    static const std::vector<Input> inputs =
        to_inputs({{4, {}}, {8, {{Button::right, Button::jump}}}, {8, {Button::dash}}});
    AnyState state = game.start();
    static_cast<void>(parse_state(bytes, game, state));
    const AnyState before = state;
    const std::string text = std::string{bytes} + '\n' + save_checksum_line(bytes);
    if (Result<> loaded = parse_state(text, game, state); !loaded) {
        require(!game.table().first_difference(before.get(), state.get()),
                "a failed load changes nothing");
        return loaded;
    }
    AnyState again = game.start();
    parse_state(format_state(game, state).value(), game, again).value();
    require(!game.table().first_difference(state.get(), again.get()), "a save reads back exactly");

    for (const Input& input : inputs) game->step(state.get(), {&input, 1});
    require(is_finite(game->hero(state.get(), 0).body.position), "the hero is somewhere");
    return {};
}

Result<> rollback_packet(std::string_view bytes) {
    const std::optional<RollbackPacket> packet = decode_packet(bytes);
    if (!packet) return Problem{"it is no packet"};
    const PacketBytes again = encode_packet(*packet);
    require(std::string_view{again.begin(), again.size()} == bytes, "a packet reads back exactly");

    static const AnyGame game =
        Stage::from(std::make_shared<Level>(Level::from_rows({"P.", "##"}).value()), {}, 60)
            .value();
    const StageState start = game.facts().stage->start(2);
    auto peer = start_rollback(game, game.copy_of(&start), {}).value();
    peer.advance({});
    if (!peer.receive(*packet)) return Problem{"no peer could have sent it"};
    peer.advance({});
    return {};
}

/// Messages, each after a byte with its length, or 0 for all the rest. Both players hear each.
Result<> net_messages(std::string_view bytes) {
    static const AnyGame game =
        Stage::from(std::make_shared<Level>(Level::from_rows({"P.", "##"}).value()), {}, 60)
            .value();
    const StageState first = game.facts().stage->start(2);
    const AnyState start = game.copy_of(&first);
    static const net::Hello own = net::hello_for(game, start, {}).value();
    net::Play host{game, start, {.local_player = net::Play::host}};
    net::Play joiner{game, start, {.local_player = net::Play::joiner}};
    host.restart();
    host.take_offer();
    while (!bytes.empty()) {
        const std::size_t size = static_cast<unsigned char>(bytes[0]);
        const std::string_view one = bytes.substr(1, size > 0 ? size : bytes.size());
        bytes.remove_prefix(1 + one.size());
        const std::optional<net::Message> message = net::decode_message(one);
        if (!message) return Problem{"it is no message"};
        require(net::decode_message(net::encode_message(*message)).has_value(),
                "a message reads back");
        if (const auto* hello = std::get_if<net::Hello>(&*message)) {
            const std::string text = net::find_mismatch(own, *hello, {}).value_or("");
            require(text == printable(text, 400), "a mismatch is short and safe to print");
        }
        for (net::Play* play : {&host, &joiner}) {
            if (const auto* offer = std::get_if<net::Offer>(&*message))
                static_cast<void>(play->receive(*offer));
            if (const auto* update = std::get_if<net::Update>(&*message)) play->receive(*update);
            play->advance({});
            require(net::decode_message(net::encode_message(play->update())).has_value(),
                    "play goes on");
        }
    }
    return {};
}

constexpr std::array all{
    Target{"tuning", tuning},
    Target{"text_level", text_level},
    Target{"script", script},
    Target{"ghost", ghost},
    Target{"dragonbones", skeleton_file},
    Target{"mapping", mapping},
    Target{"aseprite", sprite_sheet},
    Target{"tiled", level_with_side_files},
    Target{"ldtk", level_with_side_files},
    Target{"replay", replay_sections},
    Target{"playtest", playtest_sections},
    Target{"link", shared_link},
    Target{"paper", paper_sheet},
    Target{"save", saved_game},
    Target{"packet", rollback_packet},
    Target{"net", net_messages},
};

}  // namespace

std::span<const Target> targets() {
    return all;
}

}  // namespace hangtime::fuzz
