// The page on which a person plays against a strategy. It is one file, with no outside resource.
#pragma once

#include "present/explain.hpp"

namespace synth {

/// A saved page holds its own positions, and a served one asks the program for each.
enum class PageKind : std::uint8_t { kSaved, kServed };

/// The certificate must be checked. The user plays against the view's side, if it has one.
std::string strategy_page(const Certificate& certificate, const View& view, PageKind kind);

}  // namespace synth
