"""`recnav repair`."""

from pathlib import Path
from typing import Any

import click

from recnav.cli.options import EPILOG, FILE, as_settings, files_among, input_options, result_options
from recnav.cli.progress import showing_progress

_SHARE, _COUNT = click.FloatRange(0, 1), click.IntRange(min=0)


@click.command(epilog=EPILOG, short_help="Make a recommender's lists reachable and navigable.")
@click.argument("links", type=FILE)
@click.option("--previous", type=FILE, help="An earlier repair's lists, to stay close to.")
@click.option("--fewest-swaps", is_flag=True, help="Only connect the lists.")
@click.option("--refine", is_flag=True, help="Improve the lists further by simulated walks.")
@click.option("--click-floor", type=_SHARE, metavar="SHARE", help="The least expected clicks.")
@click.option("--floor", type=_SHARE, metavar="SHARE", help="The least relevance of all lists.")
@click.option("--list-floor", type=_SHARE, metavar="SHARE", help="The least relevance of each.")
@click.option("--max-changes", type=_COUNT, metavar="N", help="The most links not in the input.")
@click.option("--max-depth", type=_COUNT, metavar="K", help="The most clicks from an entry page.")
@click.option("--pin", type=_COUNT, metavar="K", help="Keep each list's top K.")
@click.option("--pin-file", type=FILE, help="Links to keep. A row with no target keeps a page.")
@click.option("--exclude", multiple=True, metavar="ID", help="Never link to it. May be repeated.")
@click.option("--exclude-file", type=FILE, help="A table of ids never to link to.")
@click.option("--within", metavar="COLUMN", help="Link only items with one value in this column.")
@click.option(
    "--forbid",
    multiple=True,
    metavar="RULE",
    help="As in 'genres=Children->Horror'. May be repeated.",
)
@click.option("--forbid-file", type=FILE, help="A table of links that may not exist.")
@click.option("--rules-beat-pins", is_flag=True, help="Remove even pinned links that break a rule.")
@click.option("--fill", type=click.IntRange(min=1), metavar="N", help="Fill short lists to N.")
@click.option("--parquet", is_flag=True, help="Write links.parquet in place of links.csv.")
@click.option("--like-input", is_flag=True, help="Also write the lists in the input's own format.")
@result_options
@input_options
def repair(
    links: Path,
    out: Path,
    excel: bool,
    parquet: bool,
    like_input: bool,
    minimums: tuple[str, ...],
    maximums: tuple[str, ...],
    **options: Any,
) -> None:
    """Swap links until every item can be reached and found, at little cost in clicks.

    LINKS is anything that `recnav audit` reads. Writes links.csv, swaps.csv, unreachable.csv,
    summary.json and a before-and-after report.html. Exits with 1 if the new lists miss --floor or a
    threshold, or leave an allowed item cut off.
    """
    from recnav.audit.folder import PAGE, check_folder
    from recnav.audit.thresholds import breaches, parse_thresholds
    from recnav.cli.verdict import exit_if_failed, print_verdict
    from recnav.repair.api import repair_links
    from recnav.repair.result import files_of

    thresholds = parse_thresholds(minimums, maximums)
    check_folder(out, files_of(parquet), [links, *files_among(options | {"previous": None})])
    with showing_progress():
        result = repair_links(links, **as_settings(options))
        # A threshold that cannot be judged is bad input, so nothing is written before this.
        missed = breaches(result.measurements, thresholds, spare_first=True, spared=result.closed)
        files = result.write(out, excel=excel, parquet=parquet, like_input=like_input)
    print_verdict(result.measurements, result.worded())
    click.echo(f"\nThe new lists are {click.format_filename(out / files[-1 if like_input else 0])}")
    click.echo(f"The full report is {click.format_filename(out / PAGE)}")
    failures = [f"repaired: {failure}" for failure in result.summary["failures"]]
    exit_if_failed(failures + missed)
