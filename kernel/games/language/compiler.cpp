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
};

class Compiler {
 public:
  using Do = Instruction::Do;
  Compiler(const Program& program, int hero)
      : program_(program), hero_(hero), code_(program), exprs_(rules_.exprs), now_(program, exprs_) {}

  Rules compile() {
    rules_.endless = winner_if(program_.endless == hero_);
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
    const Kind kind = owner_of(cell) == nullptr ? Kind::kNumber : owner_of(cell)->kind;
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
    if (at >= 0 && code_.instructions[at].action == Do::kStatement) add_picks(*code_.instructions[at].statement);
    changed_ = !place_.picks.empty();
    waiting_[at + 1] = {now_.cells, {}, {at}};
    while (!waiting_.empty()) {
      auto entry = waiting_.extract(waiting_.begin());
      now_.cells = std::move(entry.mapped().cells);
      path_ = waiting_.empty() ? std::vector<Expr>() : std::move(entry.mapped().path);
      heads_ = std::move(entry.mapped().heads);
      execute(entry.key());
    }
    place_.exits.back().when = kOne;
    rules_.places.push_back(std::move(place_));
  }

  void add_picks(const Statement& statement) {
    std::vector<Expr> inside;
    Expr broken = kZero;
    for (const int index : statement.names) {
      const Name& name = program_.names[index];
      Pick pick;
      Range range{{}, {}, name.type.form != Type::Form::kReal};
      if (name.size > 0 && (name.type.form == Type::Form::kRange || name.type.form == Type::Form::kList)) {
        const auto [low, high] = now_.ends(name.type);
        // After a range that is at fault, one value stands for the faulty move.
        broken = exprs_.any({broken, now_.take_fault()});
        pick = {0, exprs_.choice(broken, kZero, low), exprs_.choice(broken, kZero, high), members_of(name)};
        range = {exprs_.range(pick.low).low, exprs_.range(pick.high).high};
        if (range.high && range.low > range.high) range.high = range.low;
      }
      for (int offset = 0; offset < name.size; ++offset) {
        pick.variable = exprs_.add_variable(Variable::over(program_.entry_name(name, offset), range));
        place_.picks.push_back(pick);
        if (pick.low != kNoExpr) inside.push_back(exprs_.between(pick.low, exprs_.read(pick.variable), pick.high));
        now_.cells[name.cell + offset] = now_.member(name.type, exprs_.read(pick.variable));
      }
    }
    // A pick of nothing is still a pick.
    if (place_.picks.empty()) {
      place_.picks = {{exprs_.add_variable(Variable::among("nothing", {0})), kZero, kZero, labels_from({""})}};
    }
    const Expr allowed = now_.value(statement.parts[1]);
    broken = exprs_.any({broken, now_.take_fault()});
    place_.faulty = exprs_.all({exprs_.all(inside), broken});
    place_.legal = exprs_.all({exprs_.all(inside), exprs_.negation(broken), allowed});
  }

  [[nodiscard]] Labels members_of(const Name& name) const {
    std::vector<std::string> labels;
    for (const Rational& value : name.type.values) labels.push_back(program_.spell(name.kind, value));
    return labels.empty() ? nullptr : labels_from(std::move(labels));
  }

  // The ways in which a thread goes on.

