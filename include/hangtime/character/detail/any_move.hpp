#pragma once

// How the library holds a move of any type. Games use MoveList, and need nothing from here.

#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/base/fields.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/character/tick.hpp>
#include <hangtime/character/trial.hpp>

namespace hangtime::detail {

enum class Phase { sense, choose, steer, react };

struct AnyMove {
    using Hook = void (*)(const AnyMove&, Tick&);

    std::string name;
    Move id{};
    std::size_t state_offset = 0;

    virtual ~AnyMove() = default;
    virtual const void* type() const = 0;
    virtual std::unique_ptr<AnyMove> clone() const = 0;
    /// `other` must be of the same type.
    virtual void assign(const AnyMove& other) = 0;
    virtual std::size_t state_size() const = 0;
    virtual bool enabled() const = 0;
    virtual void add_params(ParamTable& table) = 0;
    virtual void prepare(int tick_rate) = 0;
    virtual std::vector<Trial> trials(int tick_rate) const = 0;
    /// Null if the move does nothing in that phase.
    virtual Hook hook(Phase phase) const = 0;
};

inline void describe(ParamTable& table, AnyMove& move) {
    move.add_params(table);
}

template <class M>
struct MoveModel final : AnyMove {
    /// Its address stands for the type.
    static inline char tag = 0;

    M move;

    explicit MoveModel(M value) : move{std::move(value)} {}

    const void* type() const override { return &tag; }
    std::unique_ptr<AnyMove> clone() const override { return std::make_unique<MoveModel>(*this); }
    void assign(const AnyMove& other) override { *this = static_cast<const MoveModel&>(other); }

    std::size_t state_size() const override {
        std::size_t size = 0;
        if constexpr (has_state) {
            typename M::State state{};
            for_each_field(state, [&](const auto& field) { size += sizeof field; });
        }
        return size;
    }
    bool enabled() const override {
        if constexpr (requires { move.enabled; }) return move.enabled;
        return true;
    }
    void add_params([[maybe_unused]] ParamTable& table) override {
        if constexpr (requires { &M::describe; }) move.describe(table);
    }
    void prepare([[maybe_unused]] int tick_rate) override {
        if constexpr (requires { &M::prepare; }) move.prepare(tick_rate);
    }
    std::vector<Trial> trials([[maybe_unused]] int tick_rate) const override {
        if constexpr (requires { &M::trials; }) return move.trials(tick_rate);
        return {};
    }
    Hook hook(Phase phase) const override {
        Hook found = nullptr;
        if constexpr (requires { &M::sense; })
            found = phase == Phase::sense ? call<&M::sense> : found;
        if constexpr (requires { &M::choose; })
            found = phase == Phase::choose ? call<&M::choose> : found;
        if constexpr (requires { &M::steer; })
            found = phase == Phase::steer ? call<&M::steer> : found;
        if constexpr (requires { &M::react; })
            found = phase == Phase::react ? call<&M::react> : found;
        return found;
    }

    // State is packed field by field, so that no padding gets into a hash.
    static auto load(const Character& hero, std::size_t offset) requires requires {
        typename M::State;
    }
    {
        typename M::State state{};
        for_each_field(state, [&](auto& field) {
            std::memcpy(static_cast<void*>(&field), &hero.custom_state[offset], sizeof field);
            offset += sizeof field;
        });
        return state;
    }

private:
    static constexpr bool has_state = requires { typename M::State; };

    template <auto Member>
    static void call(const AnyMove& any, Tick& tick) {
        const M& move = static_cast<const MoveModel&>(any).move;
        if constexpr (std::is_invocable_v<decltype(Member), Tick&>) {
            Member(tick);
        } else if constexpr (std::is_invocable_v<decltype(Member), const M&, Tick&>) {
            (move.*Member)(tick);
        } else {
            std::size_t offset = any.state_offset;
            auto state = load(tick.hero, offset);
            if constexpr (std::is_member_pointer_v<decltype(Member)>)
                (move.*Member)(tick, state);
            else
                Member(tick, state);
            for_each_field(state, [&](const auto& field) {
                std::memcpy(&tick.hero.custom_state[offset], &field, sizeof field);
                offset += sizeof field;
            });
        }
    }
};

}  // namespace hangtime::detail
