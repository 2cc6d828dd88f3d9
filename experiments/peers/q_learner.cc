// Times OpenSpiel's tabular Q-learner on tic-tac-toe, with its best settings.
//
//   q_learner speed GAMES    prints the seconds taken
//   q_learner flawless SEED  prints the games and the seconds of learning until it is flawless

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "open_spiel/algorithms/tabular_q_learning.h"
#include "open_spiel/spiel.h"

using open_spiel::Action;
using open_spiel::State;
using open_spiel::algorithms::TabularQLearningSolver;

// For each unfinished position, the true value of each move for the player who makes it.
using Truth = std::map<std::string, std::map<Action, double>>;

// Returns the value of `state` for the player to move.
double Solve(const State& state, Truth& truth) {
  auto& moves = truth[state.ToString()];
  if (moves.empty()) {
    for (Action action : state.LegalActions()) {
      auto next = state.Child(action);
      moves[action] =
          next->IsTerminal() ? next->PlayerReturn(state.CurrentPlayer()) : -Solve(*next, truth);
    }
  }
  double best = -1;
  for (const auto& [action, value] : moves) best = std::max(best, value);
  return best;
}

// Whether every move that the table likes best keeps the game's value, in every position.
bool IsFlawless(const TabularQLearningSolver& learner, const Truth& truth) {
  const auto& table = learner.GetQValueTable();
  for (const auto& [position, moves] : truth) {
    double best = -1;
    // The highest learned value and, among the moves that have it, the lowest true value.
    std::pair<double, double> chosen = {-2, 0};
    for (const auto& [action, value] : moves) {
      auto found = table.find({position, action});
      best = std::max(best, value);
      chosen = std::max(chosen, {found == table.end() ? 0 : found->second, -value});
    }
    if (-chosen.second != best) return false;
  }
  return true;
}

double SecondsToPlay(TabularQLearningSolver& learner, long games) {
  auto start = std::chrono::steady_clock::now();
  for (long game = 0; game < games; ++game) learner.RunIteration();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main(int count, char** arguments) {
  if (count != 3) return 2;
  const long number = std::stol(arguments[2]);
  auto game = open_spiel::LoadGame("tic_tac_toe");
  TabularQLearningSolver learner(game, /*depth_limit=*/-1, /*epsilon=*/1, /*learning_rate=*/1,
                                 /*discount_factor=*/0.99, /*lambda=*/0);
  if (std::string(arguments[1]) == "speed") {
    std::printf("%f\n", SecondsToPlay(learner, number));
    return 0;
  }

  learner.rng_.seed(number);  // It has no public way to be seeded; see -fno-access-control.
  Truth truth;
  Solve(*game->NewInitialState(), truth);
  long games = 0;
  double seconds = 0;
  for (; !IsFlawless(learner, truth); games += 1000) seconds += SecondsToPlay(learner, 1000);
  std::printf("%ld %f\n", games, seconds);
}
