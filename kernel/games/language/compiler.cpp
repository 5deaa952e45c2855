#include "kernel/games/language/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/games/language/code.hpp"
#include "kernel/games/language/symbolic.hpp"

namespace synth::language {
namespace {

/// One way through the code.
struct Thread {
  std::vector<Expr> cells;
  /// The tests that tell it from the other threads. Play that has left by an exit needs none, as exits are in order.
  std::vector<Expr> path;
  /// The loop heads that it has passed.
  std::set<int> heads;
  /// The hints that it has passed.
  std::set<int> hints;
};

class Compiler {
 public:
  using Do = Instruction::Do;
  Compiler(const Program& program, int hero)
      : program_(program), hero_(hero), code_(program), exprs_(rules_.exprs), now_(program, exprs_) {}

  Rules compile() {
    // So no finite game runs any of kernel/games/open_arrays.
    invariant(!program_.has_open_arrays || !program_.parameters.empty(), "an array of open size has an open parameter");
    rules_.endless = winner_if(program_.endless_play_serves(hero_));
    now_.cells.assign(code_.owners.size(), kNoExpr);
    for (const int index : program_.parameters) {
      const Name& name = program_.names[index];
      rules_.parameters.push_back(exprs_.add_variable({name.text, {{}, {}, name.type.form == Type::Form::kInt}}));
      now_.cells[name.cell] = exprs_.read(rules_.parameters.back());
    }
    for (const Node& assumed : program_.assumptions) {
      const Expr holds = now_.value(assumed);
      rules_.assumption = exprs_.all({rules_.assumption, exprs_.negation(now_.take_fault()), holds});
    }
    const Key start{-1, Side::kHero, now_.cells};
    for (keys_ = {&start}; rules_.places.size() < keys_.size();) compile_place(*keys_[rules_.places.size()]);
    for (const auto& [place, hints] : hints_on_way_) add_hints(*keys_[place], hints, rules_.places[place]);
    rules_.recursions = std::move(now_.recursions);
    rules_.source = program_.file.name;
    rules_.lines = std::move(now_.lines);
    simplify(rules_);
    return std::move(rules_);
  }

 private:
  /// An instruction, the mover there, and each cell's constant or variable.
  using Key = std::tuple<int, Side, std::vector<Expr>>;

  [[nodiscard]] const Name* owner_of(int cell) const {
    return code_.owners[cell] < 0 ? nullptr : &program_.names[code_.owners[cell]];
  }

  [[nodiscard]] std::string title_of(int cell) const {
    if (code_.titles.contains(cell)) return code_.titles.at(cell);
    return program_.entry_name(*owner_of(cell), cell - owner_of(cell)->cell);
  }

  [[nodiscard]] Labels labels_of(int cell) const {
    const Name* holder = owner_of(code_.originals.contains(cell) ? code_.originals.at(cell) : cell);
    const Kind kind = holder == nullptr ? Kind::kNumber : holder->kind;
    if (is_multiset(kind))
      return labels_from(kind == Kind::kSymbols ? program_.symbols : std::vector<std::string>(), true);
    return kind == Kind::kSymbol ? symbols_ : (kind == Kind::kTruth ? truth_labels() : nullptr);
  }

  /// Parameters and types are left out, as they follow from the question alone.
  [[nodiscard]] std::shared_ptr<const PlaceName> name_of(const Key& key) const {
    const auto& [at, mover, cells] = key;
    if (at < 0) return place_named("start");
    std::map<std::string, std::string> known;
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
      const Name* name = owner_of(cell);
      if (cells[cell] == kNoExpr || (name != nullptr && name->fixed)) continue;
      if (exprs_.is_constant(cells[cell])) {
        known[title_of(cell)] = spell_value(labels_of(cell), exprs_.value(cells[cell]));
      } else if (name == nullptr || !name->assignable) {
        known[title_of(cell)] = exprs_.range(cells[cell]).text();
      }
    }
    const Instruction& here = code_.instructions[at];
    const Where where = here.binder < 0 ? here.statement->at : program_.names[here.binder].at;
    const std::string& player = program_.symbols[mover == Side::kHero ? hero_ : 1 - hero_];
    return place_named(spell(where), here.action == Do::kStatement ? player : "", std::move(known));
  }

