#include "export/lean/plans.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/lists.hpp"
#include "export/lean/table.hpp"

namespace synth {
namespace {

class PlanWriter {
 public:
  using enum PhraseNode::Form;

  PlanWriter(Rules& rules, GameText& text) : rules_(rules), text_(text) {
    std::set<int> all;
    for (const Place& place : rules.places) all.insert(place.live.begin(), place.live.end());
    plans_.variables = {all.begin(), all.end()};
    fits_ = std::ranges::all_of(all, [&](int variable) { return text.sort_of(variable) <= Sort::kInt; });
  }

  std::optional<LeanPlans> write() {
    std::vector<std::string> names;
    std::string states = "noncomputable def stateAt : Nat → List Value → State\n";
    for (PlaceId place = kStartPlace; fits_ && place < std::ssize(rules_.places); ++place) {
      const std::string plan = plan_of(rules_.places[place]);
      plans_.text +=
          fmt::format("noncomputable def {} : Plan :=\n{}\n", names.emplace_back(fmt::format("plan{}", place)), plan);
      if (place == 0) continue;
      states += fmt::format("  | {}, _scope => .{}", place, text_.place_name(place));
      for (const int variable : text_.fields(place)) {
        states += fmt::format(" (valueAt _scope {}).{}",
                              std::ranges::find(plans_.variables, variable) - plans_.variables.begin(),
                              text_.sort_of(variable) == Sort::kTruth ? "bool" : "int");
      }
      states += '\n';
    }
    plans_.text += fmt::format("noncomputable def plans : List Plan := [{}]\n{}  | _, _ => .start\n\n",
                               fmt::join(names, ", "), states);
    return fits_ ? std::optional(std::move(plans_)) : std::nullopt;
  }

 private:
  /// A sum has a case for each total, and the checker does not share what those have in common.
  static int unknowns_in_sum(const Phrase& phrase) {
    if (phrase->form == kAdd || phrase->form == kSubtract)
      return unknowns_in_sum(phrase->parts[0]) + unknowns_in_sum(phrase->parts[1]);
    return phrase->form == kConstant ? 0 : 1;
  }

  static std::string_view constructor_of(PhraseNode::Form form) {
    static const std::map<PhraseNode::Form, std::string_view> names = {
        {kAdd, "add"},   {kSubtract, "sub"}, {kTimes, "mul"}, {kQuotient, "div"}, {kRemainder, "mod"}, {kChoice, "ite"},
        {kAtMost, "le"}, {kLess, "lt"},      {kEqual, "eq"},  {kNot, "not"},      {kAnd, "and"},       {kOr, "or"}};
    return names.contains(form) ? names.at(form) : "";
  }

  static bool indexes_terms(const Phrase& phrase) {
    return phrase->form == kEntry && std::any_of(phrase->parts.begin() + 1, phrase->parts.end(),
                                                 [](const Phrase& entry) { return !entry->parts.empty(); });
  }

  std::string new_term(const Phrase& phrase) {
    constexpr int kLongestSum = 8;
    fits_ = fits_ && phrase->sort <= Sort::kInt && unknowns_in_sum(phrase) <= kLongestSum;
    plans_.rereads = plans_.rereads || indexes_terms(phrase);
    if (!fits_) return "";
    std::vector<std::string> parts;
    for (const Phrase& part : phrase->parts) parts.push_back(term(part));
    if (phrase->form == kConstant)
      return fmt::format("(.num {})", phrase->value < 0 ? "(" + phrase->value.text() + ")" : phrase->value.text());
    if (phrase->form == kSame || (phrase->form == kName && !parts.empty())) return parts[0];
    if (phrase->form == kName)
      return fmt::format("(.var {})", std::ranges::find(scope_, phrase->text) - scope_.begin());
    if (phrase->form == kEntry)
      return fmt::format("(.among {} [{}])", parts[0], fmt::join(parts.begin() + 1, parts.end(), ", "));
    if (phrase->form == kCall) {
      const std::string_view kind = phrase->sort == Sort::kTruth ? "test" : "number";
      return parts.size() == 1 ? fmt::format("(.{} (fun _x _ => {} _x) {} (.num 0))", kind, phrase->head, parts[0])
                               : fmt::format("(.{} {} {})", kind, phrase->head, fmt::join(parts, " "));
    }
    const std::string_view name = constructor_of(phrase->form);
    fits_ = fits_ && !name.empty();
    if (phrase->form != kAnd && phrase->form != kOr) return fmt::format("(.{} {})", name, fmt::join(parts, " "));
    std::string chain = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i) chain = fmt::format("(.{} {} {})", name, chain, parts[i]);
    return chain;
  }

