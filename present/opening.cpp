#include "present/opening.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/prose.hpp"
#include "strategy/defence.hpp"

namespace synth {
namespace {

/// The loser's moves that get one answer.
struct Answer {
  std::string text;
  std::vector<std::string> moves;
};

bool has_cycle(const Lemmas& lemmas) {
  for (LemmaId lemma = kFirstLemma; lemma < lemmas.size(); ++lemma) {
    if (std::ranges::any_of(lemmas.links(lemma), [&](const Link& link) { return link.lemma >= lemma; })) return true;
  }
  return false;
}

/// "x,y", where moves are values that have names.
std::string names_of_move(const Referee& referee) {
  if (referee.winner() || referee.fields() == std::vector<std::string>{"move"}) return "";
  return printable(fmt::format("{}", fmt::join(referee.fields(), ",")));
}

class Opening {
 public:
  Opening(const Game& game, const Proof& proof) : game_(game), proof_(proof), player_(make_player(game, proof)) {}

  /// Starts again, and plays the loser's moves with their answers. Returns the last answer, or else the opening.
  std::string play(const std::vector<std::string>& line) {
    referee_ = make_referee(game_);
    player_->restart();
    std::string answer = winner_moves();
    for (const std::string& text : line) answer = answer_to(referee_->parse(text));
    return answer;
  }

  [[nodiscard]] const Referee& referee() const { return *referee_; }

  /// After the line. The largest group comes last.
  std::vector<Answer> answers(const std::vector<std::string>& line) {
    play(line);
    std::vector<std::string> moves;
    for (const Move move : is_losers_turn() ? listed_moves(*referee_) : std::vector<Move>())
      moves.push_back(referee_->spell(move));
    std::vector<Answer> groups;
    for (const std::string& move : moves) {
      const std::string answer = play(joined(line, {move}));
      const auto same = std::ranges::find(groups, answer, &Answer::text);
      (same != groups.end() ? *same : groups.emplace_back(Answer{answer})).moves.push_back(move);
    }
    std::ranges::stable_sort(groups, {}, [](const Answer& group) { return group.moves.size(); });
    return groups;
  }

  /// With the loser's moves in brackets.
  std::string best_defence() {
    // Where play need not end, a few turns show how it goes.
    const int most_turns = game_.served_by_endless_play(proof_.winner) && has_cycle(proof_.lemmas) ? 60 : 10'000;
    const Defence defence(&proof_);
    std::string line = play({});
    for (int turn = 0; turn < most_turns && is_losers_turn(); ++turn) {
      const Move move = defence.best(*referee_, *player_);
      if (move == kNoMove) break;
      line += " [" + printable(referee_->spell(move)) + "]";
      if (const std::string answer = answer_to(move); !answer.empty()) line += " " + answer;
    }
    return trimmed(referee_->winner() ? line : line + " ...");
  }

 private:
  [[nodiscard]] bool is_losers_turn() const { return !referee_->winner() && referee_->mover() != proof_.winner; }

  std::string winner_moves() {
    constexpr std::size_t kMostRunning = 40;
    std::vector<std::string> moves;
    while (!referee_->winner() && referee_->mover() == proof_.winner && moves.size() < kMostRunning) {
      const Move move = player_->choose(*referee_);
      moves.push_back(printable(referee_->spell(move)));
      referee_->play(move);
    }
    return fmt::format("{}{}", fmt::join(moves, " "), moves.size() == kMostRunning ? " ..." : "");
  }

  std::string answer_to(Move move) {
    player_->observe(*referee_, move);
    referee_->play(move);
    return winner_moves();
  }

  const Game& game_;
  const Proof& proof_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Referee> referee_;
};

std::string group_words(const Answer& group, const std::vector<Answer>& all) {
  constexpr std::size_t kMostNamed = 6;
  if (&group == &all.back() && group.moves.size() > 2)
    return all.size() == 1 ? "any move" : fmt::format("any of the other {}", group.moves.size());
  const std::size_t named = std::min(kMostNamed, group.moves.size());
  return printable(
      fmt::format("{}{}", fmt::join(std::span(group.moves).first(named), " or "),
                  named < group.moves.size() ? fmt::format(" or {} more", group.moves.size() - named) : ""));
}

/// Under a group, the tree goes on from its first move.
void add_tree(Opening& opening, const std::vector<std::string>& line, int levels, std::vector<std::string>& items) {
  const std::size_t most = levels == 1 && line.empty() ? 8 : 16;
  const std::vector<Answer> groups = opening.answers(line);
  const std::string indent(2 * line.size(), ' ');
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i == most && i + 1 < groups.size()) {
      items.push_back(fmt::format("{}({} more answers)", indent, groups.size() - 1 - most));
      i = groups.size() - 1;
    }
    items.push_back(fmt::format("{}[{}] {}", indent, group_words(groups[i], groups),
                                groups[i].text.empty() ? "needs no answer yet" : groups[i].text));
    if (levels == 1) continue;
    std::vector<std::string> below;
    add_tree(opening, joined(line, {groups[i].moves[0]}), levels - 1, below);
    if (!below.empty() && groups[i].moves.size() > 1)
      items.back() += ", and then, after " + printable(groups[i].moves[0]) + ":";
    items = joined(std::move(items), below);
  }
}

