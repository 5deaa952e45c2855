#include "referees/language/referee.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernel/rules/multiset.hpp"
#include "kernel/rules/rules.hpp"
#include "referees/scripts.hpp"

namespace synth::language {

std::optional<Side> ProgramReferee::winner() const {
  switch (interpreter_.status()) {
    case Interpreter::Status::kPicking:
      return bound_ < kEver && picks_ >= bound_ ? std::optional(Side::kFoe) : std::nullopt;
    case Interpreter::Status::kWon: return mover();
    case Interpreter::Status::kEndless: return winner_if(bound_ == kNoBound && program_->endless_play_serves(hero_));
    case Interpreter::Status::kDrawn: return winner_if(program_->suffices(interpreter_.score(), hero_));
    default: return Side::kFoe;
  }
}

std::optional<std::string> ProgramReferee::ending() const {
  switch (interpreter_.status()) {
    case Interpreter::Status::kPicking: return "The picks have run out.";
    case Interpreter::Status::kDrawn: return score() ? "The score is " + score()->text() + "." : "It is a draw.";
    case Interpreter::Status::kEndless: return "Play goes on for ever.";
    default: return fault();
  }
}

std::optional<Rational> ProgramReferee::score() const {
  const bool has_score = program_->has_scores && interpreter_.status() == Interpreter::Status::kDrawn;
  return has_score ? std::optional(interpreter_.score()) : std::nullopt;
}

std::optional<std::string> ProgramReferee::fault() const {
  return interpreter_.status() == Interpreter::Status::kFaulted ? std::optional(interpreter_.fault()) : std::nullopt;
}

std::vector<std::string> ProgramReferee::fields() const {
  std::vector<std::string> names;
  for (const int index : interpreter_.pending()->names) {
    const Name& name = program_->names[index];
    names.push_back(name.axes.empty() ? name.text : fmt::format("{} ({})", name.text, plural(name.size, "value")));
  }
  return names;
}

std::string ProgramReferee::prompt() const { return fmt::format(" picks {}", fmt::join(fields(), ",")); }
std::vector<std::string> ProgramReferee::picked_entries() const {
  std::vector<std::string> entries;
  for (const int index : interpreter_.pending()->names) {
    for (int offset = 0; offset < program_->names[index].size; ++offset)
      entries.push_back(program_->entry_name(program_->names[index], offset));
  }
  return entries;
}

std::string ProgramReferee::describe(Move move) const {
  const std::string text = spell(move);
  const std::vector<std::string_view> words = split_words(text, ",");
  std::vector<std::string> parts = picked_entries();
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] += fmt::format(" = {}", words.at(i));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// From values that come with their names, in any order.
std::string ProgramReferee::without_names(std::string_view text) const {
  std::map<std::vector<std::string_view>, std::string_view> given;
  std::vector<std::string_view> name;
  const std::string spaced = replaced(std::string(text), "=", " = ");
  const std::vector<std::string_view> words = split_words(spaced, ",()[]");
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] != "=" || i + 1 == words.size()) {
      name.push_back(words[i]);
    } else if (!given.emplace(std::exchange(name, {}), words[++i]).second) {
      throw InputError(quote(text) + " gives a name twice");
    }
  }
  std::string plain;
  for (const std::string& entry : picked_entries()) {
    const auto value = given.extract(split_words(entry, ",[]"));
    if (!value) throw InputError(fmt::format("{} has no value for {}", quote(text), entry));
    plain += fmt::format("{},", value.mapped());
  }
  if (!given.empty() || !name.empty())
    throw InputError(
        fmt::format("{} has more than a move: {}{}", quote(text), program_->symbols[interpreter_.player()], prompt()));
  return plain;
}

Values ProgramReferee::values_of(std::string_view text) const {
  if (text.find('=') != std::string_view::npos) return values_of(without_names(text));
  const std::vector<const Name*> names = interpreter_.picked_names();
  const std::vector<std::string_view> words = split_words(text, ",()");
  if (words.size() != names.size())
    throw InputError(
        fmt::format("{} is not a move: {}{}", quote(text), program_->symbols[interpreter_.player()], prompt()));
  Values values;
  for (const std::string_view word : words) {
    const Name& name = *names[values.size()];
    std::optional<Rational> value = name.kind == Kind::kNumber ? Rational::parse(word) : std::nullopt;
    const std::size_t choices =
        name.kind == Kind::kSymbol ? program_->symbols.size() : (name.kind == Kind::kTruth ? 2 : 0);
    for (Rational listed; listed < Rational::of(static_cast<Count>(choices)); listed = listed + 1) {
      if (program_->spell(name.kind, listed) == word) value = listed;
    }
    if (!value) throw InputError(fmt::format("{} is not a value for {}", quote(word), name.text));
    values.push_back(*value);
  }
  return values;
}

