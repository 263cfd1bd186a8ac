"""The `recnav` command. One module per subcommand, which imports heavy things only as it runs."""

from typing import Any

import click

from recnav.cli.audit import audit
from recnav.cli.explain import explain
from recnav.cli.init import init
from recnav.cli.repair import repair
from recnav.cli.run import run
from recnav.errors import InputError, spelled


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(spelled(error.message, "command")) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="recnav")
def main() -> None:
    """Measure and repair the reachability and navigability of recommendation networks."""


main.add_command(audit)
main.add_command(repair)
main.add_command(explain)
main.add_command(init)
main.add_command(run)
