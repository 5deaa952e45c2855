// A loop over an open range that only stores, as one step. That is exact where no pass reads what another writes, and
// the order of the stores cannot matter. So each name that is written must be of one of two kinds:
// - Each pass stores in one cell, which is no other pass's, and reads no other cell of that array.
// - The loop does not read the name, and all its stores there are of one value.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/errors.hpp"
#include "kernel/games/language/symbolic.hpp"
#include "kernel/games/open_arrays/terms.hpp"

namespace synth::language {
namespace {

/// Adds the names that the block writes. False where it does anything but test, name a value and store.
bool only_stores(const Program& program, const Block& block, bool may_be_a_loop, std::set<int>& written) {
  using enum Statement::Form;
  const auto is_range = [&](int binder) { return program.names[binder].type.form == Type::Form::kRange; };
  const auto is_plain = [&](const Node& target) {
    const Name& name = program.names[*written.insert(target.name).first];
    return target.binders.empty() && (name.is_open || name.axes.empty()) && !is_multiset(name.kind);
  };
  return std::ranges::all_of(block, [&](const Statement& one) {
    switch (one.form) {
      case kFor:
        return may_be_a_loop && block.size() == 1 && std::ranges::all_of(one.names, is_range) &&
               only_stores(program, one.body, true, written);
      case kIf:
        return only_stores(program, one.body, false, written) && only_stores(program, one.otherwise, false, written);
      case kAssign: return std::all_of(one.parts.begin(), one.parts.begin() + (std::ssize(one.parts) / 2), is_plain);
      default: return one.form == kLet && program.names[one.names[0]].axes.empty();
    }
  });
}

bool reads_any_of(const Exprs& exprs, std::vector<Expr> terms, const std::vector<int>& variables) {
  const std::vector<int> read = exprs.variables_in(std::move(terms));
  return std::ranges::find_first_of(read, variables) != read.end();
}

}  // namespace

/// One pass of a loop, with a variable for each binder.
struct Symbolic::Pass {
  struct Store {
    int name = 0;
    Expr when = kOne;
    std::vector<Expr> indices;
    Expr value = kZero;
  };

  /// The one pass that can store in the cell. It is known where each binder, plus some fixed amount, is an index.
  std::optional<Substitution> pass_at(Exprs& exprs, const Store& store, const std::vector<Expr>& cell) const {
    Substitution pass(exprs);
    for (const int binder : binders.indices) {
      Expr value = kNoExpr;
      for (std::size_t axis = 0; axis < cell.size(); ++axis) {
        const Expr index = store.indices[axis];
        std::vector<Expr> others = exprs.op(index) == Op::kAdd ? exprs.operands(index) : std::vector{index};
        if (std::erase(others, exprs.read(binder)) == 1 && !reads_any_of(exprs, others, binders.indices))
          value = exprs.minus(cell[axis], exprs.make(Op::kAdd, others));
      }
      if (value == kNoExpr) return std::nullopt;
      pass.bind(binder, value);
    }
    return pass;
  }

  /// Whether the name is of one of the two kinds. It was read as the variable `stand_in`.
  bool is_independent(Exprs& exprs, int name, int stand_in) const {
    std::vector<Store> own;
    std::vector<Expr> computed = {fault};
    for (const Store& store : stores) {
      if (store.name == name) own.push_back(store);
      computed.insert(computed.end(), {store.when, store.value});
      computed.insert(computed.end(), store.indices.begin(), store.indices.end());
    }
    const Store& first = own.at(0);
    const auto has_one_value = [&](const Store& store) { return store.value == first.value; };
    if (!reads_any_of(exprs, computed, {stand_in}) && std::ranges::all_of(own, has_one_value) &&
        !reads_any_of(exprs, {first.value}, binders.indices))
      return true;
    const auto is_at_own_cell = [&](const Store& store) { return store.indices == first.indices; };
    const auto reads_another_cell = [&](Expr node) {
      const std::vector<Expr>& parts = exprs.operands(node);
      return exprs.op(node) == Op::kEntry && parts[0] == exprs.read(stand_in) &&
             std::vector(parts.begin() + 1, parts.end()) != first.indices;
    };
    const auto strays = [&](Expr term) { return std::ranges::any_of(nodes_of(exprs, term), reads_another_cell); };
    return pass_at(exprs, first, first.indices) && std::ranges::all_of(own, is_at_own_cell) &&
           !reads_any_of(exprs, first.indices, {stand_in}) && std::ranges::none_of(computed, strays);
  }

