#pragma once

// What two players must agree on, and saying what they do not.

#include <optional>
#include <span>
#include <string>

#include "net/messages.hpp"

namespace hangtime::net {

ParamValues values_of(Tuning tuning);

/// It loads every room.
Result<Hello> hello_for(const AnyGame& game, const AnyState& start,
                        std::span<const Term> own_terms);

/// The first thing that differs, in the same words on both sides and safe to print. The tuning
/// gives the keys their names.
std::optional<std::string> find_mismatch(const Hello& host, const Hello& joiner, Tuning tuning);

}  // namespace hangtime::net