  void go_to(int at) { go_to(at, {std::move(now_.cells), path_, heads_}); }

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
  }

  void branch(Expr test, int then, int otherwise) {
    if (exprs_.is_constant(test)) {
      go_to(test == kOne ? then : otherwise);
      return;
    }
    now_.spend(std::ssize(now_.cells) / 16, code_.instructions[then].statement->at);
    go_to(otherwise, {now_.cells, joined(path_, {exprs_.negation(test)}), heads_});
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
      cells[cell] = exprs_.read(exit.updates.emplace_back(variable_for(cell), value).first);
    }
    const Where where = code_.instructions[at].statement->at;
    now_.spend(std::ssize(cells), where);
    const auto [entry, fresh] = numbers_.try_emplace({at, mover, std::move(cells)}, keys_.size());
    if (fresh) keys_.push_back(&entry->first);
    if (keys_.size() > kMostPlaces)
      program_.fail(where, fmt::format("writing out the loops gives more than the limit of {} picks", kMostPlaces));
    exit.place = entry->second;
    place_.exits.push_back(std::move(exit));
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
      range = {exprs_.range(low).low, exprs_.range(high).high};
    }
    const auto [entry, fresh] = variables_.try_emplace({cell, range.low, range.high, range.whole}, exprs_.variables());
    if (!fresh) return entry->second;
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

  void start(const Instruction& loop) {
    constexpr Count kMostWrittenOut = 4096;
    const auto swap_copies = [&] {
      for (std::size_t i = 0; i < loop.cells.size(); i += 2)
        std::swap(now_.cells[loop.cells[i]], now_.cells[loop.cells[i + 1]]);
    };
    swap_copies();
    const auto [low, high] = now_.ends(program_.names[loop.binder].type);
    swap_copies();
    const Range hull{exprs_.range(low).low, exprs_.range(high).high};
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
      go_to(loop.target, {now_.cells, more == kZero ? path_ : joined(path_, {exprs_.negation(more)}), heads_});
    if (more == kZero) return;
    if (more != kOne) path_.push_back(more);
    now_.cells[name.cell] = now_.member(name.type, index);
    branch(stop == kNoExpr ? kOne : exprs_.between(now_.cells[loop.cell + kFirst], index, last), at + 1, loop.skip);
  }

  void run(const Statement& statement, int at) {
    using enum Statement::Form;
    if (statement.form == kDraw) return end_if(kOne, End::kFoe);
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
    if (statement.form == kLet) now_.cells[program_.names[statement.names[0]].cell] = now_.value(statement.parts[0]);
    if (statement.form == kAssign) assign(statement.parts);
    for (std::size_t i = 0; statement.form == kVar && i < statement.names.size(); ++i)
      declare(program_.names[statement.names[i]], statement.parts[i]);
    if (survives_faults()) go_to(at + 1);
  }

  Expr stored(const Name& name, const Node& value) {
    const Expr result = now_.value(value);
    now_.fault_if(exprs_.negation(now_.contains(name.type, result)));
    return result;
  }

  void declare(const Name& name, const Node& value) {
    for (int offset = 0; offset < name.size; ++offset) {
      int rest = offset;
      for (auto axis = name.axes.rbegin(); axis != name.axes.rend(); rest /= static_cast<int>(axis++->values.size())) {
        if (axis->name >= 0)
          now_.cells[program_.names[axis->name].cell] = exprs_.constant(axis->values[rest % axis->values.size()]);
      }
      now_.cells[name.cell + offset] = stored(name, value);
    }
    for (const Axis& axis : name.axes) {
      if (axis.name >= 0) now_.cells[program_.names[axis.name].cell] = kNoExpr;
    }
  }

  void assign(const std::vector<Node>& parts) {
    const std::size_t targets = parts.size() / 2;
    std::vector<std::pair<Expr, Expr>> stores;
    for (std::size_t i = 0; i < targets; ++i) {
      const auto offset = now_.offset(parts[i]);
      stores.emplace_back(offset, stored(program_.names[parts[i].name], parts[targets + i]));
    }
    for (std::size_t i = 0; const auto& [offset, value] : stores) {
      const Name& name = program_.names[parts[i++].name];
      const bool known = exprs_.is_constant(offset);
      const int first = known ? static_cast<int>(exprs_.value(offset).count().value()) : 0;
      now_.spend(known ? 1 : name.size, parts[0].at);
      for (int entry = first; entry < std::min(name.size, known ? first + 1 : name.size); ++entry) {
        Expr& cell = now_.cells[name.cell + entry];
        cell = exprs_.choice(exprs_.equal(offset, exprs_.constant(entry)), value, cell);
      }
    }
  }

  const Program& program_;
  int hero_;
  Code code_;
  Labels symbols_ = labels_from(program_.symbols);
  Rules rules_;
  Exprs& exprs_;
  std::map<Key, int> numbers_;
  std::vector<const Key*> keys_;
  std::map<std::tuple<int, std::optional<Rational>, std::optional<Rational>, bool>, int> variables_;

  /// The place being compiled, whether it has changed the state yet, and its threads by their next instruction.
  Place place_;
  bool changed_ = false;
  std::map<int, Thread> waiting_;
  /// The thread that is running.
  Symbolic now_;
  std::vector<Expr> path_;
  std::set<int> heads_;
};

}  // namespace

Rules compile(const Program& program, int hero) { return Compiler(program, hero).compile(); }

}  // namespace synth::language
