#pragma once

#include <string>
#include <vector>

#include <hangtime/config/tuning_session.hpp>

namespace demo {

/// A list of the presets. Choosing one is an edit of the tuning like any other, and can be undone.
class PresetChooser {
public:
    explicit PresetChooser(hangtime::TuningSession& session);

    void draw();

private:
    struct Preset {
        std::string name;
        hangtime::ParamValues values;
    };

    hangtime::TuningSession& session_;
    std::vector<Preset> presets_;
};

}  // namespace demo