  /// A long term gets a name.
  std::string term(const Phrase& phrase) {
    constexpr std::size_t kWorthAName = 120;
    if (const auto found = known_.find(phrase); found != known_.end()) return found->second;
    std::string text = new_term(phrase);
    if (text.size() >= kWorthAName) {
      const auto [entry, fresh] = named_.try_emplace(text, fmt::format("term{}", named_.size()));
      if (fresh) plans_.text += fmt::format("noncomputable def {} : Term := {}\n", entry->second, text);
      text = entry->second;
    }
    return known_[phrase] = text;
  }

  std::string exit_plan(const Exit& exit, Translation& of) {
    if (exit.end == End::kFault) return ".fault";
    if (exit.end != End::kNone) return fmt::format("(.wins {})", lean_side(winner_if(exit.end == End::kHero)));
    const Bindings after = text_.bindings_after(exit, of);
    std::vector<std::string> fields;
    for (std::size_t i = scope_.size() - plans_.variables.size(); const int variable : plans_.variables) {
      const bool is_live = std::ranges::binary_search(rules_.places[exit.place].live, variable);
      fields.push_back(is_live ? term(after.at(variable)) : fmt::format("(.var {})", i));
      ++i;
    }
    return fmt::format("(.goto {} [{}])", exit.place, fmt::join(fields, ", "));
  }

  std::string exits_plan(const std::vector<Exit>& exits, bool ends, Translation& of) {
    GameText::share_terms(exits, of);
    std::string text;
    for (const Exit& exit : exits) {
      const std::string then = exit_plan(exit, of);
      text += ends && &exit == &exits.back()
                  ? "  " + then
                  : fmt::format("  .test {} {} <|\n", term(of(exit.when, Sort::kTruth)), then);
    }
    return text;
  }

  std::string pick_plan(Side mover, const Pick& pick, Count& moves) {
    constexpr Count kMostMoves = 1000;
    const Range hull = rules_.exprs.wholes_between(pick.low, pick.high);
    const Count size = hull.size(kMostMoves / moves).value_or(0);
    fits_ = fits_ && size > 0;
    if (!fits_) return "";
    const PickDigit& digit = plans_.digits.back().emplace_back(PickDigit{hull.low.value(), size, moves});
    moves *= size;
    Translation ends(rules_.exprs, text_.say, text_.names());
    const std::string low = term(ends(pick.low, Sort::kInt));
    const std::string high = term(ends(pick.high, Sort::kInt));
    scope_.insert(scope_.begin(), text_.names().at(pick.variable)->text);
    known_.clear();
    return fmt::format("  .pick {} {} {} ({}) {} {} <|\n", lean_side(mover), low, high, digit.first.text(), size,
                       digit.weight);
  }

  /// It follows `GameText::place_body`.
  std::string plan_of(const Place& place) {
    scope_.clear();
    known_.clear();
    for (const int variable : plans_.variables) scope_.push_back(text_.names().at(variable)->text);
    plans_.digits.emplace_back();
    const PlaceSteps steps(rules_.exprs, place);
    Translation of(rules_.exprs, text_.say, text_.names());
    std::string text = exits_plan(steps.before_picks, false, of);
    Count moves = 1;
    for (const Pick& pick : place.picks) text += pick_plan(place.mover, pick, moves);
    return text + exits_plan(steps.after_picks, true, of);
  }

  Rules& rules_;
  GameText& text_;
  LeanPlans plans_;
  bool fits_ = true;
  /// The names of the picks so far, the latest first, and then of the variables.
  std::vector<std::string> scope_;
  std::map<Phrase, std::string> known_;
  std::map<std::string, std::string> named_;
};

}  // namespace

std::optional<LeanPlans> lean_plans(Rules& rules, GameText& text) { return PlanWriter(rules, text).write(); }

}  // namespace synth
