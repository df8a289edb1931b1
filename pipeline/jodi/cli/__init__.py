"""The command line. Each command imports what it needs as it runs, so that `--help` is quick."""

import os
from pathlib import Path

from typer import Context, Typer

from jodi.cli import corpora, curating, more_data, training, translating, workspaces
from jodi.cli.allocator import reuse_freed_arrays, reuse_freed_tables
from jodi.graph.behaviour import warn_if_outdated
from jodi_formats.errors import run_command

app = Typer(
    help="Build versioned parallel corpora, and train translators on them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _before_a_command(context: Context) -> None:
    # These three check the workspace for themselves.
    if context.invoked_subcommand not in ("init", "papers", "stage"):
        warn_if_outdated(Path())
    if context.invoked_subcommand in ("build", "check", "align"):
        reuse_freed_arrays()


# In the order in which `--help` lists them.
_COMMANDS = (
    workspaces.init,
    corpora.build,
    corpora.check,
    corpora.align,
    corpora.diff,
    curating.add,
    curating.review,
    curating.withdraw,
    curating.release,
    more_data.romanise,
    more_data.back_translate,
    more_data.mix,
    training.train,
    training.evaluate,
    training.compare,
    translating.translate,
    translating.attention,
    translating.serve,
    corpora.export,
    workspaces.papers,
    workspaces.show,
)
for command in _COMMANDS:
    app.command()(command)
# Only dvc.yaml calls this one.
app.command(hidden=True)(workspaces.stage)


def main() -> None:
    """Run the `jodi` command."""
    reuse_freed_tables()
    # Or pydantic reads the entry points of every installed package, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    run_command(app)
