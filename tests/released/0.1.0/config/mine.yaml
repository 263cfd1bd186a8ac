study: mine
datasets: [movielens]
sources:
  movielens: { url: films.zip }
  wikipedia: { url: pages.parquet }
algorithms: [cb, liked]
diversifiers: [diversify, "mine:every_other"]
knowledge: [neighbors, "mine:decade"]
methods:
  algorithms:
    liked: { use: "mine:liked", least: 4 }
n: [2, 5]
simulated_n: [5]
missions: 50
steps: 10
figures: { dpi: 50 }
