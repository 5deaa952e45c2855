#include "synth/sums/row_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/poll.hpp"
#include "base/stats.hpp"

namespace synth::sums {

std::string swap_for(const RowRules& rules) {
  std::string same(rules.letters, 'a');
  std::iota(same.begin(), same.end(), 'a');
  for (int one = 0; one < rules.letters; ++one) {
    for (int another = one; another < rules.letters; ++another) {
      std::string images = same;
      std::swap(images[one], images[another]);
      if (rules.swaps_players(images)) return images;
    }
  }
  return "";
}

void RowSearch::Choice::write(std::string& tape) const {
  write_number(tape, place);
  write_number(tape, option);
}

std::optional<RowSearch::Choice> RowSearch::first_move() {
  for (const Rows::Piece& piece : rows_.pieces_of(rows_.rules().start)) look_at(piece.row);
  return winning_move(rows_.start(), 0);
}

/// A row must be known to be zero before any sum that holds it is reduced, as the check knows that from the start.
void RowSearch::look_at(int row) {
  constexpr int kShortRow = 16;
  if (row >= std::ssize(looked_at_)) looked_at_.resize(rows_.size());
  if (looked_at_[row] || std::ssize(rows_.text(row)) > kShortRow) return;
  looked_at_[row] = true;
  const RowSum alone = {static_cast<Word>(row)};
  if (!winning_move(alone, 0) && !winning_move(alone, 1)) rows_.set_zero(row);
}

bool RowSearch::is_known_lost(const RowSum& sum, int mover) const {
  const int number = decided_[mover].find(sum);
  return sum.empty() || (number != PartIndex::kAbsent && !choices_[mover][number]);
}

std::optional<RowSearch::Choice> RowSearch::winning_move(const RowSum& sum, int mover) {
  if (sum.empty()) return std::nullopt;
  if (const int number = decided_[mover].find(sum); number != PartIndex::kAbsent) return choices_[mover][number];
  const std::optional<Choice> choice = expand(sum, mover);
  const int number = decided_[mover].add(sum);
  choices_[mover].resize(decided_[mover].size());
  return choices_[mover][number] = choice;
}

int RowSearch::moves_in(const RowSum& sum) {
  std::size_t moves = 0;
  for (const Word row : sum) {
    for (const int player : {0, 1}) moves += rows_.options(static_cast<int>(row), player).size();
  }
  return static_cast<int>(moves);
}

std::optional<RowSearch::Choice> RowSearch::expand(const RowSum& sum, int mover) {
  poll();
  ++stats().positions;
  std::vector<Child> children;
  for (int place = 0; place < std::ssize(sum); ++place) {
    if (place > 0 && sum[place] == sum[place - 1]) continue;
    const auto row = static_cast<int>(sum[place]);
    for (int number = 0; const Rows::Option& option : rows_.options(row, mover)) {
      for (const Rows::Piece& piece : option.pieces) look_at(piece.row);
      RowSum next = rows_.after(sum, row, option);
      const Choice choice{place, number++};
      if (is_known_lost(next, 1 - mover)) return choice;
      children.push_back({moves_in(next), choice, std::move(next)});
    }
  }
  std::ranges::stable_sort(children, {}, &Child::cost);
  std::vector<std::pair<Choice, Choice>> replies;
  for (const Child& child : children) {
    const std::optional<Choice> reply = winning_move(child.sum, 1 - mover);
    if (!reply) return child.choice;
    replies.emplace_back(child.choice, *reply);
  }
  std::ranges::sort(replies);
  write_words(lemmas_, sum);
  write_number(lemmas_, mover);
  for (const auto& [choice, reply] : replies) reply.write(lemmas_);
  return std::nullopt;
}

}  // namespace synth::sums