  void compile_place(const Key& key) {
    const auto& [at, mover, cells] = key;
    place_ = {.mover = mover, .line = at < 0 ? 1 : code_.instructions[at].statement->at.line, .name = name_of(key)};
    now_.cells = cells;
    if (at >= 0 && code_.instructions[at].action == Do::kStatement) {
      add_colour(*code_.instructions[at].statement);
      now_.add_picks(*code_.instructions[at].statement, place_);
    }
    changed_ = !place_.picks.empty();
    waiting_[at + 1] = {now_.cells, {}, {at}};
    while (!waiting_.empty()) {
      auto entry = waiting_.extract(waiting_.begin());
      now_.cells = std::move(entry.mapped().cells);
      path_ = waiting_.empty() ? std::vector<Expr>() : std::move(entry.mapped().path);
      heads_ = std::move(entry.mapped().heads);
      hints_ = std::move(entry.mapped().hints);
      execute(entry.key());
    }
    place_.exits.back().when = kOne;
    rules_.places.push_back(std::move(place_));
  }

  void add_colour(const Statement& pick) {
    if (!program_.tests_often(pick)) return;
    place_.colour = now_.value(program_.often.value());
    if (const Expr fault = now_.take_fault(); fault != kZero) place_.endings.push_back({fault, End::kFault});
  }

  /// The hints that stood on the way here, as they read in this place's states.
  void add_hints(const Key& key, const std::set<std::pair<int, Side>>& hints, Place& place) {
    for (const auto& [at, last_mover] : hints) {
      const Statement& statement = *code_.instructions[at].statement;
      rules_.hint_lines.insert(statement.at.line);
      now_.cells = std::get<std::vector<Expr>>(key);
      const auto is_out_of_scope = [&](int name) { return now_.cells[program_.names[name].cell] == kNoExpr; };
      Hint hint{statement.hint, statement.hint == Hint::Kind::kKeeps ? last_mover : place.mover, {}, statement.at.line};
      for (const Node& part : statement.parts) {
        if (std::ranges::none_of(program_.reads(part), is_out_of_scope)) hint.terms.push_back(now_.value(part));
      }
      now_.take_fault();
      if (hint.terms.size() < statement.parts.size()) continue;
      if (hint.kind == Hint::Kind::kPlays) as_picks(*code_.instructions[std::get<int>(key)].statement, hint.terms);
      place.hints.push_back(std::move(hint));
    }
  }

  /// A pick from a constant list is a position in it.
  void as_picks(const Statement& pick, std::vector<Expr>& values) {
    for (auto value = values.begin(); const int index : pick.names) {
      for (int offset = 0; offset < program_.names[index].size; ++offset, ++value) {
        const Expr given = *value;
        for (int position = 0; const Rational& listed : program_.names[index].type.values)
          *value = exprs_.choice(exprs_.equal(given, exprs_.constant(listed)), exprs_.constant(position++), *value);
      }
    }
  }

  // The ways in which a thread goes on.

  void go_to(int at) { go_to(at, {std::move(now_.cells), path_, heads_, hints_}); }

