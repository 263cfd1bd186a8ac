"""`recnav repair`."""

from pathlib import Path
from typing import Any

import click

from recnav.cli.options import EPILOG, FILE, as_settings, files_among, input_options
from recnav.cli.progress import showing_progress

_SHARE = click.FloatRange(0, 1)


@click.command(epilog=EPILOG, short_help="Make a recommender's lists reachable and navigable.")
@click.argument("links", type=FILE)
@click.option("--fewest-swaps", is_flag=True, help="Only connect the lists.")
@click.option("--refine", is_flag=True, help="Improve the lists further by simulated walks.")
@click.option("--click-floor", type=_SHARE, metavar="SHARE", help="The least expected clicks.")
@click.option("--floor", type=_SHARE, metavar="SHARE", help="The least relevance of all lists.")
@click.option("--list-floor", type=_SHARE, metavar="SHARE", help="The least relevance of each.")
@click.option("--pin", type=click.IntRange(min=0), metavar="K", help="Keep each list's top K.")
@click.option(
    "--exclude", multiple=True, metavar="ID", help="Unlink it, but for pins. May be repeated."
)
@click.option("--exclude-file", type=FILE, help="A table of ids never to link to.")
@click.option("--within", metavar="COLUMN", help="Link only items with one value in this column.")
@click.option("--fill", type=click.IntRange(min=1), metavar="N", help="Fill short lists to N.")
@click.option("--parquet", is_flag=True, help="Write links.parquet in place of links.csv.")
@input_options
def repair(links: Path, out: Path, excel: bool, parquet: bool, **options: Any) -> None:
    """Swap links until every item can be reached and found, at little cost in clicks.

    LINKS is anything that `recnav audit` reads. Writes links.csv, swaps.csv, unreachable.csv,
    summary.json and a before-and-after report.html.
    """
    from recnav.audit.api import paths_in
    from recnav.audit.folder import PAGE, check_folder
    from recnav.cli.verdict import print_verdict
    from recnav.repair.api import files_of, repair_links

    files = files_of(parquet)
    check_folder(out, files, paths_in(links, *files_among(options)))
    with showing_progress():
        result = repair_links(links, **as_settings(options))
        result.write(out, excel=excel, parquet=parquet)
    print_verdict(result.measurements, result.worded())
    click.echo(f"\nThe new lists are {click.format_filename(out / files[0])}")
    click.echo(f"The full report is {click.format_filename(out / PAGE)}")
