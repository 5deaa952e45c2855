#include "referees/angel.hpp"

#include <fmt/format.h>

namespace synth {

std::optional<Side> AngelReferee::winner() const {
  if (rounds_ >= game_.bound.value()) return Side::kHero;
  return mover() == Side::kHero && !refuge() ? std::optional(Side::kFoe) : std::nullopt;
}

std::optional<Point> AngelReferee::refuge() const {
  const auto widest = static_cast<int>(std::min<Count>(game_.power, 2 * game_.range(1)));
  for (int ring = 0; ring <= widest; ++ring) {
    for (int i = -ring; i <= ring; ++i) {
      for (const Point step : {Point{i, ring}, Point{i, -ring}, Point{ring, i}, Point{-ring, i}}) {
        if (safe(current_ + step)) return current_ + step;
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> AngelReferee::objection(Move move) const {
  if (mover() == Side::kFoe) return std::nullopt;
  if (move == kNoMove) return "the Angel cannot pass, but she may name her own square";
  const Point square = unpack(move);
  if (norm(square - current_) > game_.power) {
    return fmt::format("{} is more than {} from {}", spell(move), game_.power, synth::spell(current_));
  }
  if (!game_.in_box(square)) return spell(move) + " is outside the box";
  if (burned_.contains(square)) return spell(move) + " is burned";
  return std::nullopt;
}

void AngelReferee::play(Move move) {
  if (mover() == Side::kFoe) {
    if (move != kNoMove) burned_.insert(unpack(move));
    ++burns_made_;
  } else {
    current_ = unpack(move);
    burns_made_ = 0;
    ++rounds_;
  }
}

Move AngelReferee::some_move(Random& random, bool greedy) const {
  const bool devil = mover() == Side::kFoe;
  const int spread = devil && !greedy ? (2 * game_.power) + 1 : game_.power;
  const auto draw = [&] {
    const Point square = current_ + Point{random.between(-spread, spread), random.between(-spread, spread)};
    return pack(devil || safe(square) ? square : refuge().value());
  };
  // Both players like a safe square among safe squares.
  const auto score = [&](Move move) {
    int room = safe(unpack(move)) ? 9 : 0;
    for_each_within(1, [&](Point step) { room += safe(unpack(move) + step) ? 1 : 0; });
    return room;
  };
  return best_draw(greedy, draw, score);
}

std::vector<Move> AngelReferee::moves() const {
  constexpr Count kMostReach = 500;
  Count reach = game_.power * (mover() == Side::kHero ? 1 : game_.bound.value() - rounds_);
  if (game_.box) reach = std::min(reach, 2 * Count{*game_.box});
  if (reach > kMostReach) throw InputError("the squares within the Angel's reach are too many to list");
  std::vector<Move> all;
  for_each_within(static_cast<int>(reach), [&](Point step) {
    if (safe(current_ + step)) all.push_back(pack(current_ + step));
  });
  return all;
}

std::string AngelReferee::spell(Move move) const { return move == kNoMove ? "pass" : synth::spell(unpack(move)); }

Move AngelReferee::parse(std::string_view text) const {
  return lower_case(text) == "pass" ? kNoMove : pack(parse_point(text));
}

Board board_of(const Angel& game, const AngelReferee& referee, std::optional<int> radius) {
  constexpr int kMostRadius = 8;
  const bool whole_box = !radius && game.box && *game.box <= kMostRadius;
  const int reach = whole_box ? *game.box : radius.value_or(std::min(kMostRadius, game.power + 3));
  const Point centre = whole_box ? Point{} : referee.current();
  Board board =
      grid_board(number_labels(centre.x - reach, (2 * reach) + 1), number_labels(centre.y - reach, (2 * reach) + 1));
  for_each_within(reach, [&](Point offset) {
    const Point square = centre + offset;
    board.place.emplace(pack(square), board.place.size());
    if (game.in_box(square))
      board.set(pack(square), referee.safe(square) ? Square::Look::kFree : Square::Look::kBurned,
                referee.safe(square) ? '.' : 'x');
  });
  board.set(referee.anchor(), Square::Look::kDarkStone, referee.safe(referee.current()) ? 'A' : 'a');
  return board;
}

}  // namespace synth
