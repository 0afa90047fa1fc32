"""The live link to the HR system, for HR: its preview, what to settle, and its conflicts."""

from datetime import datetime

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Subject, at_most
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, first_fields
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave.hr_system import writes
from data.people.employee import Employee
from data.sync import link, names, reports
from data.sync.link import Link, Preview
from data.sync.names import Question

MOST_LINES = 10
MOST_FIELDS = 25

# There is one of each, which always shows how things stand.
PREVIEW = Subject("sync_preview", 0)
QUESTIONS = Subject("sync_questions", 0)
CONFLICTS = Subject("sync_conflicts", 0)


def to_do(records: Records) -> list[Card]:
    """For HR's Home tab."""
    state = link.live(records)
    if state is None:
        return []
    cards = [Card(None, [failure_line(state)])] if is_failing(state) else []
    if state.preview:
        cards.append(_preview(state, state.preview))
    if questions := names.unanswered(records):
        cards.append(_questions(state, questions))
    if reports.conflicts(records):
        cards.append(_conflicts(records, state))
    return cards


def status(records: Records, viewer: Employee) -> list[Card]:
    """For HR's Home tab."""
    state = link.live(records)
    if state is None:
        return []
    lines: list[object] = [_last_good(records, state, viewer)]
    if state.failure and not is_failing(state):
        lines.append(Text("The last try failed, and I will try again. {why}", why=state.failure))
    if state.writes_back:
        lines.append(Text("I enter approved leave there, and its later changes."))
    else:
        lines.append(Text("I only read from it. Leave approved here goes back by batch."))
    buttons = [Button("sync_now", Text("Sync now"))]
    if _answered(records):
        buttons.append(Button("sync_rematch", Text("Change a match")))
    return [Card(Text("Link to {system}", system=state.system), [*lines, *state.notes], buttons)]


def is_failing(state: Link) -> bool:
    """Whether it is more than a passing fault: one that lasts, or an hour of failed cycles."""
    lasts = state.key_refused_at is not None or state.is_unsupported
    return state.failure is not None and (lasts or state.failures >= 4)


def failure_line(state: Link) -> Text:
    if state.key_refused_at:
        mend = Text("I have stopped trying. Please ask whoever runs hrbot to check the key.")
    elif state.is_unsupported:
        mend = Text(
            "Please ask whoever runs hrbot for an upgrade, or to remove the link so that you can "
            "send me files and enter leave by batch."
        )
    else:
        mend = Text("I will keep trying. If it goes on, please tell whoever runs hrbot.")
    return Text(
        "I cannot sync with {system}, so I am answering from the last figures. {why} {mend}",
        system=state.system,
        why=state.failure,
        mend=mend,
    )


@card(PREVIEW.kind, is_revocable=True)
def preview_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    state = link.get(records)
    if state.preview:
        return _preview(state, state.preview)
    return Card(None, [Text("This sync no longer waits for you.")])


@card(QUESTIONS.kind, is_revocable=True)
def questions_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if questions := names.unanswered(records):
        return _questions(link.get(records), questions)
    return Card(None, [Text("Everything is matched.")])


@card(CONFLICTS.kind, is_revocable=True)
def conflicts_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if reports.conflicts(records):
        return _conflicts(records, link.get(records))
    return Card(None, [Text("These have all been put right.")])


@action(who=people.require_hr)
def sync_confirm(click: Click) -> Change:
    link.accept(click.records, click.id, click.actor.employee_id)
    return Change(redraw=[PREVIEW]) + _sync_now(click)


@action(who=people.require_hr)
def sync_now(click: Click) -> Change:
    return _sync_now(click)


@action(who=people.require_hr)
def sync_retry(click: Click) -> Change:
    writes.try_again(click.records)
    return _sync_now(click)


def _settle_form(click: Click) -> Form:
    return _form(names.unanswered(click.records))


def _rematch_form(click: Click) -> Form:
    return _form(_answered(click.records))


@action(who=people.require_hr, form=_settle_form)
def sync_settle(click: Click) -> Change:
    return _take_answers(click)


@action(who=people.require_hr, form=_rematch_form)
def sync_rematch(click: Click) -> Change:
    return _take_answers(click)


def _preview(state: Link, preview: Preview) -> Card:
    if preview.why == "first":
        title = Text("Ready to link to {system}", system=state.system)
        lead = Text(
            "Nothing has changed yet. Once you start, I will make these changes, and then keep "
            "up with {system} every 15 minutes.",
            system=state.system,
        )
        button = Button("sync_confirm", Text("Start syncing"), preview.number, "primary")
    else:
        title = Text("A lot has gone from {system}", system=state.system)
        lead = Text(
            "I have changed nothing, in case it is a mistake or my key has lost a right. "
            "Put it right there and I will carry on by myself, or apply it if it is correct."
        )
        button = Button(
            "sync_confirm",
            Text("It is correct: apply it"),
            preview.number,
            "danger",
            warning=Text("Leavers lose the use of hrbot, and people are told of leave that goes."),
        )
    return Card(title, [lead, *preview.lines], [button])


def _questions(state: Link, questions: list[Question]) -> Card:
    lead = Text("I leave these out until you tell me. You only need to do it once.")
    lines = [lead, *at_most([question.label for question in questions], MOST_LINES)]
    button = Button("sync_settle", Text("Match them"), style="primary")
    return Card(Text("What I could not match in {system}", system=state.system), lines, [button])


def _conflicts(records: Records, state: Link) -> Card:
    lines = [
        *at_most(reports.conflicts(records), MOST_LINES),
        Text("Everyone else is syncing as usual."),
    ]
    title = Text("To put right in {system}", system=state.system)
    return Card(title, lines, [Button("sync_retry", Text("Try again"))])


def _last_good(records: Records, state: Link, viewer: Employee) -> Text:
    if state.last_good is None:
        return Text("Not synced yet.")
    offices = records.company.offices
    office = offices.get(viewer.office) or next(iter(offices.values()))
    at = datetime.fromtimestamp(state.last_good, office.time_zone)
    return Text(
        "Last good sync: {day} at {time}, {office} time.",
        day=at.date(),
        time=f"{at:%H:%M}",
        office=office.names,
    )


def _answered(records: Records) -> list[Question]:
    """Those that can be changed. A person who has been matched or added stays so."""
    return [
        question
        for question in names.questions(records)
        if question.answer == names.IGNORE
        or (question.answer and question.kind in ("office", "type", "write"))
    ]


def _form(questions: list[Question]) -> Form:
    if not questions:
        raise Refusal("Everything is matched.")
    fields = [
        Field(
            f"match_{question.id}",
            Text("{text}", text=question.label),
            "choice",
            optional=True,
            initial=question.answer or "",
            options=question.options,
        )
        for question in questions
    ]
    return Form(Text("Match names"), first_fields(fields, MOST_FIELDS))


def _take_answers(click: Click) -> Change:
    for question in names.questions(click.records):
        if answer := click.fields.get(f"match_{question.id}"):
            names.settle(click.records, question, answer, click.actor.employee_id)
    return Change(redraw=[QUESTIONS]) + _sync_now(click)


def _sync_now(click: Click) -> Change:
    link.ask_for_a_cycle(click.records, click.actor.employee_id)
    system = link.get(click.records).system
    return click.tell_actor(Text("I am reading {system} now, and will report back.", system=system))