  void go_to(int at, Thread thread) {
    const auto [entry, fresh] = waiting_.try_emplace(at, std::move(thread));
    if (fresh) return;
    Thread& old = entry->second;
    // NOLINTNEXTLINE(bugprone-use-after-move): try_emplace leaves its argument where the key is there
    const auto [mine, theirs] = std::ranges::mismatch(thread.path, old.path);
    const Expr here = exprs_.all({mine, thread.path.end()});
    const Expr either = exprs_.any({here, exprs_.all({theirs, old.path.end()})});
    for (std::size_t cell = 0; cell < old.cells.size(); ++cell) {
      if (old.cells[cell] != thread.cells[cell])
        old.cells[cell] = exprs_.choice(here, thread.cells[cell], old.cells[cell]);
    }
    old.path.erase(theirs, old.path.end());
    if (either != kOne) old.path.push_back(either);
    old.heads.merge(thread.heads);
    old.hints.merge(thread.hints);
  }

  void branch(Expr test, int then, int otherwise) {
    if (exprs_.is_constant(test)) {
      go_to(test == kOne ? then : otherwise);
      return;
    }
    now_.spend(std::ssize(now_.cells) / 16, code_.instructions[then].statement->at);
    go_to(otherwise, {now_.cells, joined(path_, {exprs_.negation(test)}), heads_, hints_});
    path_.push_back(test);
    go_to(then);
  }

  void end_if(Expr condition, End end) {
    if (const Expr when = exprs_.all(joined(path_, {condition})); when != kZero || condition == kOne)
      place_.exits.push_back({when, end});
  }

  /// Returns false where the fault is certain, so that the thread is over.
  bool survives_faults() {
    const Expr fault = now_.take_fault();
    end_if(fault, End::kFault);
    return fault != kOne;
  }

  void stop_at(int at, Side mover, Expr condition) {
    constexpr std::size_t kMostPlaces = 100'000;
    if (condition == kZero) return;
    Exit exit{exprs_.all(joined(path_, {condition}))};
    std::vector<Expr> cells = now_.cells;
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
      const Expr value = cells[cell];
      if (value == kNoExpr || (exprs_.is_constant(value) && code_.specialises[cell]) || is_parameter(cell)) continue;
      const Name* name = program_.has_open_arrays ? owner_of(cell) : nullptr;
      if (name != nullptr && now_.is_set_by_parameters(*name, rules_.parameters)) continue;
      const int variable = variable_for(cell);
      cells[cell] = name != nullptr && name->is_open
                        ? now_.stored_as_array(*name, variable, exit, rules_.arrays[variable])
                        : exprs_.read(exit.updates.emplace_back(variable, value).first);
    }
    const Where where = code_.instructions[at].statement->at;
    now_.spend(std::ssize(cells), where);
    const auto [entry, fresh] = numbers_.try_emplace({at, mover, std::move(cells)}, static_cast<PlaceId>(keys_.size()));
    if (fresh) {
      keys_.push_back(&entry->first);
      last_movers_.push_back(code_.instructions[at].action == Do::kStatement ? mover : last_mover());
    }
    if (keys_.size() > kMostPlaces)
      program_.fail(where, fmt::format("writing out the loops gives more than the limit of {} picks", kMostPlaces));
    exit.place = entry->second;
    for (const int hint : hints_) hints_on_way_[exit.place].emplace(hint, last_mover());
    place_.exits.push_back(std::move(exit));
  }

  [[nodiscard]] Side last_mover() const { return last_movers_[rules_.places.size()]; }

  /// Ends play with a score, from the first player's side.
  void end_with(Expr score) {
    if (!program_.has_scores) return end_if(kOne, End::kFoe);
    const Expr threshold = exprs_.constant(program_.threshold.value_or(0));
    const Expr suffices = hero_ == 0 ? now_.at_most(threshold, score) : now_.at_most(score, threshold);
    const Expr for_hero = hero_ == 0 ? score : exprs_.minus(kZero, score);
    place_.exits.push_back({.when = exprs_.all(joined(path_, {program_.threshold ? suffices : kZero})),
                            .end = End::kHero,
                            .score = for_hero});
    place_.exits.push_back({.when = exprs_.all(path_), .end = End::kFoe, .score = for_hero});
  }

