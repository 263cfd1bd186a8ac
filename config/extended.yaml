# Beyond the paper: the navigable diversifier and its rivals, latent vectors, and two more walkers.
study: extended
datasets: [movielens-all, movielens, bookcrossing]
algorithms: [cf, cb, mf, lsa]
n: [2, 3, 4, 5, 10, 20]
missions: 10000
recognize_targets: true
holdout: {by: users} # a fifth of them, on whom accuracy is measured
walkers: [greedy, stochastic, teleport]
further_walkers_on: [random, diversify, exprel, navigable]

diversifiers:
  - none
  - random
  - random-2
  - diversify
  - diversify-2
  - diversify-3
  - exprel
  - exprel-3
  - mutual_proximity
  - alpha_pruning
  - alpha_pruning-1.1
  - mmr
  - mmr-0.05
  - navigable
  - navigable-matched
  - navigable-0.98
  - navigable-any-clicks

methods:
  diversifiers:
    random-2: {use: random, slots: 2}
    diversify-2: {use: diversify, slots: 2}
    diversify-3: {use: diversify, slots: 3}
    exprel-3: {use: exprel, slots: 3}
    alpha_pruning-1.1: {use: alpha_pruning, alpha: 1.1}
    mmr-0.05: {use: mmr, diversity: 0.05}
    navigable-any-clicks: {use: navigable, click_floor: 0}
    navigable-matched: {use: navigable, floor: 0, match_diversify: true}
    navigable-0.98: {use: navigable, floor: 0.98}
