// A reactive program game, run on its own terms.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "kernel/games/rpg/reader.hpp"
#include "referees/scripts.hpp"
#include "referees/text_referee.hpp"

namespace synth {
namespace rpg {
namespace {

using Store = std::map<std::string, Rational>;

Rational truth_value(bool holds) { return holds ? 1 : 0; }

Rational combined(const std::string& function, const Rational& a, const Rational& b) {
  if (function == "+") return a + b;
  if (function == "-") return a - b;
  if (function == "*" || function == "and") return a * b;
  if (function == "/") return a / b;
  if (function == "or") return std::max(a, b);
  if (function == "xor") return truth_value(a != b);
  const Rational rest = a - (b.magnitude() * (a / b.magnitude()).floor());
  return function == "mod" ? rest : (a - rest) / b;
}

/// The compiler has checked the term.
Rational value_of(const Sexpr& term, const Store& store) {
  static const std::map<std::string, std::array<bool, 3>> orders = {{"<", {true, false, false}},
                                                                    {"<=", {true, true, false}},
                                                                    {"=", {false, true, false}},
                                                                    {">=", {false, true, true}},
                                                                    {">", {false, false, true}}};
  const std::string& head = term.head();
  if (!term.word.empty())
    return store.contains(head) ? store.at(head) : Rational::parse(head).value_or(truth_value(head == "true"));
  if (head == "let") {
    Store inner = store;
    for (const Sexpr& binding : term.items[1].items) inner[binding.head()] = value_of(binding.items[1], store);
    return value_of(term.items[2], inner);
  }
  Values values;
  for (const Sexpr& item : std::span(term.items).subspan(1)) values.push_back(value_of(item, store));
  const Rational& first = values[0];
  if (head == "ite") return values[first != 0 ? 1 : 2];
  if (head == "not") return 1 - first;
  if (head == "=>") return truth_value(values.back() != 0 || std::count(values.begin(), values.end() - 1, 0) > 0);
  if (head == "abs") return first.magnitude();
  if (head == "to_int") return first.floor();
  if (head == "is_int") return truth_value(first.is_whole());
  if (head == "distinct") return truth_value(std::set(values.begin(), values.end()).size() == values.size());
  Rational total = orders.contains(head) ? 1 : (head == "-" && values.size() == 1 ? -first : first);
  for (std::size_t i = 1; i < values.size(); ++i)
    total = orders.contains(head) ? total * truth_value(orders.at(head)[(values[i - 1] - values[i]).sign() + 1])
                                  : combined(head, total, values[i]);
  return total;
}

class ReactiveReferee final : public TextReferee {
 public:
  ReactiveReferee(std::shared_ptr<const Program> program, int hero, Count bound)
      : program_(std::move(program)), hero_(hero), bound_(bound) {
    if (program_->outputs.empty()) arrive(program_->start);
  }

  [[nodiscard]] std::optional<Side> winner() const override {
    if (won_) return winner_if(won_ == hero_);
    if (endless_) return winner_if(bound_ == kNoBound && hero_ == (system_wins_loop() ? 0 : 1));
    return picks_ >= bound_ ? std::optional(Side::kFoe) : std::nullopt;
  }
  [[nodiscard]] Side mover() const override { return winner_if((choice_ != nullptr ? 0 : 1) == hero_); }
  [[nodiscard]] std::optional<std::string> objection(Move /*move*/) const override { return std::nullopt; }
  [[nodiscard]] std::optional<std::string> ending() const override {
    return won_ ? std::nullopt : std::optional(endless_ ? "Play goes on for ever." : "The picks have run out.");
  }

  void play(Move move) override {
    const Values values = values_of(spell(move));
    ++picks_;
    if (choice_ != nullptr) {
      const Update& update = std::exchange(choice_, nullptr)->updates[values[0].count().value() - 1];
      for (const Store before = store_; const auto& [output, term] : update.values)
        store_[program_->outputs[output].name] = value_of(term, before);
      arrive(update.location);
      return;
    }
    for (std::size_t i = 0; i < values.size(); ++i) store_[wanted()[i].name] = values[i];
    if (const int next = location_ < 0 ? program_->start : follow(); choice_ == nullptr) arrive(next);
  }

  [[nodiscard]] Move some_move(Random& random, bool /*greedy*/) const override {
    if (choice_ != nullptr) return random.pick(moves());
    Values values;
    for (const Declared& one : wanted())
      values.push_back(one.sort == Sort::kBool ? random.between(0, 1)
                                               : Rational(random.between(-9, 9)) / (one.sort == Sort::kInt ? 1 : 10));
    return move_of(values);
  }