  [[nodiscard]] bool is_parameter(int cell) const {
    return std::ranges::count(program_.parameters, code_.owners[cell]) > 0;
  }

  /// A cell that can be assigned has its type's values. Any other has those of what it holds now.
  int variable_for(int cell) {
    const Name* name = owner_of(cell);
    const bool typed = name != nullptr && name->assignable;
    Range range = exprs_.range(now_.cells[cell]);
    if (typed || (name == nullptr && !code_.specialises[cell]))
      range = {{}, {}, typed ? name->type.form != Type::Form::kReal : range.whole};
    if (typed && name->type.form == Type::Form::kRange) {
      const auto [low, high] = now_.ends(name->type);
      now_.take_fault();
      range = exprs_.wholes_between(low, high);
    }
    const auto [entry, fresh] = variables_.try_emplace({cell, range.low, range.high, range.whole}, exprs_.variables());
    if (!fresh) return entry->second;
    if (typed && name->type.members) now_.note_multisets(exprs_.variables(), *name->type.members);
    return exprs_.add_variable(typed && !name->type.values.empty()
                                   ? Variable::among(title_of(cell), name->type.values, labels_of(cell))
                                   : Variable::over(title_of(cell), range, labels_of(cell)));
  }

  // The instructions.

  void execute(int at) {
    const Instruction& instruction = code_.instructions[at];
    const Statement& statement = *instruction.statement;
    std::vector<Expr>& cells = now_.cells;
    now_.spend(1, statement.at);
    switch (instruction.action) {
      case Do::kStatement: return run(statement, at);
      case Do::kTest:
        if (const Expr test = now_.value(statement.parts[0]); survives_faults())
          branch(test, at + 1, instruction.target);
        return;
      case Do::kJump: return go_to(instruction.target);
      case Do::kHead:
        if (instruction.cell >= 0 && cells[instruction.cell + kStop] != kNoExpr) break;
        if (!heads_.insert(at).second) return stop_at(at, Side::kHero, kOne);
        break;
      case Do::kCut:
        if (changed_) return stop_at(at, Side::kHero, kOne);
        break;
      case Do::kEnter:
        if (program_.has_open_arrays && now_.ran_as_one_step(statement)) {
          changed_ = true;
          if (survives_faults()) go_to(instruction.target);
          return;
        }
        if (statement.names.size() > 1) now_.list(statement.names);
        for (std::size_t i = 0; i < instruction.cells.size(); i += 2)
          cells[instruction.cells[i + 1]] = cells[instruction.cells[i]];
        break;
      case Do::kStart: start(instruction); break;
      case Do::kStep: return step(instruction, at);
      case Do::kNext: {
        Expr& index = index_of(instruction);
        index = exprs_.plus(index, kOne);
        cells[program_.names[instruction.binder].cell] = kNoExpr;
        break;
      }
      case Do::kForget:
        for (const int cell : instruction.cells) cells[cell] = kNoExpr;
    }
    if (survives_faults()) go_to(at + 1);
  }

  Expr& index_of(const Instruction& loop) {
    return now_.cells[loop.cell + (now_.cells[loop.cell + kStop] == kNoExpr ? kFreeIndex : kFixedIndex)];
  }

  /// A loop's values are those of the memory as it was on entry.
  void swap_copies(const Instruction& loop) {
    for (std::size_t i = 0; i < loop.cells.size(); i += 2)
      std::swap(now_.cells[loop.cells[i]], now_.cells[loop.cells[i + 1]]);
  }

