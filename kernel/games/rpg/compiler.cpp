// Each location is a place where the environment picks the inputs, and each `sys` one where the system picks an update.
#include "kernel/arithmetic/smt_terms.hpp"
#include "kernel/games/rpg/reader.hpp"

namespace synth::rpg {
namespace {

class RpgCompiler {
 public:
  RpgCompiler(const Program& program, int hero) : program_(program), hero_(hero), exprs_(rules_.exprs) {
    for (const Declared& declared : joined(program.outputs, program.inputs))
      names_[declared.name] = {exprs_.read(exprs_.add_variable(variable_for(declared))), declared.sort == Sort::kBool};
  }

  Rules compile() {
    rules_.source = program_.source;
    const Objective objective = program_.objective;
    rules_.endless = side_of(objective == Objective::kSafety || objective == Objective::kCoBuechi ? 0 : 1);
    rules_.places.resize(kFirstLocation + program_.locations.size());
    rules_.places[0] = {.exits = {{.place = PlaceId{1}}}, .name = place_named("start")};
    Place start = picking("outputs", program_.outputs);
    start.exits = {arrival(program_.start, kOne)};
    for (const Pick& pick : start.picks)
      start.exits[0].updates.emplace_back(start.exits[0].updates.size(), exprs_.read(pick.variable));
    rules_.places[1] = std::move(start);
    for (int index = kFirstLocation; const Location& location : program_.locations) {
      Place place = picking("loc " + location.name, program_.inputs);
      std::tie(location_, choices_) = std::pair(location.name, 0);
      place.line = location.transition.line;
      if (const Count colour = colour_of(location); colour > 0) place.colour = exprs_.constant(Rational::of(colour));
      std::vector<std::pair<int, Expr>> inputs;
      Substitution picked(exprs_);
      for (const Pick& pick : place.picks) {
        inputs.emplace_back(program_.outputs.size() + inputs.size(), exprs_.read(pick.variable));
        picked.bind(inputs.back().first, inputs.back().second);
      }
      add_exits(location.transition, kOne, inputs, place.exits);
      for (Exit& exit : place.exits) exit.when = picked(exit.when);
      rules_.places[index++] = std::move(place);
    }
    simplify(rules_);
    return std::move(rules_);
  }

 private:
  static constexpr int kFirstLocation = 2;

  static Variable variable_for(const Declared& declared) {
    return Variable::over(declared.name,
                          declared.sort == Sort::kBool ? Range{0, 1} : Range{{}, {}, declared.sort == Sort::kInt},
                          declared.sort == Sort::kBool ? truth_labels() : nullptr);
  }
  [[nodiscard]] Side side_of(int player) const { return winner_if(player == hero_); }

  /// An odd colour tells against the side that `Rules::endless` names.
  [[nodiscard]] Count colour_of(const Location& location) const {
    switch (program_.objective) {
      case Objective::kBuechi: return location.rank > 0 ? 1 : 0;
      case Objective::kCoBuechi: return location.rank > 0 ? 0 : 1;
      case Objective::kParity: return location.rank;
      default: return 0;
    }
  }

  Place picking(const std::string& at, const std::vector<Declared>& variables) {
    Place place{.mover = variables.empty() ? Side::kHero : side_of(1),
                .name = place_named(at, variables.empty() ? "" : "environment")};
    for (const Declared& declared : variables) {
      const int variable = exprs_.add_variable(variable_for(declared));
      place.picks.push_back(declared.sort == Sort::kBool ? Pick{variable, kZero, kOne, truth_labels()}
                                                         : Pick{variable});
    }
    return place;
  }

  [[nodiscard]] Exit arrival(int location, Expr when) const {
    const auto winner = program_.winner_at(location);
    return {when, winner ? win_of(side_of(*winner)) : End::kNone, PlaceId{kFirstLocation + location}};
  }

  Expr term(const Sexpr& text, Sort sort) {
    const SortedTerm read = read_exact_term(exprs_, text, names_, program_.source);
    if (read.is_truth != (sort == Sort::kBool) || (sort == Sort::kInt && !exprs_.range(read.expr).whole))
      Lines("", program_.source).fail_at(text.line, "this term is of the wrong sort");
    return read.expr;
  }

  /// Exits are in order, so the second branch needs no test of its own.
  void add_exits(const Transition& transition, Expr when, const std::vector<std::pair<int, Expr>>& inputs,
                 std::vector<Exit>& exits) {
    if (!transition.branches.empty()) {
      add_exits(transition.branches[0], exprs_.all({when, term(transition.test, Sort::kBool)}), inputs, exits);
      add_exits(transition.branches[1], when, inputs, exits);
      return;
    }
    if (transition.updates.empty()) {
      exits.push_back(arrival(transition.location, when));
      return;
    }
    const Expr count = exprs_.constant(Rational::of(std::ssize(transition.updates)));
    Place place{.mover = side_of(0),
                .picks = {{exprs_.add_variable(Variable::over("update", {1, exprs_.value(count)})), kOne, count}},
                .line = transition.line,
                .name = place_named("sys " + std::to_string(++choices_) + " of " + location_, "system")};
    for (int number = 1; const Update& update : transition.updates) {
      Exit& exit = place.exits.emplace_back(
          arrival(update.location, exprs_.at_most(exprs_.read(place.picks[0].variable), exprs_.constant(number++))));
      for (const auto& [output, value] : update.values)
        exit.updates.emplace_back(output, term(value, program_.outputs[output].sort));
    }
    exits.push_back({when, End::kNone, rules_.next_place(), inputs});
    rules_.places.push_back(std::move(place));
  }

  const Program& program_;
  int hero_;
  Rules rules_;
  Exprs& exprs_;
  TermNames names_;
  /// The location that is being compiled, and how many times `sys` has stood in it.
  std::string location_;
  int choices_ = 0;
};

}  // namespace

Rules compile(const Program& program, int hero) { return RpgCompiler(program, hero).compile(); }

}  // namespace synth::rpg
