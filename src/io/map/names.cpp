// The vocabulary: what one class, tag or name suggests on its own.
#include "io/map/names.hpp"

#include <algorithm>
#include <array>

#include <hangtime/base/text.hpp>

#include "io/reading.hpp"

namespace hangtime::map {
namespace {

/// Keeps the cost of a name that many objects share from growing with its length.
constexpr std::size_t max_name_letters = 200;

bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool is_lower(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0;
}

/// Where in a name a phrase must be. The last word says what a thing is, as in "TrapDoor".
enum class Place : std::uint8_t { whole, first, last, anywhere };

struct Term {
    Place place;
    Hint hint;
    std::string_view phrases;
};

constexpr Hint word_for(Meaning meaning, int rank = 0) {
    return {Topic::meaning, meaning, false, rank};
}
constexpr Hint synonym_of(Meaning meaning, int rank = 0) {
    return {Topic::meaning, meaning, true, rank};
}

constexpr Hint perhaps(Meaning meaning) {
    return {Topic::meaning, meaning, true, 0, true};
}

/// Words have no final s here, so "pos" is "po".
constexpr std::string_view filler_words =
    "layer tile tilemap tileset sheet spritesheet idle mid object obj entity entitie zone area "
    "region trigger sensor point spot po "
    "position location marker prefab sprite instance left right top bottom small big large up down "
    "north south east west horizontal vertical red green blue yellow gold silver bronze";

/// What a piece of terrain may be called after the word that says its kind.
constexpr std::string_view terrain_nouns =
    "block box boxe platform wall floor ground ceiling rect rectangle polygon shape line edge "
    "corner pit pool ball body collider collision";

/// The first term that fits decides.
constexpr std::array vocabulary{
    Term{Place::anywhere,
         {Topic::backdrop},
         "nocollision nocollide nocollider noncollision noncollidable noncolliding notcollidable "
         "nonsolid notsolid nosolid withoutcollision noclip notcolliding collisionoff "
         "ignorecollision disabledcollision collisiondisabled passablewall"},
    Term{Place::whole, word_for(Meaning::spawn, 3),
         "playerstart playerspawn playerspawnpoint playerspawnlocation"},
    Term{Place::whole, word_for(Meaning::spawn, 2), "player hero mainplayer"},
    Term{Place::whole, word_for(Meaning::spawn, 1), "spawnpoint spawn start"},
    Term{Place::whole, synonym_of(Meaning::spawn, 1),
         "startplayer spawnplayer herostart herospawn playerspawner levelstart gamestart starting "
         "begin beginning startflag character maincharacter characterspawn protagonist"},
    Term{Place::last, word_for(Meaning::goal, 3), "goal"},
    Term{Place::last, word_for(Meaning::checkpoint), "checkpoint"},
    Term{Place::last, word_for(Meaning::pickup), "pickup"},
    Term{Place::last, word_for(Meaning::spring), "spring"},
    Term{Place::last, word_for(Meaning::camera_room), "cameraroom"},
    Term{Place::last, word_for(Meaning::moving_platform), "movingplatform"},

    Term{Place::last, synonym_of(Meaning::goal, 2),
         "exit exitdoor exitportal finish finishline finishflag levelend endlevel endoflevel "
         "stageend gameend endgame mapend endflag enddoor endportal goalflag goalpost flagpole "
         "victory win levelcomplete nextlevel changelevel levelchange exitlevel trophy nextstage "
         "nextmap loadnext"},
    Term{Place::whole, synonym_of(Meaning::goal, 2), "end ending final"},
    Term{Place::whole, synonym_of(Meaning::goal, 1), "flag"},
    Term{Place::last, synonym_of(Meaning::checkpoint), "savepoint respawn checkpointflag"},
    Term{Place::last, synonym_of(Meaning::pickup),
         "coin gem item collectible collectable treasure diamond jewel fruit cherry cherrie apple "
         "banana strawberry strawberrie heart powerup potion money loot upgrade"},
    Term{Place::whole, perhaps(Meaning::pickup), "star"},
    Term{Place::last, synonym_of(Meaning::spring),
         "bouncepad jumppad launchpad springpad springboard trampoline"},
    Term{Place::last, perhaps(Meaning::spring), "bouncer jumper"},
    Term{Place::last, synonym_of(Meaning::camera_room),
         "camerabound cambound camlimit cameralimit cameraboundary"},
    Term{Place::last, synonym_of(Meaning::moving_platform),
         "elevator lift movableplatform mobileplatform platformmoving movingblock"},
    Term{Place::last, synonym_of(Meaning::crumble),
         "fallingplatform crumblingplatform crumbleplatform crumblingblock crumbleblock "
         "collapsingplatform crumbling"},
    Term{Place::last, synonym_of(Meaning::flag_switch),
         "switch switche lever button pressureplate"},
    Term{Place::last, {Topic::own}, "entry entrance entrydoor entrancedoor"},
    Term{Place::last, synonym_of(Meaning::door), "door gate lock"},
    Term{Place::last, synonym_of(Meaning::key), "key keycard"},
    Term{Place::last, synonym_of(Meaning::portal), "portal teleporter teleport warp"},
    Term{Place::last, {Topic::enemy}, "enemy enemie"},
    Term{Place::last,
         {Topic::own},
         "sign chest npc text label sound music path waypoint torch lamp lantern candle banner"},
    Term{Place::anywhere, {Topic::own}, "camera"},

    Term{Place::anywhere, word_for(Meaning::hazard),
         "hazard spike lava lethal deadly death kill killing killzone danger trap donttouch"},
    Term{Place::anywhere, synonym_of(Meaning::hazard),
         "saw sawblade buzzsaw acid hurt damage damaging harm harmful killer killbox deathzone "
         "deadzone thorn spikeball spiketrap spikepit lavapit deathpit deathplane killplane "
         "killblock"},
    Term{Place::last, synonym_of(Meaning::hazard),
         "blade fire fireball firebar flame laser landmine pit poison"},
    Term{Place::anywhere,
         {Topic::enemy},
         "enemy enemie mob monster boss foe slime goomba koopa zombie skeleton turret"},
    Term{Place::whole,
         {Topic::enemy},
         "aiwall aibound aicollision aicollider patrolwall patrolbound patrolboundary npcwall "
         "npcbound npccollision npccollider turnaround"},
    Term{Place::whole,
         {Topic::collision, Meaning::solid},
         "collision collider solid collisionmap mapcollision collisionbox collisionboxe "
         "collisionshape collisionblock collisionmask"},
    Term{Place::anywhere,
         {Topic::backdrop},
         "bg bgd bkg fgd back backg background backdrop deco decor decoration decorative detail "
         "shadow "
         "parallax scenery"},
    Term{Place::anywhere, word_for(Meaning::ladder), "ladder climbable"},
    Term{Place::anywhere, word_for(Meaning::one_way),
         "oneway onewayplatform jumpthrough jumpthru semisolid passthrough"},
    Term{Place::anywhere, synonym_of(Meaning::one_way),
         "dropthrough fallthrough unisolid topsolid solidtop"},
    Term{Place::anywhere, word_for(Meaning::slope_up), "slopeup"},
    Term{Place::anywhere, word_for(Meaning::slope_down), "slopedown"},
    Term{Place::anywhere, {Topic::collision, Meaning::solid}, "collision collider"},
    Term{
        Place::anywhere, word_for(Meaning::solid),
        "solid collide collidable wall ground terrain floor geom geometry bound boundary boundarie "
        "barrier slope"},
    Term{Place::whole, word_for(Meaning::solid), "blocked blocking blocker impassable unwalkable"},
    Term{Place::anywhere, {Topic::platform, Meaning::one_way}, "platform"},
    Term{Place::last, perhaps(Meaning::solid), "obstacle"},
    Term{Place::anywhere, {Topic::water}, "water"},
    Term{Place::whole, {Topic::backdrop}, "sky air empty none hole gap"},
    Term{Place::anywhere,
         {Topic::material},
         "dirt stone rock grass brick block metal wood sand snow earth soil ice concrete steel "
         "ceiling roof land fg foreground pipe"},
    Term{Place::anywhere,
         {Topic::picture},
         "sky cloud tree bush bushe plant flower foliage mountain prop light lighting "
         "shading overlay"},
    Term{Place::last, {Topic::own}, "patrol"},
    Term{Place::last, perhaps(Meaning::hazard), "mine"},
    // Some put the noun first, as in "fire_pulsing".
    Term{Place::first, perhaps(Meaning::hazard), "blade fire flame laser poison"},
    Term{Place::first, perhaps(Meaning::pickup), "coin gem collectible collectable pickup powerup"},

    // The commonest words in Spanish, Portuguese, French and German, and the usual misspellings.
    Term{Place::whole, synonym_of(Meaning::spawn, 1), "jugador jogador joueur spieler"},
    Term{Place::whole, synonym_of(Meaning::goal, 2), "salida saida sortie ausgang ziel"},
    Term{Place::whole, synonym_of(Meaning::pickup), "moneda moeda"},
    Term{Place::whole, synonym_of(Meaning::hazard), "pincho espinho muerte morte stacheln"},
    Term{Place::whole, synonym_of(Meaning::ladder), "escalera escada echelle leiter"},
    Term{Place::whole, {Topic::enemy}, "enemigo inimigo ennemi gegner"},
    Term{Place::whole, {Topic::backdrop}, "fondo fundo fond hintergrund decoracion decoracao"},
    Term{Place::whole,
         {Topic::collision, Meaning::solid},
         "colision colisione colisión colisao colisão colisoe colisõe kollision kollisionen "
         "collission colission colider"},
    Term{Place::whole, synonym_of(Meaning::solid), "suelo chao chão boden pared parede muro mur"},
    Term{Place::whole, {Topic::platform, Meaning::one_way}, "plataforma plateforme plattform"},
};

bool fits(const Term& term, const Words& words, bool whole) {
    if (whole || term.place == Place::whole) return words.is(term.phrases);
    if (term.place == Place::first) return words.starts_with(term.phrases);
    return term.place == Place::last ? words.ends_with(term.phrases) : words.has(term.phrases);
}

/// A name is tried as it is, and then without each filler at its end.
Hint look_up(Words words, bool whole) {
    std::vector<Words> forms{words};
    while (!whole && forms.size() < 4 && words.drop_filler()) forms.push_back(words);
    for (const Term& term : vocabulary) {
        const auto form = std::find_if(forms.begin(), forms.end(),
                                       [&](const Words& each) { return fits(term, each, whole); });
        if (form == forms.end()) continue;
        Hint hint = term.hint;
        hint.synonym = hint.synonym || form != forms.begin() || form->ends_with("trigger");
        if (form != forms.begin() && hint.meaning == Meaning::goal)
            hint.rank = std::min(hint.rank, 2);
        hint.in_passing =
            term.place == Place::anywhere && std::ranges::none_of(forms, [&](const Words& each) {
                return each.ends_with(term.phrases) || each.ends_with(terrain_nouns);
            });
        return hint;
    }
    return {};
}

/// For a name that is one letter away from a long word of the vocabulary.
Hint look_up_misspelt(const Words& words) {
    for (const Term& term : vocabulary) {
        if (term.hint.meaning == Meaning::scenery || !words.is_nearly(term.phrases)) continue;
        Hint hint = term.hint;
        hint.synonym = hint.unsure = true;
        return hint;
    }
    return {};
}

}  // namespace

Words::Words(std::string_view name) {
    name = name.substr(0, max_name_letters);
    std::string word;
    const auto end_word = [&] {
        if (word.size() > 2 && word.back() == 's' && word[word.size() - 2] != 's') word.pop_back();
        if (const auto at = word.find("lvl"); at != std::string::npos) word.replace(at, 3, "level");
        if (!word.empty()) words_.push_back(word);
        word.clear();
    };
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (is_upper(name[i])) {
            const bool after_lower = i > 0 && is_lower(name[i - 1]);
            const bool before_lower = i + 1 < name.size() && is_lower(name[i + 1]);
            if (after_lower || before_lower) end_word();
            word += static_cast<char>(name[i] - 'A' + 'a');
        } else if (is_lower(name[i])) {
            word += name[i];
        } else {
            end_word();
        }
    }
    end_word();
}

