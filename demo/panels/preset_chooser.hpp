#pragma once

#include <string>
#include <vector>

#include <hangtime/config/tuning_session.hpp>

#include "rooms/course.hpp"

namespace demo {

/// A list of the presets. Choosing one is an edit of the tuning like any other, and can be undone.
class PresetChooser {
public:
    explicit PresetChooser(hangtime::TuningSession& session);

    /// A preset that is chosen leaves on the moves that the course needs.
    void draw(const Course& course);

private:
    struct Preset {
        std::string name;
        hangtime::ParamValues values;
    };

    hangtime::ParamValues values_for(const Preset& preset, const Course& course) const;

    hangtime::TuningSession& session_;
    std::vector<Preset> presets_;
};

}  // namespace demo
