# The study that runs unless another config is named: the generated sample, with the paper's method.
# README.md in this folder lists every key.
#
# Every other config is merged over this one, so whatever is set here holds for all studies in this
# folder. For a study of your own, copy this file, and pass the copy with --configfile.

study: sample # the folder under results/

# datasets: [sample-films, sample-books]
# algorithms: [cf, cb]
# diversifiers: [none, random, diversify, exprel]
# missions: 1200
# seed: 0
