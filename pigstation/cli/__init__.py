"""The command line: the one place that wires the pages to the station."""

import click

from pigstation.cli.windows import explaining_missing_libraries

with explaining_missing_libraries():
    from pigstation.cli.bench import bench
    from pigstation.cli.card import card
    from pigstation.cli.desktop import launcher
    from pigstation.cli.doctor import doctor
    from pigstation.cli.export import export
    from pigstation.cli.pair import pair
    from pigstation.cli.read import read
    from pigstation.cli.run import run
    from pigstation.cli.self_test import self_test
    from pigstation.cli.teach import teach
    from pigstation.cli.watch import watch


class _RunByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["run", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_RunByDefault,
    commands=[run, launcher, read, pair, watch, teach, export, doctor, bench, card, self_test],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pigstation")
@click.pass_context
def main(context: click.Context) -> None:
    """A score station for Pass the Pigs. With no command, it runs the station."""
    context.with_resource(explaining_missing_libraries())  # Some are only loaded when needed.
