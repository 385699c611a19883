#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// What something drawn in a level editor is taken to be.
enum class Meaning : std::uint8_t {
    scenery,  ///< Nothing to the simulation. An object still reaches the game's code.
    solid,
    one_way,
    slope_up,    ///< A tile that rises to the right by its own height.
    slope_down,  ///< One that falls.
    ladder,
    hazard,
    goal,
    spawn,
    checkpoint,
    pickup,
    spring,
    camera_room,
    moving_platform,
    // Things, which only the stock game plays.
    key,
    flag_switch,  ///< Its name is "switch".
    door,
    ability,
    crumble,
    crate,
    portal,
    walker,
    hopper,
    thorny,
    water,
    gravity_flip,
    rope,
    zone,
};

/// The name that reports and mapping files use: "one_way".
HANGTIME_API std::string_view meaning_name(Meaning meaning);

/// Where a level's mapping file is looked for: `cave.tmx` has `cave.hangtime.toml`.
HANGTIME_API std::filesystem::path mapping_path(const std::filesystem::path& level);

/// An image file that a level names. It is not opened, and need not exist.
struct ArtImage {
    std::filesystem::path file{};
    std::optional<std::uint32_t> transparent{};  ///< A colour to leave out, as 0xRRGGBB.
};

/// Part of an image, placed in the level.
struct ArtQuad {
    std::uint32_t image = 0;  ///< An index in `LevelArt::images`.
    Box source{};             ///< In pixels, y down. If it has no size, the whole image.
    /// Where the top left, top right, bottom right and bottom left of `source` go, in tiles.
    std::array<Vec2, 4> corners{};
    /// The level gives it no size, so `corners` are those of the image's top left pixel.
    bool per_pixel = false;
    double opacity = 1;  ///< To multiply with its layer's.
    /// It shows a pickup, a moving platform or a thing. A game that draws those skips it.
    bool dynamic = false;
};

/// Quads in drawing order. Those that differ only by their cell take 12 bytes each.
class HANGTIME_API ArtLayer {
public:
    std::string name{};
    double opacity = 1;
    Vec2 parallax{1, 1};     ///< 1 moves with the level, and 0 stays on the screen.
    Vec2 parallax_origin{};  ///< With the middle of the view here, the parallax moves nothing.
    Color tint{1, 1, 1};     ///< To multiply with each pixel. Its alpha is counted in `opacity`.
    Vec2 repeat{};  ///< Tiles between copies of an image that repeats; 0 on an axis where it does
                    ///< not.

    ArtLayer() = default;
    /// `cell_step` leads from a cell to the one in the next column and row, in tiles.
    explicit ArtLayer(Vec2 cell_step) : cell_step_{cell_step} {}

    /// Takes a quad as it would be in cell (0, 0), and returns the number to `place` it by.
    std::uint32_t define(const ArtQuad& quad);
    void place(std::uint32_t quad, std::int32_t column = 0, std::int32_t row = 0);

    std::size_t size() const { return placed_.size(); }
    /// What to draw for this view, from the back to the front, with the parallax applied.
    std::vector<ArtQuad> quads_in(const Box& view) const;

private:
    struct Placed {
        std::uint32_t quad;
        std::int32_t column;
        std::int32_t row;
    };
    static constexpr std::size_t run_length = 128;

    Vec2 offset_of(const Placed& placed) const;
    void add_quads(const Box& view, Vec2 shift, std::vector<ArtQuad>& seen) const;

    Vec2 cell_step_{};
    std::vector<ArtQuad> quads_;
    std::vector<Box> quad_bounds_;
    std::vector<Placed> placed_;
    std::vector<Box> run_bounds_;  ///< Of each `run_length` of `placed_`, to skip them at once.
};

/// How a level looks in its editor. Hidden layers, and those with no pictures, are left out.
struct LevelArt {
    std::vector<ArtImage> images{};
    std::vector<ArtLayer> layers{};             ///< From the back to the front.
    std::optional<std::uint32_t> background{};  ///< As 0xRRGGBB.
};

/// Of each file that a level is read from.
inline constexpr std::size_t max_level_file_bytes = std::size_t{128} << 20;

/// Returns the bytes of a file.
using FileReader = std::function<Result<std::string>(const std::filesystem::path& path)>;

struct LevelOptions {
    /// Which level of an LDtk project: "Cave" or "World/Cave". If empty, the first with a spawn.
    std::string level{};
    /// A mapping file. If empty, the one at `mapping_path` is used if it is there.
    std::filesystem::path mapping{};
    bool art = false;  ///< Whether to fill in `LevelFile::art`, and what `inspect` needs.
    /// For levels kept in an archive. If empty, files come from the disk. A Tiled project is
    /// only looked for on the disk, so in an archive the mapping file must name it.
    FileReader read{};
};

/// Tiles or objects of one layer that were taken to mean one thing, for one reason.
struct Finding {
    Meaning meaning = Meaning::scenery;
    std::size_t count = 0;
    std::string why{};  ///< "its class is 'Spike'"
    bool doubtful = false;
};

/// A key of a mapping file.
struct MappingKey {
    std::string table{};  ///< "names", "layers", "tiles", "values" or "objects".
    std::string name{};

    friend bool operator==(const MappingKey&, const MappingKey&) = default;
};

/// What the tiles or objects of one name in one layer were taken for.
struct Decision {
    std::string name{};  ///< Their class, tag, name, value or id; empty if they have none.
    std::string layer{};
    Meaning meaning = Meaning::scenery;
    std::string why{};
    bool doubtful = false;
    MappingKey key{};  ///< Set this to change it.
    std::size_t count = 0;
};

namespace detail {
struct LevelIndex;
}

struct LayerReport {
    std::string name{};  ///< After those of its groups: "outer > inner > Collision".
    std::string type{};  ///< "tiles", "objects", "values" (an IntGrid) or "image".
    std::vector<Finding> findings{};
};

/// A level, with its art and a report of how it was read.
struct LevelFile {
    Level level{};
    std::string format{};               ///< "text", "tiled" or "ldtk".
    double tile_size = 0;               ///< Pixels in one tile; 0 for text.
    std::string name{};                 ///< Of the level that was picked from an LDtk project.
    std::vector<std::string> names{};   ///< Of all in the project, as `LevelOptions` takes them.
    std::vector<LayerReport> layers{};  ///< From the back to the front.
    LevelArt art{};
    /// The files that it was read from, and where its mapping file would be: those to watch.
    std::vector<std::filesystem::path> sources{};
    std::vector<Decision> decisions{};                  ///< By layer, from the back to the front.
    std::shared_ptr<const detail::LevelIndex> index{};  ///< For `inspect`.
};

/// Reads a text level, a Tiled map or an LDtk project, whichever the content is.
HANGTIME_API Result<LevelFile> load_level_file(const std::filesystem::path& path,
                                               const LevelOptions& options = {});

/// The same, for the level alone. What had to be guessed is in its `warnings`.
HANGTIME_API Result<Level> load_level(const std::filesystem::path& path,
                                      const LevelOptions& options = {});

/// Reads a text level from memory, in any encoding that `decode_text` takes. Problems name `file`.
HANGTIME_API Result<Level> parse_text_level(std::string_view text, std::string_view file = {});

}  // namespace hangtime
