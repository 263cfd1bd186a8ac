# Success against held-out accuracy: each rival from its gentlest setting on, and the refinement.
study: accuracy
datasets: [movielens-all]
algorithms: [cf, mf]
n: [5, 10]
simulated_n: [5, 10]
missions: 10000
recognize_targets: true
holdout: {by: users}
scenarios: [point_to_point, by_popularity]
knowledge: [metadata, similarity, neighbors, title]
walkers: [greedy, stochastic]

diversifiers:
  - random
  - diversify
  - exprel
  - alpha_pruning-1.5
  - alpha_pruning-1.1
  - alpha_pruning
  - mmr-0.05
  - mmr
  - mmr-0.3
  - navigable
  - navigable-0.9
  - navigable-refined

methods:
  scenarios:
    by_popularity: {use: point_to_point, draw: popularity}
  diversifiers:
    alpha_pruning-1.5: {use: alpha_pruning, alpha: 1.5}
    alpha_pruning-1.1: {use: alpha_pruning, alpha: 1.1}
    mmr-0.05: {use: mmr, diversity: 0.05}
    mmr-0.3: {use: mmr, diversity: 0.3}
    navigable-0.9: {use: navigable, click_floor: 0.9}
    navigable-refined: {use: navigable, refine: true}