  [[nodiscard]] std::vector<Move> moves() const override {
    constexpr std::size_t kMostInputs = 16;
    std::vector<Move> all;
    for (int number = 1; choice_ != nullptr && number <= std::ssize(choice_->updates); ++number)
      all.push_back(move_of({number}));
    if (choice_ != nullptr) return all;
    if (wanted().size() > kMostInputs ||
        std::ranges::count(wanted(), Sort::kBool, &Declared::sort) < std::ssize(wanted()))
      throw InputError("the environment's choices are too many to list");
    for (int bits = 0; bits < 1 << wanted().size(); ++bits) {
      Values values;
      while (values.size() < wanted().size()) values.emplace_back((bits >> values.size()) & 1);
      all.push_back(move_of(values));
    }
    return all;
  }

  [[nodiscard]] Move parse(std::string_view text) const override { return move_of(values_of(text)); }

  [[nodiscard]] std::vector<Board> boards() const override {
    std::string text = location_ < 0 ? "before the start" : "at " + program_->locations[location_].name;
    for (const auto& [name, value] : store_) text += fmt::format(", {} = {}", name, value.text());
    Board board{.caption = printable(text)};
    if (location_ >= 0) board.values.emplace_back("location", program_->locations[location_].name);
    for (const auto& [name, value] : store_) board.values.emplace_back(name, value.text());
    return {board};
  }

  [[nodiscard]] std::string prompt() const override {
    if (choice_ != nullptr)
      return fmt::format(" picks one of the {} of line {}", plural(std::ssize(choice_->updates), "update"),
                         choice_->line);
    std::vector<std::string> names;
    for (const Declared& one : wanted()) names.push_back(printable(one.name));
    return fmt::format(" picks {}", fmt::join(names, ","));
  }

 private:
  [[nodiscard]] const std::vector<Declared>& wanted() const {
    return location_ < 0 ? program_->outputs : program_->inputs;
  }
  [[nodiscard]] Sort sort_of(std::size_t i) const { return choice_ != nullptr ? Sort::kInt : wanted()[i].sort; }

  [[nodiscard]] Values values_of(std::string_view text) const {
    const auto words = split_words(text, ",");
    bool fits = words.size() == (choice_ != nullptr ? 1 : wanted().size());
    Values values;
    for (std::size_t i = 0; fits && i < words.size(); ++i) {
      const auto number = Rational::parse(words[i]);
      fits = sort_of(i) == Sort::kBool ? words[i] == "true" || words[i] == "false"
                                       : number && (sort_of(i) == Sort::kReal || number->is_whole());
      values.push_back(number.value_or(truth_value(words[i] == "true")));
    }
    if (!fits || (choice_ != nullptr && (values[0] < 1 || values[0] > Rational::of(std::ssize(choice_->updates)))))
      throw InputError(quote(text) + " is not a move: the mover" + prompt());
    return values;
  }

  [[nodiscard]] Move move_of(const Values& values) const {
    std::vector<std::string> words;
    for (const Rational& value : values)
      words.push_back(sort_of(words.size()) == Sort::kBool ? (value == 0 ? "false" : "true") : value.text());
    return move_named(fmt::format("{}", fmt::join(words, ",")));
  }

  /// What the tests of the location's transition come to.
  [[nodiscard]] const Transition& leaf_of(int location) const {
    const Transition* at = &program_->locations[location].transition;
    while (!at->branches.empty()) at = &at->branches[value_of(at->test, store_) != 0 ? 0 : 1];
    return *at;
  }

  /// Takes the location's transition, to the next location or else to the system's choice.
  int follow() {
    const Transition& leaf = leaf_of(location_);
    if (!leaf.updates.empty()) choice_ = &leaf;
    return leaf.location;
  }

  /// Of endless play, once that is in its loop.
  [[nodiscard]] bool system_wins_loop() const {
    std::set<Count> ranks = {program_->locations[location_].rank};
    for (int at = leaf_of(location_).location; at != location_; at = leaf_of(at).location)
      ranks.insert(program_->locations[at].rank);
    switch (program_->objective) {
      case Objective::kSafety:
      case Objective::kCoBuechi: return !ranks.contains(0);
      case Objective::kReach:
      case Objective::kBuechi: return *ranks.rbegin() > 0;
      case Objective::kParity: break;
    }
    return *ranks.rbegin() % 2 == 1;
  }

  /// With no inputs and no update nothing changes, so play that comes back to a location is endless.
  void arrive(int location) {
    for (std::size_t steps = 0; choice_ == nullptr; location = follow()) {
      won_ = program_->winner_at(location_ = location);
      endless_ = ++steps > program_->locations.size();
      if (won_ || endless_ || !program_->inputs.empty()) return;
    }
  }

  std::shared_ptr<const Program> program_;
  int hero_;
  Count bound_;
  Count picks_ = 0;
  Store store_;
  /// -1 until the outputs have their first values.
  int location_ = -1;
  const Transition* choice_ = nullptr;
  std::optional<int> won_;
  bool endless_ = false;
};

}  // namespace
}  // namespace rpg

std::unique_ptr<Referee> script_referee(std::shared_ptr<const rpg::Program> source, int hero, Count bound,
                                        const Values& /*parameters*/) {
  return std::make_unique<rpg::ReactiveReferee>(std::move(source), hero, bound);
}

}  // namespace synth