Move ProgramReferee::move_of(const Values& values) const {
  std::vector<std::string> words;
  for (const Name* name : interpreter_.picked_names())
    words.push_back(program_->spell(name->kind, values[words.size()]));
  return move_named(fmt::format("{}", fmt::join(words, ",")));
}

std::optional<std::string> ProgramReferee::objection(Move move) const {
  if (interpreter_.judge(values_of(spell(move))) != Interpreter::Choice::kIllegal) return std::nullopt;
  return fmt::format("line {} does not allow {}", interpreter_.pending()->at.line, spell(move));
}

void ProgramReferee::play(Move move) {
  interpreter_.pick(values_of(spell(move)));
  ++picks_;
}

std::vector<Move> ProgramReferee::moves() const {
  constexpr Count kMostTried = 2'000'000;
  std::vector<Move> all;
  const auto add = [&](const Values& values) {
    all.push_back(move_of(values));
    return true;
  };
  if (!interpreter_.for_each_choice(kMostTried, add))
    throw InputError(fmt::format("the pick of line {} has too many choices to list", interpreter_.pending()->at.line));
  return all;
}

/// A greedy player takes a move that wins at once, if one of her few draws does.
Move ProgramReferee::some_move(Random& random, bool greedy) const {
  constexpr int kDraws = 200;
  constexpr Count kMostTried = 200'000;
  const auto draw = [&] {
    for (int i = 0; i < kDraws; ++i) {
      const auto values = interpreter_.draw(random);
      if (values && interpreter_.judge(*values) != Interpreter::Choice::kIllegal) return move_of(*values);
    }
    Move found = kNoMove;
    interpreter_.for_each_choice(kMostTried, [&](const Values& values) {
      found = move_of(values);
      return random.one_in(2);
    });
    return found;
  };
  const auto wins = [&](Move move) {
    Interpreter after = interpreter_;
    if (move != kNoMove) after.pick(values_of(spell(move)));
    return after.status() == Interpreter::Status::kWon && after.player() == interpreter_.player();
  };
  const Move first = draw();
  if (!greedy || first == kNoMove || wins(first)) return first;
  const Move second = draw();
  return second == kNoMove ? first : second;
}

/// A pick of the indices of a square of the array is shown on that square.
void ProgramReferee::place_moves(const Name& array, Board& board) const {
  if (interpreter_.status() != Interpreter::Status::kPicking) return;
  const std::vector<const Name*> names = interpreter_.picked_names();
  if (!std::ranges::equal(names, array.axes, {}, &Name::kind, &Axis::kind)) return;
  std::map<Move, int> places;
  const auto add = [&](const Values& values) {
    const auto x = array.axes[0].find(values[0]);
    const auto y = array.axes.size() == 1 ? 0 : array.axes[1].find(values[1]);
    if (x && y) places[move_of(values)] = (*y * board.width) + *x;
    return x && y;
  };
  if (interpreter_.for_each_choice(4 * Count{array.size} + 16, add)) board.place = std::move(places);
}

namespace {

/// A short row of whole numbers that change, or a small multiset of numbers.
std::optional<Board> as_heaps(const Program& program, const Name& name, const Values& cells) {
  constexpr std::size_t kMostHeaps = 16;
  const bool is_bag = name.kind == Kind::kNumbers && name.axes.empty();
  const bool is_row = name.kind == Kind::kNumber && name.axes.size() == 1 && name.type.form != Type::Form::kReal;
  if (!name.assigned || (!is_bag && !is_row)) return std::nullopt;
  const auto first = cells.begin() + name.cell;
  const Values numbers = is_bag ? members_of(*first) : Values(first, first + name.size);
  if (numbers.size() > kMostHeaps) return std::nullopt;
  std::vector<std::string> columns;
  std::vector<std::string> sizes;
  for (const Rational& number : numbers) {
    if (is_row) columns.push_back(printable(program.spell(name.axes[0].kind, name.axes[0].values[sizes.size()])));
    sizes.push_back(number.text());
  }
  return heaps_board(name.text, columns, sizes);
}

}  // namespace

