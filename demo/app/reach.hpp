#pragma once

#include <string>

#include "app/surveyor.hpp"

namespace demo {

/// Keeps a survey in step with the stage that is in play.
class Reach {
public:
    /// Off screen `update` waits for each survey, so that a run is the same every time.
    explicit Reach(bool off_screen);

    /// Call it every frame. Returns true if the stage is a new one, which outdates the survey.
    bool follow(const hangtime::Stage& stage);
    /// Call it next. It searches only while a survey is wanted. Returns true if one has just come.
    bool update(bool wanted);
    /// For another level, where the old survey would mean nothing.
    void forget() { survey_.reset(); }

    /// The newest, which may be outdated. Null if there is none.
    const Survey* survey() const { return survey_ ? &*survey_ : nullptr; }
    bool current() const { return progress_ == Progress::done; }
    /// One line, for the player.
    std::string status() const;

private:
    enum class Progress { outdated, searching, done };

    bool off_screen_;
    Surveyor surveyor_;
    std::optional<hangtime::Stage> stage_;
    std::optional<Survey> survey_;
    Progress progress_ = Progress::outdated;
};

}  // namespace demo