bool Words::matches(std::size_t first, bool to_end, std::string_view phrase) const {
    std::size_t next = first;
    while (next < words_.size() && phrase.starts_with(words_[next]))
        phrase.remove_prefix(words_[next++].size());
    return phrase.empty() && (!to_end || next == words_.size());
}

std::string_view Words::find(std::string_view phrases) const {
    while (!phrases.empty()) {
        const std::string_view phrase = take_until(phrases, " ");
        for (std::size_t first = 0; first < words_.size(); ++first) {
            if (matches(first, false, phrase)) return phrase;
        }
    }
    return {};
}

bool Words::has(std::string_view phrases) const {
    return !find(phrases).empty();
}

bool Words::starts_with(std::string_view phrases) const {
    while (!phrases.empty()) {
        if (matches(0, false, take_until(phrases, " "))) return true;
    }
    return false;
}

bool Words::ends_with(std::string_view phrases) const {
    while (!phrases.empty()) {
        const std::string_view phrase = take_until(phrases, " ");
        for (std::size_t first = 0; first < words_.size(); ++first) {
            if (matches(first, true, phrase)) return true;
        }
    }
    return false;
}

bool Words::is(std::string_view phrases) const {
    while (!phrases.empty()) {
        if (matches(0, true, take_until(phrases, " "))) return true;
    }
    return false;
}

