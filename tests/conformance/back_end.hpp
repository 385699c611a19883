#pragma once

#include <memory>

#include <hangtime/stage/stage.hpp>

namespace hangtime::test {

/// A world that a stage is played in.
class BackEnd {
public:
    virtual ~BackEnd() = default;
    virtual Events step(StageState& state, const Input& input) = 0;
    virtual const World& world() const = 0;
};

/// One way of running the whole suite.
struct Variant {
    const char* name;
    /// The stage outlives the back end.
    std::unique_ptr<BackEnd> (*make)(const Stage& stage);
    double reach;  ///< Tiles from the origin within which it is exact enough.
    bool mirrored = false;
};

}  // namespace hangtime::test
