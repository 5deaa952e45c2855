// A proof's lemmas for the checker in lemmas.lean. That knows no symmetry, so each image that play can meet is a lemma
// of its own. It also takes a move whole, where the proof may take its values one by one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <ranges>

#include "base/poll.hpp"
#include "export/lean/finite.hpp"
#include "export/lean/plans.hpp"
#include "export/lean/table.hpp"
#include "kernel/lemmas/checker.hpp"

namespace synth {
namespace {

/// The symmetries that links have led through, as one. Number 0 is the identity.
class LemmaViews {
 public:
  LemmaViews(const BoundProof& bound, Turns& turns) : bound_(bound), turns_(turns), views_(1) {
    views_[0].sources.resize(static_cast<std::size_t>(bound.binding.words) * kWordBits);
    std::iota(views_[0].sources.begin(), views_[0].sources.end(), 0);
  }

  int after(int view, int symmetry) {
    if (symmetry == 0) return view;
    if (const auto found = products_.find({view, symmetry}); found != products_.end()) return found->second;
    View next = views_[view];
    next.chain.push_back(symmetry - 1);
    for (const FactField& field : bound_.binding.fields) {
      for_each_bit({&field.bits, 1}, [&](int bit) {
        const int fact = (field.word * kWordBits) + bit;
        next.sources[fact] = views_[view].sources[bound_.symmetries[symmetry - 1].sources[fact]];
      });
    }
    const auto number = static_cast<int>(std::ranges::find(views_, next.sources, &View::sources) - views_.begin());
    if (number == std::ssize(views_)) views_.push_back(std::move(next));
    return products_[{view, symmetry}] = number;
  }

  /// The fact of the game that a lemma's fact stands for.
  [[nodiscard]] int fact(int view, int of_lemma) const { return views_[view].sources[of_lemma]; }

  /// The step of the game that a link's move stands for. Null where the stage has no such move.
  const Turns::Step* step(int view, int stage, int move) {
    const auto [entry, fresh] = steps_.try_emplace({view, stage});
    const std::vector<Turns::Step>& all = turns_.steps(turns_.at(stage, true));
    for (int step = 0; fresh && step < std::ssize(all); ++step) {
      int image = step;
      for (const int symmetry : views_[view].chain) image = bound_.symmetries[symmetry].steps[stage].at(image);
      entry->second[all[image].number] = &all[step];
    }
    const auto found = entry->second.find(move);
    return found == entry->second.end() ? nullptr : found->second;
  }

 private:
  struct View {
    std::vector<int> sources;
    std::vector<int> chain;
  };

  const BoundProof& bound_;
  Turns& turns_;
  std::vector<View> views_;
  std::map<std::pair<int, int>, int> products_;
  std::map<std::pair<int, int>, std::map<int, const Turns::Step*>> steps_;
};

/// Lean's facts: for each variable in turn, each value that it has in some lemma.
class LeanFacts {
 public:
  LeanFacts(const Binding& binding, const std::vector<int>& variables) : binding_(binding), variables_(variables) {
    for (const Binding::Stage& stage : binding.stages) {
      const Binding::Site& site = binding.sites[stage.site];
      for (const auto& [variable, listed] : site.listed) {
        for (const Rational& value : listed.values) numbers_[variable][value];
      }
      for (std::size_t i = 0; i < site.exact.size(); ++i) numbers_[site.exact[i].variable][stage.values[i]];
    }
    for (const int variable : variables) {
      if (numbers_[variable].empty()) numbers_[variable][0];
      for (auto& entry : numbers_[variable]) entry.second = size_++;
    }
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool are_few() const {
    return std::ranges::all_of(variables_,
                               [&](int variable) { return numbers_.at(variable).size() <= kMostNarrowValues; });
  }

  /// How the lemmas of a stage become masks. A variable that does not matter there may have any value.
  struct Reading {
    Bits common;
    /// By the kernel's fact, or -1.
    std::vector<int> facts;
  };

  const Reading& reading(int index) {
    if (const auto found = readings_.find(index); found != readings_.end()) return found->second;
    const Binding::Stage& stage = binding_.stages[index];
    const Binding::Site& site = binding_.sites[stage.site];
    Reading made{Bits(size_), std::vector<int>(static_cast<std::size_t>(binding_.words) * kWordBits, -1)};
    for (const int variable : variables_) {
      const std::map<Rational, int>& numbers = numbers_.at(variable);
      if (!std::ranges::binary_search(binding_.rules.places[site.place].live, variable)) {
        for (const int fact : std::views::values(numbers)) made.common.set(fact);
      } else if (const auto listed = site.listed.find(variable); listed != site.listed.end()) {
        for (std::size_t i = 0; const Rational& value : listed->second.values)
          made.facts[listed->second.fact(i++)] = numbers.at(value);
      } else {
        const auto exact = std::ranges::find(site.exact, variable, &NamedVariable::variable);
        made.common.set(numbers.at(stage.values.at(exact - site.exact.begin())));
      }
    }
    return readings_[index] = std::move(made);
  }

  [[nodiscard]] std::string board() const {
    std::vector<std::string> facts;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      for (const auto& entry : numbers_.at(variables_[i]))
        facts.push_back(fmt::format("({}, {})", i, entry.first.text()));
    }
    return fmt::format("⟨{}, [{}], plans⟩", variables_.size(), fmt::join(facts, ", "));
  }

