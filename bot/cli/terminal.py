"""The terminal front end: the same answers, cards and actions as Slack, with numbered choices."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text as Styled

from bot import answering
from bot.agent.model import Conversation, Reply, Results
from bot.answering import mentions
from bot.app import Bot
from bot.cli.common import note, printable
from bot.ui import actions
from bot.ui.cards import Button, Card, Change, Fact, Notice, Quote, Subject, Table
from bot.ui.drawing import draw
from bot.ui.feedback import offer_to_list
from bot.ui.forms import Field, Form
from bot.ui.home_tab import overview
from data import people
from data.conversations import Place
from data.conversations.languages import chosen, language_for
from data.imports.uploads import Upload
from data.language.words import Language, Refusal, Text, say, storable
from data.people.employee import Employee
from tools.panels import Panel, in_words

HELP = "Ask a question, or type /help."
COMMANDS = """\
/leave [TYPE START [END] [morning|afternoon|HOURS]]  request leave
/hr [MESSAGE]  write to HR
/home          balances, coming leave and what waits for you
/as ID         become another employee, and see their messages
/quit          stop
A number presses that button. @ID in a question mentions a colleague."""


class Terminal:
    def __init__(self, bot: Bot, employee_id: str, *, trace: bool = False) -> None:
        self.failed = False
        self._bot = bot
        self._tracing = trace
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._buttons: list[Button] = []
        self._unread: list[Notice] = []
        self._become(employee_id)

    @property
    def who(self) -> str:
        return f"{self._me.employee_id} {self._me.name} ({self._me.office})"

    def run(self) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            while (line := self._read(f"{self._me.employee_id}> ")) not in ("/quit", "/exit"):
                if line:
                    self.hear(line)
        self.failed &= not sys.stdin.isatty()

    def hear(self, line: str) -> None:
        line = storable(line)
        command, _, rest = line.partition(" ")
        try:
            if line.isdecimal() and self._buttons:
                self._press(line)
            elif command == "/as":
                self._become(rest.strip())
                note(f"You are {self.who}.")
                self._deliver(Change())
            elif command == "/leave":
                self._act(Button("leave_request", ""), _leave_fields(rest.split()))
            elif command == "/hr":
                self._act(Button("case_write", ""), {"summary": rest} if rest else None)
            elif command == "/home":
                self._home()
            elif command.startswith("/"):
                note(COMMANDS)
            else:
                self._ask(line)
        except Refusal as refusal:
            self.failed = True
            note(self._say(refusal.text))

    def _become(self, employee_id: str) -> None:
        with self._bot.home.read() as records:
            self._me = people.get_current(records, employee_id)
            self._language: Language = language_for(records, self._me)
            self._today = records.today(self._me.office)
        self._buttons = []

    def _ask(self, question: str) -> None:
        place = Place(f"terminal:{self._me.employee_id}", "", is_top_level=True)
        with self._bot.home.read() as records:
            named = mentions.by_employee_id(records, question)
        answer = answering.answer(
            self._bot, self._me, named.text, place, self._trace, mentioned=named.mentioned
        )
        with self._bot.home.write() as records:
            turn_id, subjects = answering.keep(
                self._bot, records, self._me, named.text, place, answer
            )
        self._language, self._buttons = answer.language, []
        self.failed |= answer.outcome == "failed"
        said = "\n".join(filter(None, [*answer.notices, answer.text, answer.not_done]))
        for i, run in enumerate(re.split(r"\*\*(.+?)\*\*", said and f"{said}\n")):
            self._console.print(printable(run), style="bold" if i % 2 else None, end="")
        if answer.quote:
            self._print(f"  > {answer.quote}", "italic")
        for card in answer.figures_as_cards:
            self._body(card, margin="  " if said else "")
        if answer.sources:
            self._print(f"  {say(answer.sources_heading, answer.language)}", "dim")
        for passage in answer.sources:
            self._print(f"  • {passage.title} ({passage.url or passage.citation})", "dim")
        for line in answer.small_print:
            self._print(f"  {line}", "dim")
        for line in answer.gentle_lines:
            self._print(line)
        self._show(subjects)
        if answer.asks_to_list:
            self._card(offer_to_list(answer.missed_searches, turn_id))
        if answer.next_steps:
            self._offer(answer.next_steps, after=" ")
        self._print("")

    def _press(self, number: str) -> None:
        if len(number) > 3 or not 1 <= int(number) <= len(self._buttons):
            raise Refusal("That button no longer works.")
        self._act(self._buttons[int(number) - 1], None)

    def _act(self, button: Button, fields: dict[str, str] | None) -> None:
        value = str(button.value)
        if fields is None and actions.has_form(button.action_id):
            with self._bot.home.read() as records:
                form = actions.form_for(button.action_id, actions.Click(records, self._me, value))
            fields = self._fill_in(form)
        if not self._is_sure(button, fields or {}):
            return
        if actions.is_slow(button.action_id):
            change = actions.act_slowly(
                button.action_id,
                self._bot.home,
                actor=self._me,
                value=value,
                fields=fields or {},
                importer=_no_uploads,
            )
        else:
            signs = actions.signs_in(fields or {})
            with self._bot.home.write() as records:
                click = actions.Click(records, self._me, value, fields or {}, signs)
                change = actions.act(button.action_id, click)
        self._buttons = []
        if change.aside:
            self._print(self._say(change.aside))
        self._deliver(change)

    def _fill_in(self, form: Form) -> dict[str, str]:
        for card in form.intro:
            self._card(card)
        entered: dict[str, str] = {}
        for field in form.fields:
            if field in form.shown(entered) and field.kind not in ("person", "time"):
                entered[field.name] = self._fill(field)
        return entered

    def _is_sure(self, button: Button, fields: dict[str, str]) -> bool:
        if actions.asks_first(button.action_id):
            with self._bot.home.rehearse() as records:
                click = actions.Click(records, self._me, str(button.value), fields)
                question = actions.question_before(button.action_id, click)
            for card in question.intro:
                self._card(card)
        elif button.warning:
            self._print(self._say(button.warning))
        else:
            return True
        return self._read(f"{self._say(button.label).rstrip('…')}? [y/N] ").lower() in ("y", "yes")

    def _fill(self, field: Field) -> str:
        hint = " / ".join(field.options) or ("YYYY-MM-DD" if field.kind == "date" else "")
        if field.kind == "tick":
            hint = "yes / no"
        default = field.initial or ("-" if field.optional else "")
        label = self._say(field.label)
        if field.read_by:
            label += f" ({self._say(field.read_by)})"
        if hint:
            label += f" ({hint})"
        if default:
            label += f" [{default}]"
        typed = self._read(f"{label}: ")
        return field.initial if typed in ("", "-") else typed

    def _deliver(self, change: Change) -> None:
        """Show what is for this person, and keep the rest until someone becomes its reader."""
        self._unread += change.notices
        mine = [notice for notice in self._unread if notice.to.employee_id == self._me.employee_id]
        self._unread = [notice for notice in self._unread if notice not in mine]
        announced = {subject for notice in mine for subject in notice.subjects}
        self._show(
            [subject for subject in dict.fromkeys(change.redraw) if subject not in announced]
        )
        for notice in mine:
            if notice.text:
                self._print(self._say(notice.text))
            if notice.file:
                name, content = notice.file
                is_text = name.endswith((".csv", ".json"))
                self._print(content.decode("utf-8-sig") if is_text else f"[{name}]")
            self._show(notice.subjects)
        for other in dict.fromkeys(notice.to for notice in change.notices if notice not in mine):
            self._print(f"→ {other.name}: /as {other.employee_id}", "dim")
        if mine or change.redraw:
            self._print("")

    def _home(self) -> None:
        self._buttons = []
        with self._bot.home.read() as records:
            self._language = chosen(records, self._me.employee_id) or self._language
            for heading, cards in overview(records, self._me):
                self._print(self._say(heading or ""), "bold underline")
                for card in cards:
                    self._card(card)

    def _show(self, subjects: Sequence[Subject]) -> None:
        with self._bot.home.read() as records:
            for subject in subjects:
                self._card(draw(records, subject, self._me))

    def _card(self, card: Card) -> None:
        heading = " · ".join(self._say(each) for each in [card.title or "", *card.details])
        self._print(" ".join(filter(None, ["┌", card.mark, heading])), "bold")
        self._body(card, margin="│ ")
        self._offer(card.choices, after="└")

    def _body(self, card: Card, *, margin: str) -> None:
        for fact in card.fields:
            self._fact(fact, margin)
        for line in card.lines:
            quote = "> " if isinstance(line, Quote) else ""
            for each in self._say(line).split("\n"):
                self._print(margin + quote + each)
        if card.table:
            self._table(card.table)
        if card.small_print:
            self._print(margin + " · ".join(self._say(each) for each in card.small_print), "dim")

    def _fact(self, fact: Fact, margin: str) -> None:
        [words] = in_words([Panel(fields=[fact])], self._language, self._today)
        line = Styled(printable(margin + words))
        line.highlight_words([printable(self._say(fact.value))], "bold")
        self._console.print(line)

    def _table(self, table: Table) -> None:
        grid = Grid(*(printable(self._say(heading)) for heading in table.headings), box=None)
        for row in table.rows:
            grid.add_row(*(printable(self._say(cell)) for cell in row))
        self._console.print(grid)

    def _say(self, words: object) -> str:
        return say(words, self._language, self._today)

    def _offer(self, buttons: Sequence[Button], *, after: str) -> None:
        first = len(self._buttons) + 1
        self._buttons += buttons
        choices = (f"[{n}] {self._say(b.label)}" for n, b in enumerate(buttons, first))
        self._print(f"{after} {'  '.join(choices)}".rstrip(), "green")

    def _trace(self, step: Conversation | Reply | Results) -> None:
        if not self._tracing:
            return
        if isinstance(step, Conversation):
            note(f"→ system: {step.system}→ tools: {', '.join(tool.name for tool in step.tools)}")
            for message in step.opening():
                note(f"→ {message['role']}: {message['content']}")
        elif isinstance(step, Reply):
            calls = [
                f"tool_use {json.dumps(asdict(call), ensure_ascii=False)}" for call in step.calls
            ]
            note(f"← assistant ({step.stop}): {' '.join(filter(None, [step.text, *calls]))}")
        else:
            for call, result in step.pairs:
                flag = " (error)" if result.is_error else ""
                note(f"→ tool_result {call.id}{flag}: {result.text}")
            if step.correction:
                note(f"→ correction: {step.correction}")

    def _read(self, prompt: str) -> str:
        if sys.stdin.isatty():
            import readline  # noqa: F401 (Importing it gives input() its editing keys.)

            return input(prompt).strip()
        if not (line := sys.stdin.buffer.readline()):
            raise EOFError
        return line.decode("utf-8-sig", "replace").strip()

    def _print(self, text: str, style: str | None = None) -> None:
        self._console.print(printable(text), style=style)


def _no_uploads(employee: Employee, upload: Upload, *, apply: bool) -> Upload | Text:
    raise Refusal("That button no longer works.")  # Its file is in Slack.


def _leave_fields(words: list[str]) -> dict[str, str] | None:
    """From `/leave annual 2026-12-24 2027-01-04`. With no words, the form asks."""
    if not words:
        return None
    fields = {"leave_type": "annual"}
    for word in words:
        if word in ("morning", "afternoon"):
            fields["part"] = word
        elif word[0].isdigit() and len(word) <= 6:  # Too short for a date.
            fields["hours"] = word
        elif word[0].isdigit():
            fields["end" if "start" in fields else "start"] = word
        elif "start" in fields:
            fields["note"] = f"{fields.get('note', '')} {word}".strip()
        else:
            fields["leave_type"] = word
    return fields
