"""Write reference.md and .env.example from the code. Run by `make docs`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from bot.cli import app
from bot.settings import Settings
from tools import TOOLS

ROOT = Path(__file__).parents[1]
TO_FILL_IN = ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "ANTHROPIC_API_KEY")


def settings() -> Iterator[tuple[str, str, str]]:
    for name, field in Settings.model_fields.items():
        default = "" if field.default is None else str(field.default)
        default = default.lower() if isinstance(field.default, bool) else default
        yield name.upper(), default, field.description or ""


def setting_rows() -> Iterator[str]:
    for name, default, about in settings():
        shown = f"`{default}`" if default else ""
        yield f"| `{name}` | {shown} | {about} |"


def commands(group: Any, parent: Any) -> Iterator[str]:
    for name, command in group.commands.items():
        context = typer.Context(command, parent, name, terminal_width=100, max_content_width=100)
        if hasattr(command, "commands"):
            yield from commands(command, context)
        else:
            yield f"### {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def reference() -> str:
    top = typer.main.get_command(app)
    lines = [
        "# Reference\n",
        "`make docs` writes this page from the code.\n",
        "## Settings\n",
        "They are read from the environment, then from `.env` in the current folder.\n",
        "| Name | Default | Meaning |\n|---|---|---|",
        *setting_rows(),
        "\n## Commands\n",
        "Results go to standard output, and all else "
        "to standard error. A failure exits non-zero.\n",
        *commands(top, typer.Context(top, info_name="hrbot")),
        "## Tools\n",
        "Try one with `hrbot tool NAME --user ID --args JSON`. `?` marks an optional argument.\n",
        "| Tool | Arguments | Result is | What the model is told |\n|---|---|---|---|",
    ]
    for tool in TOOLS.values():
        required = tool.schema["required"]
        arguments = ", ".join(
            f"`{name}`" if name in required else f"`{name}?`" for name in tool.schema["properties"]
        )
        kind = "general" if tool.general else "personal"
        lines.append(f"| `{tool.name}` | {arguments} | {kind} | {tool.description} |")
    return "\n".join(lines) + "\n"


def env_example() -> str:
    entries = []
    for name, default, about in settings():
        line = f"{name}=" if name in TO_FILL_IN else f"# {name}={default}"
        entries.append(f"# {about.replace('`', '')}\n{line}\n")
    return "\n".join(["# Copy this to .env. The environment wins over that file.\n", *entries])


FILES = {"docs/reference.md": reference, ".env.example": env_example}

if __name__ == "__main__":
    for path, write in FILES.items():
        (ROOT / path).write_text(write(), encoding="utf-8")