  /// Some value for each variable.
  [[nodiscard]] std::string start() const {
    std::vector<std::string> values;
    for (const int variable : variables_) values.push_back(numbers_.at(variable).begin()->first.text());
    return fmt::format("[{}]", fmt::join(values, ", "));
  }

 private:
  const Binding& binding_;
  const std::vector<int>& variables_;
  std::map<int, std::map<Rational, int>> numbers_;
  int size_ = 0;
  std::map<int, Reading> readings_;
};

class LemmaWriter {
 public:
  LemmaWriter(const FiniteTask& task, const LeanPlans& plans)
      : task_(task),
        plans_(plans),
        bound_(task.game.rules(), task.proof),
        turns_(bound_.binding),
        views_(bound_, turns_),
        facts_(bound_.binding, plans.variables) {}

  std::optional<FiniteProof> write() {
    // With running totals, a lemma stands for states that are not in its mask.
    if (!facts_.are_few() || !bound_.binding.totals.empty()) return std::nullopt;
    image_of(task_.proof.lemmas.root(), 0);
    for (std::size_t next = 0; next < images_.size();) {
      Image& image = images_[next++];
      add_links(image, image.lemma, image.view, 0);
    }
    for (int number = 0; const auto& entry : by_mask_) entry.second->number = number++;
    const std::string name = fmt::format("{}Lemmas", lean_side(task_.proof.winner).substr(1));
    const std::string text = fmt::format(
        "namespace {0}\n\n{1}noncomputable def board : Board := {2}\n\n"
        "theorem described : board.Describes rules stateAt := by unfold Board.Describes; eq_refl\n\n{3}\nend {0}\n\n",
        name, plans_.text, facts_.board(), data() + theorems());
    return FiniteProof{
        {text, seconds()},
        fmt::format("Lemmas.{0} (lemmas := {1}.lemmas) {2} {1}.described {1}.checked (by decide +kernel)",
                    task_.must_end ? "wins" : "holdsOut", name, facts_.start())};
  }

 private:
  struct Image {
    LemmaId lemma = 0;
    int view = 0;
    int number = 0;
    /// Each has a move's number.
    std::vector<std::pair<Count, const Image*>> links;
  };
  static constexpr int kLemmasInRow = 64;
  static constexpr Count kLemmasInTheorem = 2048;

  const Image* image_of(LemmaId lemma, int view) {
    const LeanFacts::Reading& reading = facts_.reading(bound_.stage_of(lemma));
    Bits mask = reading.common;
    for_each_bit(task_.proof.lemmas.facts(lemma), [&](int fact) {
      if (const int own = reading.facts[views_.fact(view, fact)]; own >= 0) mask.set(own);
    });
    Image*& image = by_mask_[{lemma, as_number(mask)}];
    if (image == nullptr) image = &images_.emplace_back(Image{lemma, view});
    return image;
  }

