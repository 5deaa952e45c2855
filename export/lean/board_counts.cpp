#include "export/lean/board_counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/lists.hpp"
#include "export/lean/board_instances.hpp"

namespace synth::lean_boards {
namespace {

bool has_form(const Terms& terms, TermId term, Form form) {
  std::set<TermId> parts;
  terms.gather(term, parts);
  return std::ranges::any_of(parts, [&](TermId part) { return terms[part].form == form; });
}

}  // namespace

Counts::Counts(Demand& demand, const std::vector<Law>& claims) : demand_(demand), terms_(demand.terms) {
  for (const Law& law : claims) note_wishes(law.claim, true);
}

void Counts::note_wishes(TermId term, bool larger) {
  using enum Form;
  if (!wishes_.emplace(term, larger).second) return;
  const TermNode& node = terms_[term];
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    const bool falls_with_first =
        node.form == kNot || node.form == kImplies || node.form == kAtMost || node.form == kLess;
    const bool is_scaled = node.form == kTimes && !terms_.is_atom(term);
    const bool turns = (i == 0 && falls_with_first) || (i == 1 && node.form == kSubtract) ||
                       (is_scaled && terms_[node.parts[0]].value < 0);
    const bool is_monotone = falls_with_first || is_scaled || node.form == kAnd || node.form == kOr ||
                             node.form == kAdd || node.form == kSubtract;
    note_wishes(node.parts[i], larger != turns);
    if (!is_monotone) note_wishes(node.parts[i], larger == turns);
  }
}

const Counts::BoxSum& Counts::box_sum(TermId sum) {
  const auto [entry, fresh] = sums_.try_emplace(sum, BoxSum{.sum = sum, .term = sum});
  BoxSum& total = entry->second;
  while (fresh && terms_[total.term].form == Form::kSum) {
    const std::vector<TermId>& parts = terms_[total.term].parts;
    // An end that reads an index is newer than the sum.
    if (parts[0] > sum || parts[1] > sum) break;
    total.box.emplace_back(parts[0], parts[1]);
    total.term = terms_.applied(parts[2], {total.indices.emplace_back(terms_.variable())});
  }
  return total;
}

std::string Counts::function_text(const BoxSum& total, TermId term) {
  const auto at = [&](const Cell& cell) { return terms_.with_values(term, total.indices, cell); };
  return at_points(quoted(curried(terms_, total.box.size(), at)), total.box.size());
}

TermId Counts::somewhere(const BoxSum& total, TermId claim) {
  return over_box(terms_, Form::kSome, total.box,
                  [&](const Cell& cell) { return terms_.with_values(claim, total.indices, cell); });
}

void Counts::add_signs() {
  using enum Form;
  const TermId zero = terms_.number(0);
  for (const TermId sum : demand_.met(kSum)) {
    const BoxSum& total = box_sum(sum);
    const TermNode& term = terms_[total.term];
    const TermId is_positive = terms_.make(kLess, {zero, sum});
    const TermId is_natural = terms_.make(kAtMost, {zero, sum});
    const std::string box = box_text(total.box, quoted);
    if (term.form == kChoice && term.parts[1] == terms_.number(1) && term.parts[2] == zero) {
      demand_.assume(
          {terms_.make(kAnd, {is_natural, terms_.make(kIff, {is_positive, somewhere(total, term.parts[0])})}),
           fmt::format("count_law {} {}", box, function_text(total, term.parts[0]))},
          demand_.age_of(sum));
      continue;
    }
    const TermId some_positive = somewhere(total, terms_.make(kLess, {zero, total.term}));
    const TermId some_negative = somewhere(total, terms_.make(kLess, {total.term, zero}));
    const TermId adds_up = terms_.make(kAnd, {is_natural, terms_.implies(some_positive, is_positive)});
    demand_.assume(
        {terms_.make(kAnd, {terms_.implies(is_positive, some_positive), terms_.make(kOr, {some_negative, adds_up})}),
         fmt::format("sum_law {} {}", box, function_text(total, total.term))},
        demand_.age_of(sum));
  }
}

