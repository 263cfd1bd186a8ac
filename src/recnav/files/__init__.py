"""Downloads, atomic writes and users' tables."""