  /// `move` is the number of the values that have been picked on the way from the image's own lemma.
  void add_links(Image& image, LemmaId lemma, int view, Count move) {
    constexpr Count kMostLinks = 1'000'000;
    constexpr Count kMostNativeLinks = 30'000'000;
    poll();
    const Binding::Site& site = bound_.site_of(lemma);
    const Place& place = task_.rules.places[site.place];
    for (const Link& link : task_.proof.lemmas.links(lemma)) {
      const Turns::Step* step = views_.step(view, bound_.stage_of(lemma), link.move);
      if (step == nullptr) continue;
      Count number = move;
      for (std::size_t i = site.picked; const Rational& value : step->picked) {
        const PickDigit& digit = plans_.digits[site.place][i++];
        number += (value - digit.first).count().value() * digit.weight;
      }
      const int picked = site.picked + static_cast<int>(step->picked.size());
      const bool is_whole = picked == std::ssize(place.picks);
      const bool fits = link.lemma != kSettled && bound_.site_of(link.lemma).picked == (is_whole ? 0 : picked);
      const int next_view = views_.after(view, link.symmetry);
      if (fits && !is_whole && bound_.site_of(link.lemma).place == site.place) {
        add_links(image, link.lemma, next_view, number);
      } else if (fits && is_whole) {
        image.links.emplace_back(number, image_of(link.lemma, next_view));
      } else if (place.mover == task_.proof.winner) {
        // The move needs no lemma. Lean looks at how the game ends once this link has failed.
        image.links.emplace_back(number, &image);
      }
      require_fits_lean(static_cast<double>(++links_), task_.native ? kMostNativeLinks : kMostLinks, "links");
      if (place.mover == task_.proof.winner) return;
    }
  }

  [[nodiscard]] std::string data() const {
    constexpr int kFieldBits = 16;
    const auto move_bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(plans_.moves)));
    const auto lemma_bits = static_cast<int>(std::bit_width(images_.size()));
    const auto shifted = [](const mpz_class& number, Count bits) {
      return mpz_class(number << static_cast<mp_bitcnt_t>(bits));
    };
    LeanTable table{"table", "(Nat × Nat)"};
    mpz_class heads;
    mpz_class links;
    Count first = 0;
    for (const auto& [key, image] : by_mask_) {
      mpz_class head = key.second;
      for (const Count field : {Count{std::ssize(image->links)}, first, Count{bound_.site_of(image->lemma).place}})
        head = shifted(head, kFieldBits) + field;
      heads += shifted(head, Count{image->number % kLemmasInRow} * ((3 * kFieldBits) + facts_.size()));
      for (const auto& [move, target] : image->links)
        links += shifted(shifted(target->number, move_bits) + move, first++ * (move_bits + lemma_bits));
      if ((image->number + 1) % kLemmasInRow != 0 && image->number + 1 < std::ssize(images_)) continue;
      table.rows[image->number / kLemmasInRow] = fmt::format("0x{}, 0x{}", heads.get_str(16), links.get_str(16));
      heads = links = first = 0;
    }
    return fmt::format("{}noncomputable def lemmas : Lemmas := .unpack table {} {} {} {}\n\n", table.definitions(),
                       images_.size(), facts_.size(), move_bits, lemma_bits);
  }

  /// The kernel keeps all that it works out until a theorem is done, so each has only so many lemmas.
  [[nodiscard]] std::string theorems() const {
    const Count size = std::ssize(images_);
    const Count step = task_.native ? size : kLemmasInTheorem;
    const std::string check =
        fmt::format("lemmas.check (board.outlines {}) {}", lean_side(task_.proof.winner), task_.must_end);
    std::string text;
    std::string all = "part0";
    for (Count first = 0; first < size; first += step) {
      text += fmt::format("theorem part{} : {} {} {} = true := by {}\n", first / step, check, first,
                          std::min(step, size - first), task_.tactic());
      if (first > 0) all = fmt::format("Lemmas.check_more ({}) part{}", all, first / step);
    }
    return text + fmt::format("theorem checked : {} 0 lemmas.size = true := {}\n", check, all);
  }

  [[nodiscard]] double seconds() const {
    constexpr double kForChecker = 10;
    constexpr double kStepsInSecond = 300;
    constexpr double kNativeStepsInSecond = 8000;
    const auto steps = static_cast<double>(links_ + (2 * std::ssize(images_)));
    return kForChecker + (steps / (task_.native ? kNativeStepsInSecond : kStepsInSecond));
  }

  const FiniteTask& task_;
  const LeanPlans& plans_;
  BoundProof bound_;
  Turns turns_;
  LemmaViews views_;
  LeanFacts facts_;
  std::deque<Image> images_;
  /// In Lean's order, in which links still point to earlier lemmas.
  std::map<std::pair<LemmaId, mpz_class>, Image*> by_mask_;
  Count links_ = 0;
};

}  // namespace

std::optional<FiniteProof> lean_by_lemmas(const FiniteTask& task) {
  if (task.counts) return std::nullopt;
  const std::optional<LeanPlans> plans = lean_plans(task.rules, task.text);
  return plans ? LemmaWriter(task, *plans).write() : std::nullopt;
}

}  // namespace synth