/// The position after the opening, with each answer but the commonest on the square that calls for it.
std::vector<Board> answer_boards(Opening& opening) {
  const std::vector<Answer> groups = opening.answers({});
  if (groups.empty()) return {};
  opening.play({});
  std::vector<Board> boards = opening.referee().boards();
  for (const Answer& group : boards.empty() ? std::vector<Answer>() : groups) {
    for (const std::string& text : group.moves) {
      const Move move = opening.referee().parse(text);
      if (!boards[0].place.contains(move) || group.text.empty() ||
          (group.text == groups.back().text && group.moves.size() > 2))
        continue;
      boards[0].set(move, Square::Look::kMarked, '*');
      if (text_width(group.text) <= 5) boards[0].label(move, group.text);
      boards[0].caption = "The moves that need an answer of their own";
    }
  }
  return boards;
}

std::string dot_text(const std::string& text) {
  return '"' + replaced(replaced(replaced(text, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;") + '"';
}

}  // namespace

Section explain_opening(const Game& game, const Proof& proof, Detail detail) {
  const std::string loser = game.player(other(proof.winner));
  if (make_referee(game)->winner()) return {"The game is over before it starts."};
  Opening opening(game, proof);
  const auto start = make_referee(game);
  std::string first = opening.play({});
  const std::string names = names_of_move(opening.referee());
  if (!first.empty() && first.find(' ') == std::string::npos && !start->fields().empty())
    first = printable(start->describe(start->parse(first)));
  Section section{.gist = fmt::format("{}'s strategy {}rests on {}.", capitalised(game.player(proof.winner)),
                                      first.empty() ? "" : "opens with " + first + ", and ",
                                      plural(proof.lemmas.size(), "lemma"))};
  section.text =
      fmt::format("{} Below, {}'s moves are in square brackets, each before its answer.", section.gist, loser);
  if (!names.empty()) section.text += fmt::format(" A move of {} is {}.", printable(loser), names);
  add_tree(opening, {}, detail == Detail::kBrief ? 1 : 2, section.items);
  section.boards = answer_boards(opening);
  if (!section.boards.empty() && !section.boards[0].caption.starts_with("The moves")) section.boards.clear();
  for (const std::string& line : wrapped("The best defence: " + opening.best_defence(), kTextWidth - 2))
    section.items.push_back(line);
  for (Board& board : opening.referee().boards()) {
    board.caption = "After the best defence" + (board.caption.empty() ? "" : ": " + board.caption);
    section.boards.push_back(std::move(board));
  }
  return section;
}

std::string opening_dot(const Game& game, const Proof& proof, const std::string& prefix) {
  constexpr std::size_t kMostNodes = 60;
  Opening opening(game, proof);
  const std::string first = opening.play({});
  std::string text =
      fmt::format("  {}0 [label={}];\n", prefix,
                  dot_text(printable(game.player(proof.winner)) + (first.empty() ? " waits" : " plays " + first)));
  std::vector<std::vector<std::string>> lines(1);
  for (std::size_t parent = 0; parent < lines.size() && lines.size() < kMostNodes; ++parent) {
    const std::vector<Answer> groups = opening.answers(lines[parent]);
    for (const Answer& group : groups) {
      const std::string shown =
          group.moves.size() > 1 ? fmt::format("{}, such as {}", group_words(group, groups), printable(group.moves[0]))
                                 : group_words(group, groups);
      text += fmt::format("  {0}{2} [label={3}];\n  {0}{1} -> {0}{2} [label={4}];\n", prefix, parent, lines.size(),
                          dot_text(group.text), dot_text(group.moves.size() > 2 ? shown : group_words(group, groups)));
      lines.push_back(joined(lines[parent], {group.moves[0]}));
    }
  }
  return text;
}

}  // namespace synth
