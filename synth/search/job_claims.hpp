// How jobs divide a search, by files in a folder that they share. The job that claims a position has it to itself.
// If it is still there a whole turn between saves later, it opens the position, and any job may claim its moves.
// A claim only changes the order of work, so one that is stale or wrong costs nothing but time.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/files.hpp"
#include "synth/search/hasher.hpp"

namespace synth {

class JobClaims {
 public:
  /// A position on a job's path, and the packed lead that it is trying there.
  struct Stop {
    Word position = 0;
    Word lead = 0;
  };

  explicit JobClaims(Path folder) : folder_(std::move(folder)) {}

  /// For the root, or a move of an open position: whether this job may go in. It claims one that is free.
  bool admits(Word position);
  /// For an open position, the move that has to be settled before the others may start.
  [[nodiscard]] std::optional<Word> first_lead(Word position) const;
  void finish(Word position) { unfinished_.erase(position); }
  /// All that is left to do there is in other jobs' hands, until the next pause.
  void wait_for(Word position) { awaited_.insert(position); }

  /// Opens the part of the path that it was on at the last pause too, and gives up its claims off the path.
  void pause_at(const std::vector<Stop>& path);
  /// Frees the positions that it was last kept out of. It is for when their jobs seem to have died.
  void break_claims();

 private:
  [[nodiscard]] Path file_of(Word position, std::string_view kind) const;
  bool claim(Word position);
  bool is_open(Word position);

  Path folder_;
  std::map<Word, Word> first_leads_;
  std::set<Word> entered_;
  std::set<Word> unfinished_;
  std::set<Word> awaited_;
  std::set<Word> last_awaited_;
  std::vector<Stop> last_path_;
};

}  // namespace synth
