"""Fill a page's template. All values are escaped."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def render(template: Path, path: Path, **values: Any) -> None:
    """Write a page from a template in this folder, which extends page.html."""
    loader = FileSystemLoader(template.parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    path.write_text(pages.get_template(template.name).render(values), encoding="utf-8")
