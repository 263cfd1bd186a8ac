import re
from contextlib import contextmanager

import pytest

from recnav.errors import InputError, spelled


@contextmanager
def refused(pattern, caller="command"):
    """Expect an error whose message, as this caller spells it, holds the pattern."""
    with pytest.raises(InputError) as caught:
        yield caught
    message = spelled(caught.value.message, caller)
    assert re.search(pattern, message), message
