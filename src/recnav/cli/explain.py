"""`recnav explain`."""

from pathlib import Path
from typing import Any

import click

from recnav.cli.options import EPILOG, FILE, as_settings, input_options
from recnav.cli.progress import showing_progress


@click.command(epilog=EPILOG, short_help="Say how one item can be reached, and what links to it.")
@click.argument("links", type=FILE)
@click.argument("item")
@click.option("--before", type=FILE, help="Earlier lists, such as a repair's input, to compare.")
@input_options
def explain(links: Path, item: str, before: Path | None, **options: Any) -> None:
    """Show the shortest path to ITEM, its links in and out, and the lists that it just misses.

    LINKS is anything that `recnav audit` reads. ITEM is an id, or with --items a part of a title.
    """
    from recnav.audit.explain import explain_item
    from recnav.cli.verdict import printable
    from recnav.io.inputs.load import name_sources

    sources = name_sources([before, links] if before else [links])
    with showing_progress():
        lines = explain_item(sources, item, **as_settings(options))
    click.echo("\n".join(map(printable, lines)))
