"""tool and search."""

import sys
from typing import Annotated

import typer

from bot.cli import common
from bot.cli.common import AsJson, note


def tool(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as get_leave_balance.")],
    user: Annotated[str, typer.Option(metavar="ID", help="The employee to run it for.")],
    args: Annotated[str, typer.Option(metavar="JSON", help="Its arguments, as an object.")] = "{}",
    mention: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A colleague whom the question mentions.")
    ] = None,
) -> None:
    """Run one tool and print its result. Nothing is changed."""
    import json

    from bot.app import semantic_index_for
    from data import people
    from tools import TOOLS
    from tools.registry import Caller, call, signs_in

    try:
        arguments = json.loads(args)
    except ValueError:
        arguments = None
    signs = signs_in(TOOLS, name, arguments)
    with common.opened() as (settings, home):
        semantic_index = semantic_index_for(settings, home) if name == "search_handbook" else None
        with home.read() as records:
            employee = people.get_current(records, user)
            mentioned = tuple(people.get(records, each) for each in dict.fromkeys(mention or ()))
            caller = Caller(
                records=records,
                employee=employee,
                today=records.today(employee.office),
                mentioned=mentioned,
                signs=signs,
                named=frozenset(person.employee_id for person in mentioned),
                semantic_index=semantic_index,
            )
            result = call(TOOLS, name, caller, arguments)
    if result.is_error:
        note(result.text)
        raise typer.Exit(1)
    common.print_json(result.data)


def search(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="Or -, to read one from each line.")
    ],
    office: Annotated[str | None, typer.Option(help="Only what applies in this office.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many passages.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Search the handbook."""
    from bot.app import semantic_index_for
    from data.handbook.search import search as search_handbook

    with common.opened() as (settings, home):
        key = home.company.find_office(office) if office else None
        semantic_index = semantic_index_for(settings, home)
        lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
        for asked in lines if question == "-" else [question]:
            with home.read() as records:
                found = search_handbook(records, asked.strip(), key, limit, semantic_index)
            if as_json or question == "-":
                entries = [
                    {
                        "source": p.source,
                        "title": p.title,
                        "text": p.text,
                        "page": p.page,
                        "url": p.url,
                    }
                    for p in found
                ]
                common.print_json(entries, indent=None)
            elif found:
                print(
                    common.printable(
                        "\n\n".join(f"{p.title} ({p.citation})\n{p.text}" for p in found)
                    )
                )
            else:
                note(
                    "Nothing found. Try other words, or load a handbook: hrbot import handbook PATH"
                )
