"""Reachability and navigability of recommendation networks.

The public names are imported on first use, so that the command line and the workflow start fast.
`__init__.pyi` lists them, for that and for type checkers.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