  void start(const Instruction& loop) {
    constexpr Count kMostWrittenOut = 4096;
    swap_copies(loop);
    const auto [low, high] = now_.ends(program_.names[loop.binder].type);
    swap_copies(loop);
    const Range hull = exprs_.wholes_between(low, high);
    const bool fixed = exprs_.is_constant(low) && exprs_.is_constant(high);
    const bool written_out =
        hull.size(fixed ? (loop.has_picks ? kMostWrittenOut : kMostEntries) : kMostNarrowValues).has_value();
    now_.cells[loop.cell + kLast] = high;
    if (written_out) {
      now_.cells[loop.cell + kFirst] = low;
      now_.cells[loop.cell + kStop] = exprs_.constant(*hull.high);
    }
    index_of(loop) = written_out ? exprs_.constant(*hull.low) : low;
  }

  void step(const Instruction& loop, int at) {
    const Name& name = program_.names[loop.binder];
    const Expr index = index_of(loop);
    const Expr stop = now_.cells[loop.cell + kStop];
    const Expr last = now_.cells[loop.cell + kLast];
    const Expr more = exprs_.at_most(index, stop == kNoExpr ? last : stop);
    if (more != kOne)
      go_to(loop.target, {now_.cells, more == kZero ? path_ : joined(path_, {exprs_.negation(more)}), heads_, hints_});
    if (more == kZero) return;
    if (more != kOne) path_.push_back(more);
    swap_copies(loop);
    now_.cells[name.cell] = now_.member(name.type, index);
    const Expr is_new = now_.is_new(name.type, index);
    swap_copies(loop);
    const Expr inside = stop == kNoExpr ? kOne : exprs_.between(now_.cells[loop.cell + kFirst], index, last);
    branch(exprs_.all({inside, is_new}), at + 1, loop.skip);
  }

  void run(const Statement& statement, int at) {
    using enum Statement::Form;
    if (statement.form == kDraw) return end_with(kZero);
    if (statement.form == kScore) {
      if (const Expr score = now_.value(statement.parts[0]); survives_faults()) end_with(score);
      return;
    }
    if (statement.form == kHint) {
      hints_.insert(at);
      return go_to(at + 1);
    }
    if (statement.form == kPick || statement.form == kWins) {
      const Expr is_hero = exprs_.equal(now_.player(statement.parts[0]), exprs_.constant(hero_));
      if (!survives_faults()) return;
      for (const Side side : {Side::kHero, Side::kFoe}) {
        const Expr condition = side == Side::kHero ? is_hero : (is_hero == kOne ? kZero : kOne);
        statement.form == kPick ? stop_at(at, side, condition) : end_if(condition, win_of(side));
      }
      return;
    }
    changed_ = true;
    for (int i = 0; statement.form == kLet && i < program_.names[statement.names[0]].size; ++i)
      now_.cells[program_.names[statement.names[0]].cell + i] = now_.value(statement.parts[0].entry(i));
    if (statement.form == kAssign) now_.assign(statement.parts);
    for (std::size_t i = 0; statement.form == kVar && i < statement.names.size(); ++i)
      now_.declare(program_.names[statement.names[i]], statement.parts[i]);
    if (survives_faults()) go_to(at + 1);
  }

  const Program& program_;
  int hero_;
  Code code_;
  Labels symbols_ = labels_from(program_.symbols);
  Rules rules_;
  Exprs& exprs_;
  std::map<Key, PlaceId> numbers_;
  std::vector<const Key*> keys_;
  /// By place: who picks there, or else last did. And each hint on the way there, with who picked before it.
  std::vector<Side> last_movers_ = {Side::kHero};
  std::map<PlaceId, std::set<std::pair<int, Side>>> hints_on_way_;
  std::map<std::tuple<int, std::optional<Rational>, std::optional<Rational>, bool>, int> variables_;

  /// The place being compiled, whether it has changed the state yet, and its threads by their next instruction.
  Place place_;
  bool changed_ = false;
  std::map<int, Thread> waiting_;
  /// The thread that is running.
  Symbolic now_;
  std::vector<Expr> path_;
  std::set<int> heads_;
  std::set<int> hints_;
};

}  // namespace

Rules compile(const Program& program, int hero) { return Compiler(program, hero).compile(); }

}  // namespace synth::language