  Box binders;
  std::vector<Store> stores;
  /// Whether any pass is at fault.
  Expr fault = kZero;
};

void Symbolic::sweep_loop(const Statement& loop, std::size_t binder, Expr when, Pass& pass) {
  if (binder == loop.names.size()) return sweep_block(loop.body, value(loop.parts[0]), when, pass);
  const Name& name = program_.names[loop.names[binder]];
  const auto [low, high] = ends(name.type);
  pass.binders.add(exprs_.add_variable({name.text, {}}), low, high);
  const Expr index = cells[name.cell] = exprs_.read(pass.binders.indices.back());
  const Expr inside = exprs_.all({when, exprs_.between(low, index, high)});
  const auto the_rest = [&] {
    sweep_loop(loop, binder + 1, inside, pass);
    return kZero;
  };
  fault_if(exprs_.at_most(kOne, exprs_.make(Op::kSum, {index, low, high, apart(the_rest).second})));
}

/// `outer` is when play comes to the block's test.
void Symbolic::sweep_block(const Block& block, Expr test, Expr outer, Pass& pass) {
  const Expr when = exprs_.all({outer, test});
  const auto run_all = [&] {
    for (const Statement& one : block) {
      if (one.form == Statement::Form::kFor) {
        sweep_loop(one, 0, when, pass);
      } else if (one.form == Statement::Form::kLet) {
        cells[program_.names[one.names[0]].cell] = value(one.parts[0]);
      } else if (one.form == Statement::Form::kIf) {
        const Expr holds = value(one.parts[0]);
        sweep_block(one.body, holds, when, pass);
        sweep_block(one.otherwise, exprs_.negation(holds), when, pass);
      } else {
        sweep_assignment(one.parts, when, pass);
      }
    }
    return kZero;
  };
  fault_if(exprs_.all({test, apart(run_all).second}));
}

void Symbolic::sweep_assignment(const std::vector<Node>& parts, Expr when, Pass& pass) {
  const std::size_t targets = parts.size() / 2;
  const std::size_t earlier = pass.stores.size();
  for (std::size_t i = 0; i < targets; ++i) {
    const int name = parts[i].name;
    pass.stores.push_back({name, when, checked_indices(parts[i]), stored(program_.names[name], parts[targets + i])});
  }
  for (std::size_t i = earlier; i < pass.stores.size(); ++i) {
    const Pass::Store& store = pass.stores[i];
    Expr& cell = cells[program_.names[store.name].cell];
    cell = exprs_.choice(exprs_.all({when, is_cell(store.indices)}), store.value, cell);
  }
}

Symbolic::Pass Symbolic::one_pass(const Statement& loop, std::vector<Expr> memory) {
  Pass pass;
  std::swap(cells, memory);
  const auto sweep = [&] {
    sweep_loop(loop, 0, kOne, pass);
    return kZero;
  };
  pass.fault = apart(sweep).second;
  cells = std::move(memory);
  return pass;
}

/// The names that the loop writes are read as new variables, so that each read of them shows in the terms.
bool Symbolic::is_one_step(const Statement& loop, const std::set<int>& written) {
  std::vector<Expr> memory = cells;
  std::map<int, int> stand_ins;
  for (const int index : written) {
    const Name& name = program_.names[index];
    const Range any = name.kind == Kind::kTruth ? Range{0, 1} : Range{{}, {}, name.type.form != Type::Form::kReal};
    std::vector<Expr> entry = open_indices(name);
    entry.insert(entry.begin(), exprs_.read(stand_ins[index] = exprs_.add_variable({name.text, any})));
    memory[name.cell] = name.is_open ? exprs_.make(Op::kEntry, entry) : entry[0];
  }
  const Pass pass = one_pass(loop, std::move(memory));
  return std::ranges::all_of(written, [&](int name) { return pass.is_independent(exprs_, name, stand_ins.at(name)); });
}

/// Whether some range of the loop is too long to be written out.
bool Symbolic::is_long(const Statement& loop) {
  const std::vector<Expr> memory = cells;
  const auto has_a_long_range = [&] {
    for (const int binder : loop.names) {
      const Name& name = program_.names[binder];
      const auto [low, high] = ends(name.type);
      const Range hull = exprs_.wholes_between(low, high);
      if (!hull.size(kMostNarrowValues)) return kOne;
      cells[name.cell] = *hull.low < *hull.high ? exprs_.read(exprs_.add_variable({name.text, hull})) : low;
    }
    return kZero;
  };
  const bool found = apart(has_a_long_range).first == kOne;
  cells = memory;
  return found;
}

bool Symbolic::ran_as_one_step(const Statement& loop) {
  std::set<int> written;
  if (!only_stores(program_, {loop}, true, written) || !is_long(loop) || !is_one_step(loop, written)) return false;
  const Pass pass = one_pass(loop, cells);
  fault_if(pass.fault);
  for (const Pass::Store& store : pass.stores) {
    const Name& name = program_.names[store.name];
    Expr hits = exprs_.all({store.when, is_cell(store.indices)});
    Expr result = store.value;
    if (auto at_cell = pass.pass_at(exprs_, store, open_indices(name))) {
      hits = (*at_cell)(hits);
      result = (*at_cell)(result);
    } else {
      invariant(!reads_any_of(exprs_, {result}, pass.binders.indices), "all the passes store one value");
      hits = somewhere(exprs_, pass.binders, hits);
    }
    cells[name.cell] = exprs_.choice(hits, result, cells[name.cell]);
  }
  return true;
}

}  // namespace synth::language
