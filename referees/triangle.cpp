#include "referees/triangle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "referees/scripts.hpp"
#include "referees/text_referee.hpp"

namespace synth {
namespace {

std::string angles_words(const Angles& angles) {
  return fmt::format("A = {}, B = {}, C = {}", angles[0].text(), angles[1].text(), angles[2].text());
}

Board triangle_board(const Angles& angles) {
  Board board;
  for (const Rational& angle : angles) board.corners.push_back({angle.approximate(), angle.text()});
  return board;
}

class TriangleReferee final : public TextReferee {
 public:
  TriangleReferee(const Triangle& triangle, Count cuts, const Values& parameters)
      : theta_(triangle.theta ? *triangle.theta : kStraight / parameters.at(0)),
        unit_(triangle.theta ? 1 : theta_),
        cuts_(cuts),
        angles_(triangle.start) {}

  [[nodiscard]] std::optional<Side> winner() const override {
    if (mover() == Side::kFoe) return std::nullopt;
    if (std::ranges::count(angles_.value(), theta_) > 0) return Side::kHero;
    return cuts_ == 0 ? std::optional(Side::kFoe) : std::nullopt;
  }
  [[nodiscard]] Side mover() const override { return winner_if(angles_ && !halves_); }

  [[nodiscard]] Move parse(std::string_view text) const override {
    if (!angles_) return move_named(synth::spell(parse_triangle(text)));
    if (halves_ && text != "1" && text != "2") throw InputError("type 1 or 2, for the half that you keep");
    if (halves_) return move_named(text);
    const Cut cut = Cut::parse(text);
    return move_named(fmt::format("{} {}", "ABC"[cut.corner], cut.x.text()));
  }

  [[nodiscard]] std::optional<std::string> objection(Move move) const override {
    if (mover() == Side::kFoe) return std::nullopt;
    const Cut cut = Cut::parse(spell(move));
    if (cut.halves(angles_.value())) return std::nullopt;
    const auto [alpha, beta, gamma] = cut.named(angles_.value());
    return fmt::format("from that corner, the angle must be above {} and below {}", gamma.text(),
                       (kStraight - beta).text());
  }

  void play(Move move) override {
    if (!angles_) {
      angles_ = parse_triangle(spell(move));
    } else if (halves_) {
      angles_ = std::exchange(halves_, std::nullopt).value()[spell(move) == "1" ? 0 : 1];
    } else {
      halves_ = Cut::parse(spell(move)).halves(*angles_);
      if (cuts_ < kEver) --cuts_;
    }
  }

  [[nodiscard]] Move some_move(Random& random, bool /*greedy*/) const override {
    return halves_ ? random.pick(moves()) : kNoMove;
  }
  [[nodiscard]] std::vector<Move> moves() const override {
    if (!halves_) throw InputError("the angles are too many to list");
    return {move_named("1"), move_named("2")};
  }

  [[nodiscard]] std::vector<Board> boards() const override {
    if (!angles_) return {{.caption = "Choose the first triangle, as in 70,60,50."}};
    if (halves_) return {half_board(0), half_board(1)};
    constexpr std::string_view kSketch = R"(      A
       / \
      /  |\       {}
     /  x| \
    B----+--C{})";
    Board board = triangle_board(*angles_);
    board.caption =
        fmt::format(kSketch, angles_words(*angles_), cuts_ < kEver ? "     " + plural(cuts_, "cut") + " left" : "");
    if (cuts_ < kEver) board.values.emplace_back("Cuts left", std::to_string(cuts_));
    return {board};
  }

  [[nodiscard]] std::vector<std::string> fields() const override {
    if (!angles_) return {"A", "B", "C"};
    return halves_ ? std::vector<std::string>{"half"} : std::vector<std::string>{"corner", "angle"};
  }
  [[nodiscard]] std::optional<std::string> ending() const override {
    return winner() == Side::kFoe ? std::optional<std::string>("Mulan has run out of cuts.") : std::nullopt;
  }
  [[nodiscard]] Rational unit() const override { return unit_; }

 private:
  [[nodiscard]] Board half_board(int half) const {
    const std::string number = std::to_string(half + 1);
    Board board = triangle_board(halves_.value()[half]);
    board.caption = number + ": " + angles_words(halves_.value()[half]);
    board.values.emplace_back("Half", number);
    board.place[move_named(number)] = 0;
    return board;
  }

  Rational theta_;
  Rational unit_;
  /// Those that are left.
  Count cuts_;
  std::optional<Angles> angles_;
  /// Set while Shan-Yu is to keep one.
  std::optional<std::array<Angles, 2>> halves_;
};

}  // namespace

Cut Cut::parse(std::string_view text) {
  const std::size_t corner = text.empty() ? std::string_view::npos : std::string_view("abc").find(lower_case(text)[0]);
  const auto words = split_words(text.substr(corner == std::string_view::npos ? text.size() : 1), ",:");
  if (words.size() != 1) throw InputError("type a corner and an angle, as in A 90");
  return {static_cast<int>(corner), parse_angle(words[0])};
}

std::optional<std::array<Angles, 2>> Cut::halves(const Angles& angles) const {
  const auto [alpha, beta, gamma] = named(angles);
  if (x <= gamma || x >= kStraight - beta) return std::nullopt;
  return std::array{Angles{beta, x, kStraight - beta - x}, Angles{gamma, kStraight - x, x - gamma}};
}

std::unique_ptr<Referee> script_referee(const std::shared_ptr<const Triangle>& source, int /*hero*/, Count bound,
                                        const Values& parameters) {
  return std::make_unique<TriangleReferee>(*source, bound, parameters);
}

}  // namespace synth
