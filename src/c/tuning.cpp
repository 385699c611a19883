// Tunings: keys, files, and telling the games that follow them.
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

/// Edits a copy, so that a failure changes nothing.
template <class Edit>
void change(TuningObject& tuning, const Edit& edit) {
    Callback::refuse_inside();
    Tuning copy = tuning.values;
    edit(params_of(copy));
    tuning.adopt(copy);
}

template <class Load>
void load_with(TuningObject& tuning, const Load& load) {
    Warnings warnings;
    change(tuning, [&](const ParamTable& table) { warnings = unwrap(load(table)); });
    tuning.latest_warnings = std::move(warnings);
}

/// Takes what has changed in the file, and keeps what the game has set in other keys.
void reload(TuningObject& tuning, TuningObject::Watch& watch) {
    ParamValues loaded;
    load_with(tuning, [&](const ParamTable& table) {
        ParamValues merged = table.values();
        table.restore(watch.defaults);
        Result<Warnings> result = load_params(table, watch.watcher.path());
        loaded = table.values();
        for (std::size_t i = 0; i < merged.size(); ++i) {
            if (loaded[i] != watch.loaded[i]) merged[i] = loaded[i];
        }
        table.restore(merged);
        return result;
    });
    watch.loaded = std::move(loaded);
}

}  // namespace

TuningObject::TuningObject(const Tuning& tuning, int tick_rate)
    : rules{unwrap(Rules::from(tuning, tick_rate))}, values{tuning} {
    index();
}

void TuningObject::index() {
    table = params_of(values);
    move_names = {{"wall_slide", Move::wall_slide},
                  {"wall_jump", Move::wall_jump},
                  {"knockback", Move::knockback}};
    for (const std::string& name : ability_names(values.moves))
        move_names.emplace(name, ability_moves(name, values.moves));
}

void TuningObject::adopt(const Tuning& tuning) {
    Rules new_rules = unwrap(Rules::from(tuning, rules.tick_rate()));
    std::vector<std::pair<std::shared_ptr<GameObject>, AnyGame>> retuned;
    for (const std::weak_ptr<GameObject>& follower : games) {
        if (const std::shared_ptr<GameObject> game = follower.lock())
            retuned.emplace_back(game, unwrap(game->any().retuned(tuning, rules.tick_rate())));
    }
    values = tuning;
    rules = std::move(new_rules);
    for (auto& [game, tuned] : retuned) *game->tuned = std::move(tuned);
}

Moves TuningObject::moves_named(const char* name) const {
    const auto found = move_names.find(text_of(name, "move"));
    if (found != move_names.end()) return found->second;
    std::string message = "there is no move '" + printable(name, 60) + "'; there are";
    for (const auto& known : move_names) message += ' ' + known.first;
    fail(HT_BAD_DATA, message);
}

extern "C" {

HT_API ht_tuning* ht_tuning_create(const char* preset, std::int32_t tick_rate) {
    return guarded(__func__, [&] {
        Tuning tuning;
        if (preset != nullptr) unwrap(apply_preset(tuning, preset));
        return publish(std::make_shared<TuningObject>(tuning, tick_rate_of(tick_rate)));
    });
}

HT_API std::int32_t ht_tuning_set(ht_tuning* tuning, const char* key, double value) {
    return guarded(__func__, [&] {
        change(get<TuningObject>(tuning), [&](const ParamTable& table) {
            unwrap(table.set(text_of(key, "key"), within(value, any_number, "value")));
        });
    });
}

HT_API std::int32_t ht_tuning_get(ht_tuning* tuning, const char* key, double* value) {
    return guarded(__func__, [&] {
        const ParamTable& table = get<TuningObject>(tuning).table;
        const Param* param = table.find(text_of(key, "key"));
        if (param == nullptr) {
            fail(HT_BAD_DATA, "there is no key '" + printable(key, 60) + "'; the nearest is '" +
                                  table.nearest_key(key) + "'");
        }
        present(value, "value") = param->get();
    });
}

HT_API std::int32_t ht_tuning_load(ht_tuning* tuning, const char* path) {
    return guarded(__func__, [&] {
        load_with(get<TuningObject>(tuning), [&](const ParamTable& table) {
            return load_params(table, to_path(text_of(path, "path")));
        });
    });
}

HT_API std::int32_t ht_tuning_parse(ht_tuning* tuning, const char* text, std::int32_t length) {
    return guarded(__func__, [&] {
        load_with(get<TuningObject>(tuning), [&](const ParamTable& table) {
            return parse_params(table, bytes_of(text, length));
        });
    });
}

HT_API std::int32_t ht_tuning_save(ht_tuning* tuning, const char* path) {
    return guarded(__func__, [&] {
        const ParamTable& table = get<TuningObject>(tuning).table;
        unwrap(save_params(table, to_path(text_of(path, "path"))));
    });
}

HT_API std::int32_t ht_tuning_watch(ht_tuning* tuning, const char* path) {
    return guarded(__func__, [&] {
        auto& object = get<TuningObject>(tuning);
        Callback::refuse_inside();
        const ParamValues values = object.table.values();
        auto& watch = object.watch.emplace(
            TuningObject::Watch{FileWatcher{to_path(text_of(path, "path"))}, values, values});
        std::error_code ignored;
        if (std::filesystem::exists(watch.watcher.path(), ignored)) reload(object, watch);
    });
}

HT_API std::int32_t ht_tuning_poll(ht_tuning* tuning, double seconds) {
    return guarded(__func__, [&] {
        auto& object = get<TuningObject>(tuning);
        Callback::refuse_inside();
        within(seconds, any_number, "seconds");
        if (!object.watch || !object.watch->watcher.poll(seconds)) return false;
        reload(object, *object.watch);
        return true;
    });
}

HT_API std::int32_t ht_tuning_param_count(ht_tuning* tuning) {
    return guarded(__func__, [&] { return get<TuningObject>(tuning).table.params().size(); });
}

HT_API std::int32_t ht_tuning_param(ht_tuning* tuning, std::int32_t index, ht_param* param) {
    return guarded(__func__, [&] {
        auto& object = get<TuningObject>(tuning);
        const std::span<const Param> params = object.table.params();
        const Param& found = params[index_in(index, params.size(), "parameter")];
        give(param,
             {0, object.texts.keep(found.key), object.texts.keep(found.info.help),
              object.texts.keep(unit_name(found.info.unit)), found.get(), found.info.legal.min,
              found.info.legal.max},
             "param");
    });
}

HT_API std::int32_t ht_tuning_set_accessibility(ht_tuning* tuning, double shake, double flash,
                                                double hit_stop, double rumble) {
    return guarded(__func__, [&] {
        auto& object = get<TuningObject>(tuning);
        object.accessibility = {
            within(shake, any_fraction, "shake"), within(flash, any_fraction, "flash"),
            within(hit_stop, any_fraction, "hit_stop"), within(rumble, any_fraction, "rumble")};
    });
}

}  // extern "C"

}  // namespace hangtime::c
