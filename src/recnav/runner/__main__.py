"""The process that `call_apart` starts."""

import json
import sys

from recnav.errors import InputError
from recnav.runner.call import call

if __name__ == "__main__":
    try:
        call(*json.load(sys.stdin))
    except InputError as error:
        sys.exit(f"Error: {error}")
