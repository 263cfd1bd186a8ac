from recnav.runner.call import call, call_apart
from recnav.runner.stage import stage
from recnav.settings.base import NAME_PATTERN
from recnav.settings.study import Settings

settings = Settings(**config)
RESULTS = f"results/{settings.study}"


wildcard_constraints:
    dataset=NAME_PATTERN,
