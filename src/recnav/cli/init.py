"""`recnav init`."""

import os
import shlex
import shutil
from pathlib import Path

import click

from recnav.errors import InputError
from recnav.io.atomic import atomic_path

TEMPLATE = Path(__file__).parents[1] / "template"


@click.command(short_help="Make a folder in which Snakemake runs a study.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Give FOLDER a Snakefile that uses the installed rules, with configs and profiles to edit.

    A file that is already there is never changed.
    """
    for parent, _, names in sorted(os.walk(TEMPLATE, followlinks=True)):
        for source in sorted(Path(parent, name) for name in names):
            target = folder / source.relative_to(TEMPLATE)
            click.echo(f"{_add(source, target)} {target}")
    click.echo(f"\nRun the sample study with: cd {shlex.quote(str(folder))} && recnav run")


def _add(source: Path, target: Path) -> str:
    if os.path.lexists(target):
        return "kept   "
    try:
        with atomic_path(target) as draft:
            shutil.copyfile(source, draft)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    return "created"
