"""An audit's findings in the terminal."""

import shutil
import sys
import textwrap

import click

from recnav.audit.findings import Finding
from recnav.audit.measure import Measurements
from recnav.errors import spelled

_WIDEST = 100


def print_verdict(audit: Measurements, findings: list[Finding]) -> None:
    """How each input was read, on standard error, then the findings."""
    for name, notes in audit.notes.items():
        _echo(f"{name}: {spelled(' '.join(notes), 'command')}", err=True)
    click.echo(err=True)
    verdict, *others = findings
    _echo(verdict.lead, bold=True)
    _echo(verdict.detail)
    for finding in others:
        _echo(f"- {finding.lead} {finding.detail}" if audit.is_comparison else f"- {finding.lead}")


def _echo(text: str, err: bool = False, bold: bool = False) -> None:
    """Print wrapped, with what the terminal cannot show, or would obey, replaced."""
    encoding = sys.stdout.encoding or "utf-8"
    text = "".join(char if char.isprintable() else " " for char in text)
    text = text.encode(encoding, "replace").decode(encoding)
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    lines = textwrap.fill(text, width, subsequent_indent="  ", break_on_hyphens=False)
    click.secho(lines, err=err, bold=bold or None)