bool Words::is_nearly(std::string_view phrases) const {
    constexpr std::size_t min_letters = 9;  // Shorter words have too many real neighbours.
    std::string letters;
    for (const std::string& word : words_) letters += word;
    while (!phrases.empty()) {
        const std::string_view phrase = take_until(phrases, " ");
        if (phrase.size() >= min_letters && letters.size() <= phrase.size() + 1 &&
            detail::edit_distance(letters, phrase) == 1)
            return true;
    }
    return false;
}

bool Words::drop_filler() {
    if (words_.size() < 2 || (words_.back().size() > 1 && !ends_with(filler_words))) return false;
    words_.pop_back();
    return true;
}

bool Words::drop_first() {
    if (words_.size() < 2) return false;
    words_.erase(words_.begin());
    return true;
}

std::optional<Meaning> meaning_named(std::string_view name) {
    const Words words{name};
    if (words.is("switche")) return Meaning::flag_switch;
    for (int i = 0; i <= static_cast<int>(last_meaning); ++i) {
        std::string phrase{meaning_name(static_cast<Meaning>(i))};
        std::erase(phrase, '_');
        if (words.is(phrase)) return static_cast<Meaning>(i);
    }
    return std::nullopt;
}

Hint Vocabulary::of(std::string_view name) const {
    const auto [known, added] = names_.try_emplace(std::string{name.substr(0, max_name_letters)});
    if (!added || name.empty()) return known->second;
    const std::optional<Meaning> thing = meaning_named(name);
    if (thing == Meaning::water) return known->second = {Topic::water, Meaning::water};
    if (thing && is_thing(*thing)) return known->second = word_for(*thing);
    const Words words{name};
    Hint hint = look_up(words, false);
    if (hint.topic == Topic::unknown) hint = look_up_misspelt(words);
    // "OpenExit" is what a trigger does to the exit, or else a state of it.
    if (hint.meaning == Meaning::goal &&
        words.starts_with("open close unlock show reveal hide enable disable activate toggle"))
        hint = {Topic::meaning, Meaning::goal, true, 1, true};
    // Only Hangtime's own words are sure enough to stand out from a backdrop.
    if (hint.synonym && words.has("bg background backdrop deco decor decoration parallax"))
        hint = {Topic::backdrop};
    // A backdrop's collision is still collision.
    if (hint.topic == Topic::backdrop && words.ends_with("collision collider") &&
        !fits(vocabulary[0], words, false))
        hint = {Topic::collision, Meaning::solid};
    return known->second = hint;
}

Hint Vocabulary::of_property(std::string_view name) const {
    name = name.substr(0, max_name_letters);
    const auto [known, added] = properties_.try_emplace(std::string{name});
    if (!added) return known->second;
    name.remove_prefix(name.rfind(':') + 1);  // an engine's prefix, if any
    if (lower_case(name.substr(0, 2)) == "is") name.remove_prefix(2);
    return known->second = look_up(Words{name}, true);
}

Hint Vocabulary::of_picture(std::string_view name) const {
    const Hint hint = of(name);
    const bool plain = (hint.meaning >= Meaning::ladder && hint.meaning <= Meaning::spring &&
                        hint.meaning != Meaning::spawn && !hint.unsure) ||
                       hint.meaning == Meaning::door;
    Words words{name};
    if (!plain || words.has("and with item")) return {};
    while (words.drop_filler()) {
    }
    do {
        if (look_up(words, true).meaning == hint.meaning) return hint;
    } while (words.drop_first());
    return {};
}

int spawn_rank(std::string_view name) {
    const Hint hint = look_up(Words{name}, false);
    return hint.meaning == Meaning::spawn ? hint.rank : 0;
}

}  // namespace hangtime::map
