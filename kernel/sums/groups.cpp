#include "kernel/sums/groups.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/components.hpp"

namespace synth::sums {

Groups::Groups(Alternation& game) : game_(game), exprs_(game.exprs), over_(ending_with_moves_left(game)) {
  require_form(same_moves(exprs_, game.turns[0], game.turns[1]), "the players' moves differ");
  require_form(game.start_faulty == kZero, "the start meets a fault");
  gather(list_families());
}

/// Takes as many of the first picks as have fixed ends, while the families stay few.
std::vector<Groups::Family> Groups::list_families() {
  constexpr Count kMostFamilies = 4096;
  const Moves& moves = game_.turns[0];
  std::ptrdiff_t fixed = 0;
  for (Count room = kMostFamilies; const Pick& pick : moves.picks) {
    if (pick.low == kNoExpr || !exprs_.is_constant(pick.low) || !exprs_.is_constant(pick.high)) break;
    const auto size = Range{exprs_.value(pick.low), exprs_.value(pick.high)}.size(room);
    if (!size) break;
    room /= std::max<Count>(*size, 1);
    ++fixed;
  }
  std::vector<Family> families;
  for_each_choice(exprs_, std::span(moves.picks).first(fixed), [&](const Bindings& picked) {
    Moves own = moves_at(exprs_, moves, picked);
    own.picks.erase(own.picks.begin(), own.picks.begin() + fixed);
    if (own.legal != kZero || own.faulty != kZero) families.push_back({picked, std::move(own)});
  });
  return families;
}

/// The groups are the components of a graph, in which each family is joined to the state's variables that it uses.
/// An ending bears on every move.
void Groups::gather(std::vector<Family> families) {
  const int variables = exprs_.variables();
  std::vector<std::vector<int>> joined(variables + families.size());
  std::vector<int> roots;
  std::set<int> picks;
  for (const Pick& pick : game_.turns[0].picks) picks.insert(pick.variable);
  const auto join = [&](int one, int another) {
    joined[one].push_back(another);
    joined[another].push_back(one);
  };
  for (const Family& family : families) {
    const int vertex = roots.emplace_back(variables + static_cast<int>(roots.size()));
    std::vector<Expr> used = {family.moves.legal, family.moves.faulty, over_};
    for (const Pick& pick : family.moves.picks) used.insert(used.end(), {pick.low, pick.high, pick.among});
    for (const auto& [variable, value] : family.moves.updates) used.insert(used.end(), {exprs_.read(variable), value});
    for (const int variable : exprs_.variables_in(std::move(used))) {
      if (!picks.contains(variable)) join(vertex, variable);
    }
  }
  for (std::vector<int>& members : components(joined, roots)) {
    Group& group = groups_.emplace_back();
    std::ranges::sort(members);
    for (const int member : members) {
      if (member < variables) group.variables.push_back(member);
      if (member >= variables) group.families.push_back(std::move(families[member - variables]));
    }
  }
}

Word Groups::number_of(Expr constant) {
  require_form(exprs_.is_constant(constant), "the start is not one position");
  const auto [entry, fresh] = numbers_.try_emplace(exprs_.value(constant), values_.size());
  if (fresh) values_.push_back(entry->first);
  return entry->second;
}

void Groups::start(Sums& out) {
  for (Word number = 0; const Group& group : groups_) {
    std::vector<Word> part = {number++};
    // A variable that has no value at the start is written before it is read.
    for (const int variable : group.variables)
      part.push_back(number_of(game_.start.contains(variable) ? game_.start.at(variable) : kZero));
    out.add(part);
  }
  out.close();
}

void Groups::for_each_move(Part part, const Visit& visit) {
  const int nodes = exprs_.size();
  const Group& group = groups_[part[0]];
  Bindings state;
  for (std::size_t i = 1; const int variable : group.variables) state[variable] = exprs_.constant(values_[part[i++]]);
  Substitution here = substitution_of(exprs_, state);
  const bool over = here(over_) != kZero;
  for (const Family& family : group.families) {
    if (here(family.moves.legal) == kZero && here(family.moves.faulty) == kZero) continue;
    const Moves moves = moves_at(exprs_, family.moves, state);
    for_each_choice(exprs_, moves.picks, [&](Bindings picked) {
      Substitution now = substitution_of(exprs_, picked);
      require_form(now(moves.faulty) == kZero, "a move can meet a fault");
      if (now(moves.legal) == kZero) return;
      require_form(!over, "play can end while there are moves left");
      std::vector<Word> after(part.begin(), part.end());
      for (const auto& [variable, value] : moves.updates)
        after[1 + (std::ranges::lower_bound(group.variables, variable) - group.variables.begin())] =
            number_of(now(value));
      picked.insert(family.picked.begin(), family.picked.end());
      visit(picked, after);
    });
  }
  exprs_.shrink_to(nodes);
}

void Groups::options(Part part, Sums& out) {
  for_each_move(part, [&](const Bindings& /*picked*/, Part after) {
    out.add(after);
    out.close();
  });
}

std::vector<std::string> Groups::names(Part part) {
  std::vector<std::string> all;
  for_each_move(part, [&](const Bindings& picked, Part /*after*/) {
    all.push_back(move_name(exprs_, game_.turns[0].picks, picked));
  });
  return all;
}

std::string Groups::describe(Part part) {
  constexpr std::size_t kMostNamed = 4;
  std::string text;
  for (std::size_t i = 1; const int number : groups_[part[0]].variables) {
    if (i > kMostNamed) return text + " and so on";
    const Variable& variable = exprs_.variable(number);
    text += (i == 1 ? "" : ", ") + variable.name + " = " + spell_value(variable.labels, values_[part[i]]);
    ++i;
  }
  return text;
}

}  // namespace synth::sums
