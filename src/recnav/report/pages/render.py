"""Fill a page's template. All values are escaped."""

import base64
import hashlib
from functools import cache
from typing import Any

import jinja2

from recnav.errors import spelled
from recnav.report import wording
from recnav.report.pages import charts
from recnav.report.palette import BOW_TIE_COLORS, BOW_TIE_MEANINGS


def render(template: str, **values: Any) -> str:
    """The page as text. Every template extends `page.html`."""
    return _environment().get_template(template).render(values)


def script(name: str) -> dict[str, str]:
    """A script for a page, and the hash by which the page lets it, and no other, run."""
    environment = _environment()
    assert environment.loader
    text = environment.loader.get_source(environment, name)[0]
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"script": text, "script_hash": f"sha256-{digest}"}


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("recnav.report.pages", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": wording.percent,
        "count": wording.count,
        "amount": wording.amount,
        "points": wording.points,
        "number": "{:,}".format,
        "place": "{:.2f}".format,
        "spelled": lambda text: spelled(text, "command"),
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {
        "charts": charts,
        "words": wording,
        "colors": BOW_TIE_COLORS,
        "meanings": BOW_TIE_MEANINGS,
    }
    return environment
