"""Declaring what a button or form does, and doing it.

A function's name is its button's action ID, which old messages depend on.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from bot.ui import disclosures
from bot.ui.cards import Change, Notice, Subject
from bot.ui.forms import Form
from data.discovery import import_all
from data.home.folder import Home
from data.home.records import Records
from data.imports.uploads import Upload
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.support.attachments import Files
from data.support.signs import NO_SIGNS, Signs, assess

CLICKS = "clicks"  # The lane that a person's clicks share, unless an action names another.


@dataclass(frozen=True)
class Click:
    records: Records
    actor: Employee
    value: str
    fields: Mapping[str, str] = field(default_factory=dict)
    signs: Signs = NO_SIGNS  # From `signs_in` its fields, before the transaction began.
    files: Files = ()  # Those that came with words typed in a thread.

    @property
    def id(self) -> int:
        return button_id(self.value)

    def tell_actor(self, text: Text | None, *subjects: Subject) -> Change:
        return Change([Notice(self.actor, text, subjects)])

    def show(self, text: Text | None, *subjects: Subject) -> Change:
        """For what they only want to look at, and need no message about."""
        return Change([Notice(self.actor, text, subjects, is_for_a_window=True)])

    def show_draft(self, draft: Subject) -> Change:
        """They review it in the form that made it, whose button is then its primary one."""
        return Change([Notice(self.actor, None, [draft], is_for_a_window=True, is_draft=True)])


class Importer(Protocol):
    """Fetches an uploaded file. Returns its preview or, once applied, what was imported."""

    def __call__(self, employee: Employee, upload: Upload, *, apply: bool) -> Upload | Text: ...


Begin = Callable[[Records], int]


@dataclass(frozen=True, kw_only=True)
class SlowClick:
    """A click whose work is too slow to hold a transaction open. After a crash it starts again."""

    home: Home
    actor: Employee
    value: str
    fields: Mapping[str, str]
    importer: Importer
    post_in_bulk: Callable[[Records, Change], None]
    once: Callable[[Records, Begin], int] = lambda records, begin: begin(records)
    signs: Signs = NO_SIGNS

    @property
    def id(self) -> int:
        return button_id(self.value)

    def begin(self, first: Begin) -> int:
        """The first transaction of bulk work. If the click starts again, this is skipped, and
        gives the same number."""
        with self.home.write(durable=True) as records:
            return self.once(records, first)

    def do_a_piece(self, piece: Callable[[Records], Change]) -> None:
        """It must tell from the records whether it has been done."""
        with self.home.write_a_piece() as records:
            self.post_in_bulk(records, piece(records))


Who = Callable[[Records, Employee], None]  # Raises a Refusal for someone who may not.
MakeForm = Callable[[Click], Form]
Run = Callable[[Click], Change]
Ending = Callable[[Records], Change]  # The writes that end a slow action.
Prepare = Callable[[SlowClick], Ending]


@dataclass(frozen=True, kw_only=True)
class Action:
    who: Who
    form: MakeForm | None
    # A form with no fields, shown after its own form or when it is chosen from a menu. It may try
    # the action out, as its transaction is rolled back.
    asks_first: MakeForm | None
    lane: str  # One person's clicks in one lane are handled in order.
    # Its form is for the company's own wording, such as a policy on harassment. That is saved as
    # it is typed.
    is_company_text: bool
    run: Run | None = None
    prepare: Prepare | None = None  # For a slow action, whose `run` is only ever rehearsed.


_ACTIONS: dict[str, Action] = {}


def any_employee(records: Records, employee: Employee) -> None:
    """Their right over the request or case itself is checked in `data`, where it is changed."""


def action(
    *,
    who: Who,
    form: MakeForm | None = None,
    asks_first: MakeForm | None = None,
    lane: str = CLICKS,
    is_company_text: bool = False,
) -> Callable[[Run], Run]:
    """Declare an action that is done in one transaction."""

    def declare(function: Run) -> Run:
        _add(
            function.__name__,
            Action(
                who=who,
                form=form,
                asks_first=asks_first,
                lane=lane,
                is_company_text=is_company_text,
                run=function,
            ),
        )
        return function

    return declare


def slow_action(
    *,
    who: Who,
    form: MakeForm | None = None,
    asks_first: MakeForm | None = None,
    lane: str,
    rehearse: Run | None = None,
    is_company_text: bool = False,
) -> Callable[[Prepare], Prepare]:
    """Declare an action that works outside any transaction, then returns its writes.

    `rehearse` is its quick part, which finds a mistake while the form is still open.
    """

    def declare(function: Prepare) -> Prepare:
        _add(
            function.__name__,
            Action(
                who=who,
                form=form,
                asks_first=asks_first,
                lane=lane,
                is_company_text=is_company_text,
                run=rehearse,
                prepare=function,
            ),
        )
        return function

    return declare


def signs_in(fields: Mapping[str, str]) -> Signs:
    return assess("\n".join(fields.values()))


def find(action_id: str) -> Action | None:
    import_all("bot.ui")
    return _ACTIONS.get(action_id)


def lane_of(action_id: str) -> str:
    found = find(action_id)
    return found.lane if found else CLICKS


def has_form(action_id: str) -> bool:
    found = find(action_id)
    return found is not None and found.form is not None


def asks_first(action_id: str) -> bool:
    found = find(action_id)
    return found is not None and found.asks_first is not None


def with_forms() -> list[str]:
    import_all("bot.ui")
    return [action_id for action_id, found in _ACTIONS.items() if found.form]


def is_slow(action_id: str) -> bool:
    found = find(action_id)
    return found is not None and found.prepare is not None


def is_quick(action_id: str) -> bool:
    """It is one transaction, and need not wait for any slow action."""
    return not is_slow(action_id) and lane_of(action_id) == CLICKS


def can_be_rehearsed(action_id: str) -> bool:
    found = find(action_id)
    return found is not None and found.form is not None and found.run is not None


def form_for(action_id: str, click: Click) -> Form:
    found = find(action_id)
    if found is None or found.form is None:
        raise Refusal("That button no longer works.")
    found.who(click.records, click.actor)
    return found.form(click)


def question_before(action_id: str, click: Click) -> Form:
    found = find(action_id)
    if found is None or found.asks_first is None:
        raise Refusal("That button no longer works.")
    return found.asks_first(replace(click, fields=_screened(action_id, found, click)))


def act(action_id: str, click: Click) -> Change:
    """Do it, or raise a Refusal having changed nothing."""
    found = find(action_id)
    if found is None or found.run is None:
        raise Refusal("That button no longer works.")
    records, actor, signs = click.records, click.actor, _signs_to_heed(found, click.signs)
    try:
        fields = _screened(action_id, found, click)
        with records.db.atomic():
            done = found.run(replace(click, fields=fields))
        if fields != click.fields:
            done = disclosures.with_the_note_left_off(actor, done)
    except Refusal as refusal:
        if not signs:
            raise
        if not signs.plain:
            raise disclosures.gently(records, actor, click.fields, signs, refusal) from None
        done = click.tell_actor(refusal.text)
    return disclosures.supported(records, actor, click.fields, signs, done)


def act_or_explain(action_id: str, click: Click) -> Change:
    try:
        return act(action_id, click)
    except Refusal as refusal:
        return click.tell_actor(refusal.text)


def prepare_or_explain(action_id: str, click: SlowClick) -> Ending:
    found, actor, fields = find(action_id), click.actor, click.fields
    try:
        if found is None or found.prepare is None:
            raise Refusal("That button no longer works.")
        with click.home.read() as records:
            fields = _screened(
                action_id, found, Click(records, actor, click.value, fields, click.signs)
            )
        ending = found.prepare(replace(click, fields=fields))
    except Refusal as refusal:
        ending = _only_saying(actor, refusal.text)

    def end(records: Records) -> Change:
        done = ending(records)
        if fields != click.fields:
            done = disclosures.with_the_note_left_off(actor, done)
        signs = _signs_to_heed(found, click.signs)
        return disclosures.supported(records, actor, click.fields, signs, done)

    return end


def act_slowly(
    action_id: str,
    home: Home,
    *,
    actor: Employee,
    value: str,
    fields: Mapping[str, str],
    importer: Importer,
) -> Change:
    """A slow action from start to end, for a caller with no outbox. Its pieces come back too."""
    pieces: list[Change] = []
    click = SlowClick(
        home=home,
        actor=actor,
        value=value,
        fields=fields,
        signs=signs_in(fields),
        importer=importer,
        post_in_bulk=lambda _, piece: pieces.append(piece),
    )
    ending = prepare_or_explain(action_id, click)
    with home.write() as records:
        return sum(pieces, ending(records))


def _only_saying(actor: Employee, text: Text) -> Ending:
    return lambda _: Change([Notice(actor, text)])


def _screened(action_id: str, found: Action, click: Click) -> Mapping[str, str]:
    """Check that they may use it, and give the fields as its action may have them."""
    found.who(click.records, click.actor)
    if not click.signs or found.form is None or found.is_company_text:
        return click.fields
    return disclosures.kept_from_others(form_for(action_id, click), click.fields)


def _signs_to_heed(found: Action | None, signs: Signs) -> Signs:
    is_policy = found is not None and found.is_company_text and not signs.needs_help_at_once
    return NO_SIGNS if is_policy else signs


def _add(action_id: str, declared: Action) -> None:
    if action_id in _ACTIONS:
        raise ValueError(f"Two actions are named {action_id}.")
    _ACTIONS[action_id] = declared


def button_id(value: str) -> int:
    if not (value.isascii() and value.isdecimal() and len(value) < 19):
        raise Refusal("That button no longer works.")
    return int(value)