std::vector<Board> ProgramReferee::boards() const {
  constexpr int kMostShown = 64;
  constexpr int kLongestRow = 200;
  const Values& cells = interpreter_.memory().cells;
  std::vector<Board> drawn;
  std::vector<std::string> others;
  Board rest;
  for (const int index : interpreter_.variables()) {
    const Name& name = program_->names[index];
    const bool is_row =
        name.axes.size() == 1 && name.kind != Kind::kNumber && !is_multiset(name.kind) && name.size <= kLongestRow;
    if ((name.axes.size() == 2 || is_row) && name.size > 0) {
      // An array that changes is more of a board than a table that doesn't.
      const bool first =
          name.assigned && std::ranges::all_of(drawn, [](const Board& board) { return board.place.empty(); });
      Board board = array_board(*program_, name, cells);
      if (first) place_moves(name, board);
      drawn.insert(board.place.empty() ? drawn.end() : drawn.begin(), std::move(board));
      continue;
    }
    if (auto heaps = as_heaps(*program_, name, cells)) {
      drawn.push_back(*std::move(heaps));
      continue;
    }
    std::vector<std::string> values;
    for (int i = 0; i < std::min(name.size, kMostShown); ++i)
      values.push_back(program_->spell(name.kind, cells[name.cell + i]));
    if (name.size > kMostShown) values.emplace_back("...");
    rest.values.emplace_back(name.text, fmt::format("{}", fmt::join(values, " ")));
    others.push_back(fmt::format("{} = {}", name.text, fmt::join(values, " ")));
  }
  rest.caption = printable(fmt::format("{}", fmt::join(others, ", ")));
  if (!others.empty()) drawn.push_back(std::move(rest));
  return drawn;
}

Board array_board(const Program& program, const Name& array, const Values& cells) {
  using enum Square::Look;
  std::array<std::vector<std::string>, 2> labels;
  if (array.axes.size() == 1) labels[1] = {""};
  for (std::size_t i = 0; i < array.axes.size(); ++i) {
    for (const Rational& index : array.axes[i].values)
      labels[i].push_back(printable(program.spell(array.axes[i].kind, index)));
  }
  Board board = grid_board(labels[0], labels[1]);
  // The first value that is no player stands for an empty square, and the others get their initials where those differ.
  Values pieces = array.type.values;
  const auto blank =
      std::ranges::find_if(pieces, [&](const Rational& value) { return array.kind == Kind::kTruth || value > 1; });
  const std::optional<Rational> empty =
      blank == pieces.end() || array.kind == Kind::kNumber ? std::nullopt : std::optional(*blank);
  if (empty) pieces.erase(blank);
  const auto initial = [&](const Rational& value) {
    return array.kind == Kind::kTruth ? '#' : program.spell(array.kind, value)[0];
  };
  std::ranges::sort(pieces);
  for (int offset = 0; offset < array.size; ++offset) {
    const Rational& value = cells[array.cell + offset];
    Square& square = board.squares[((offset % board.height()) * board.width) + (offset / board.height())];
    square = {kFree, '.'};
    if (value == empty) continue;
    const auto rank = std::ranges::find(pieces, value) - pieces.begin();
    if (array.kind != Kind::kNumber)
      square = {pieces.size() == 1 || rank > 1 ? kMarked : (rank == 0 ? kDarkStone : kLightStone), initial(value)};
    if (array.kind == Kind::kNumber || rank > 1 || std::isgraph(static_cast<unsigned char>(square.symbol)) == 0 ||
        std::ranges::count(pieces, square.symbol, initial) > 1)
      square.label = printable(program.spell(array.kind, value));
  }
  board.caption = array.text;
  if (array.kind == Kind::kSymbol && pieces.size() > 1)
    board.caption += fmt::format(" (dark: {}, light: {})", program.spell(array.kind, pieces[0]),
                                 program.spell(array.kind, pieces[1]));
  return board;
}

}  // namespace synth::language

std::unique_ptr<synth::Referee> synth::script_referee(std::shared_ptr<const language::Program> source, int hero,
                                                      Count bound, const Values& parameters) {
  if (!source->has_open_arrays)
    return std::make_unique<language::ProgramReferee>(std::move(source), hero, bound, parameters);
  auto sized = std::make_shared<const language::Program>(language::closed(*source, parameters));
  return std::make_unique<language::ProgramReferee>(std::move(sized), hero, bound, Values());
}