void Counts::compare_with(TermId goal) {
  if (has_form(terms_, goal, Form::kSum)) compare_all();
}

void Counts::compare_all() {
  const std::vector<TermId> sums = demand_.met(Form::kSum);
  for (const TermId sum : sums) {
    if (demand_.age_of(sum) > 0) continue;
    const BoxSum& total = box_sum(sum);
    if (!has_form(terms_, total.term, Form::kApply) && worked_out_.insert(sum).second) work_out(total);
    for (const TermId other : sums) {
      const bool may_help = wishes_.contains({sum, true}) && wishes_.contains({other, false});
      if (other != sum && may_help && demand_.age_of(other) == 0 && box_sum(other).box == total.box)
        compare(total, box_sum(other));
    }
  }
}

/// As `byClasses` in Lean, for the points that begin with `start`.
TermId Counts::by_classes(const BoxSum& total, int period, const Cell& start, TermId size) {
  using enum Form;
  if (start.size() == total.box.size()) return terms_.make(kTimes, {term_at(total, start), size});
  const auto& [low, high] = total.box[start.size()];
  TermId sum = terms_.number(0);
  for (int residue = 0; residue < period; ++residue) {
    const TermId first = terms_.make(kAdd, {low, terms_.number(residue)});
    const TermId steps = terms_.make(kQuotient, {terms_.make(kSubtract, {high, first}), terms_.number(period)});
    const TermId larger = terms_.make(kTimes, {terms_.make(kAdd, {steps, terms_.number(1)}), size});
    sum = terms_.make(kAdd, {sum, by_classes(total, period, joined(start, {first}), larger)});
  }
  return sum;
}

/// By its period, or else by a sum like it that has no stores. Nothing rests on the likeness.
void Counts::work_out(const BoxSum& total) {
  using enum Form;
  const Pattern pattern(terms_, total.term, total.indices);
  if (!pattern.stored().empty()) {
    TermId plain = terms_.rewritten(
        total.term, [&](TermId part, int /*above*/) { return pattern.is_store(part) ? terms_.truth(false) : -1; });
    for (std::size_t i = total.box.size(); i-- > 0;) {
      const TermId term =
          terms_.lambda("i", [&](TermId index) { return terms_.with_values(plain, {total.indices[i]}, {index}); });
      plain = terms_.make(kSum, {total.box[i].first, total.box[i].second, term});
    }
    if (wishes_.contains({total.sum, true})) compare(total, box_sum(plain));
    if (wishes_.contains({total.sum, false})) compare(box_sum(plain), total);
    return;
  }
  const int period = total.box.size() > 3 ? 1 : pattern.period();
  TermId is_filled = terms_.truth(true);
  Cell first_like = total.indices;
  for (std::size_t i = total.box.size(); i-- > 0;) {
    const auto& [low, high] = total.box[i];
    is_filled = terms_.make(kAnd, {terms_.make(kAtMost, {low, high}), is_filled});
    first_like[i] = terms_.make(
        kAdd, {low, terms_.make(kModulo, {terms_.make(kSubtract, {total.indices[i], low}), terms_.number(period)})});
  }
  const TermId differs =
      somewhere(total, terms_.negation(terms_.make(kEqual, {total.term, term_at(total, first_like)})));
  const TermId is_known = terms_.make(kEqual, {total.sum, by_classes(total, period, {}, terms_.number(1))});
  demand_.assume(
      {terms_.implies(is_filled, terms_.make(kOr, {is_known, differs})),
       fmt::format("period_law {} rfl {} {}", period, box_text(total.box, quoted), function_text(total, total.term))},
      0);
}

