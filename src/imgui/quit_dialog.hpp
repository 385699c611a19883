#pragma once

#include <string>

#include <hangtime/config/tuning_session.hpp>

#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// Stands between a request to quit and the loss of unsaved edits.
class QuitDialog {
public:
    enum class State { idle, asking, agreed };

    void request(const TuningSession& session);
    void draw(TuningSession& session, Landmarks& landmarks);
    State state() const { return state_; }

private:
    void keep_and_quit(TuningSession& session, bool in_its_file);

    State state_ = State::idle;
    std::string failure_;
};

}  // namespace hangtime::detail
