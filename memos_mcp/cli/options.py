"""Gives a command the flags of its settings, so that they work before or after its name."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from memos_client.errors import MemosError
from memos_mcp.cli import values
from memos_mcp.cli.running import fail
from memos_mcp.cli.settings import Setting, Settings


def command(function: Callable[..., None], taken: tuple[Setting, ...]) -> Callable[..., None]:
    """Wrap `function(settings, ...)` for typer. A `MemosError` becomes a message and exit status 1."""
    flagged = [setting for setting in taken if setting.flag]

    def wrapper(context: typer.Context, **arguments: Any) -> None:
        flags = context.ensure_object(dict)
        for setting in flagged:
            given = arguments.pop(setting.name)
            text = "\n".join(given) if isinstance(given, list) else str(given or "")
            if text.strip():
                flags[setting.name] = text
        if context.invoked_subcommand:
            return
        try:
            function(Settings(taken, flags), **arguments)
        except MemosError as error:
            fail(str(error))

    context = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
    own = list(inspect.signature(function).parameters.values())[1:]
    signature = inspect.Signature([context, *own, *map(_parameter, flagged)])
    vars(wrapper)["__signature__"] = signature
    wrapper.__name__, wrapper.__doc__ = function.__name__, function.__doc__
    wrapper.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return wrapper


def _parameter(setting: Setting) -> inspect.Parameter:
    is_switch = setting.parse is values.boolean
    kind = bool if is_switch else list[str] | None if setting.parse is values.headers else str | None
    option = typer.Option(
        setting.flag,
        metavar=setting.metavar,
        help=f"{setting.help}. ({setting.variable})",
        rich_help_panel="Settings",
    )
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if is_switch else None,
        annotation=Annotated[kind, option],
    )