/// Those at which its term reads what has been stored. A map of a block to itself cannot be solved for its index, so it
/// is taken to be its own inverse.
std::vector<Cell> Counts::cells_changed(const BoxSum& total) {
  const Pattern pattern(terms_, total.term, total.indices);
  const std::vector<Cell> stored = pattern.stored();
  std::vector<Cell> cells = stored;
  for (const Cell& map : pattern.cells_read()) {
    const auto has_remainder = [&](TermId index) { return has_form(terms_, index, Form::kModulo); };
    if (map.size() != total.indices.size() || std::ranges::none_of(map, has_remainder)) continue;
    for (const Cell& cell : stored) {
      for (TermId& index : cells.emplace_back(map)) index = terms_.with_values(index, total.indices, cell);
    }
  }
  return cells;
}

/// As `IsNew` in Lean.
TermId Counts::is_new(const Cell& cell, std::span<const Cell> others) {
  if (others.empty()) return terms_.truth(true);
  TermId same = terms_.truth(true);
  for (std::size_t i = cell.size(); i-- > 0;)
    same = terms_.make(Form::kAnd, {terms_.make(Form::kEqual, {cell[i], others[0][i]}), same});
  return terms_.make(Form::kAnd, {terms_.negation(same), is_new(cell, others.subspan(1))});
}

void Counts::compare(const BoxSum& first, const BoxSum& second) {
  using enum Form;
  if (!compared_.emplace(first.sum, second.sum).second) return;
  std::vector<Cell> cells;
  for (const Cell& cell : joined(cells_changed(first), cells_changed(second))) {
    if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  TermId gains = terms_.number(0);
  std::vector<std::string> texts(cells.size());
  for (std::size_t k = cells.size(); k-- > 0;) {
    TermId inside = terms_.truth(true);
    std::vector<std::string> indices(cells[k].size());
    for (std::size_t i = indices.size(); i-- > 0;) {
      inside = terms_.make(kAnd, {terms_.between(first.box[i].first, cells[k][i], first.box[i].second), inside});
      indices[i] = quoted(cells[k][i]);
    }
    texts[k] = fmt::format("[{}]", fmt::join(indices, ", "));
    const TermId counts = terms_.make(kAnd, {inside, is_new(cells[k], std::span(cells).subspan(k + 1))});
    const TermId gain = terms_.make(kSubtract, {term_at(first, cells[k]), term_at(second, cells[k])});
    gains = terms_.make(kAdd, {terms_.make(kChoice, {counts, gain, terms_.number(0)}), gains});
  }
  const TermId gains_there = terms_.make(kLess, {term_at(second, first.indices), first.term});
  const TermId elsewhere = somewhere(first, terms_.make(kAnd, {is_new(first.indices, cells), gains_there}));
  demand_.assume(
      {terms_.make(kOr, {terms_.make(kAtMost, {first.sum, terms_.make(kAdd, {second.sum, gains})}), elsewhere}),
       fmt::format("difference_law {} {} {} [{}]", box_text(first.box, quoted), function_text(first, first.term),
                   function_text(second, second.term), fmt::join(texts, ", "))},
      0);
}

void Counts::write_out() {
  using enum Form;
  constexpr int kMostAge = 16;
  for (const TermId sum : demand_.met(kSum)) {
    const std::vector<TermId>& parts = terms_[sum].parts;
    if (demand_.age_of(sum) > kMostAge || demand_.value(parts[1]).value() - demand_.value(parts[0]).value() < -1)
      continue;
    const TermId rest = terms_.make(kSum, {parts[0], terms_.make(kSubtract, {parts[1], terms_.number(1)}), parts[2]});
    const TermId longer = terms_.make(kEqual, {sum, terms_.make(kAdd, {rest, terms_.applied(parts[2], {parts[1]})})});
    const TermId if_empty =
        terms_.implies(terms_.make(kLess, {parts[1], parts[0]}), terms_.make(kEqual, {sum, terms_.number(0)}));
    demand_.assume({terms_.make(kAnd, {if_empty, terms_.implies(terms_.make(kAtMost, {parts[0], parts[1]}), longer)}),
                    fmt::format("sum_step {} {} {}", quoted(parts[0]), quoted(parts[1]), quoted(parts[2]))},
                   demand_.age_of(sum) + 1);
  }
}

}  // namespace synth::lean_boards
