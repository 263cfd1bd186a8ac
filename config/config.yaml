study: sample
