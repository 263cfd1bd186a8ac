"""`python -m recnav` is the `recnav` command."""

from recnav.cli import main

if __name__ == "__main__":
    main(prog_name="recnav")
