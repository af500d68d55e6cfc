"""The commands, assembled."""

import typer

from memos_mcp.cli import call, client_config, demo, doctor, export, history, serve, sign_ins
from memos_mcp.cli.options import command
from memos_mcp.cli.settings import ACCOUNT, ALL, BEHAVIOUR, SEARCH, SERVING, STATE, STATE_FOLDER, TOOLS

app = typer.Typer(
    add_completion=False,
    # A pretty traceback prints local variables, and the token is one.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_LOCAL = ACCOUNT + TOOLS + BEHAVIOUR + STATE

app.callback(invoke_without_command=True)(command(serve.serve, ALL))
app.command()(command(demo.demo, TOOLS + BEHAVIOUR + SEARCH + SERVING))
app.command()(command(call.call, _LOCAL + SEARCH))
app.command()(command(export.export, _LOCAL))
app.command()(command(history.history, _LOCAL))
app.command()(command(history.undo, _LOCAL))
app.command()(command(sign_ins.secret, STATE_FOLDER))
app.command()(command(sign_ins.grants, STATE_FOLDER))
app.command()(command(doctor.doctor, _LOCAL))
app.command("config")(command(client_config.config, _LOCAL + SEARCH))
