"""The claims of the paper, each judged from the results of a study."""
