"""The live link to the HR system, for HR: its preview, what to settle, and its conflicts."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Subject, at_most
from bot.ui.drawing import card
from bot.ui.forms import Field, Form, first_fields
from bot.ui.outline import apply_button, with_changes
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.outline import Outline
from data.language.words import Refusal, Said, Text, in_each_language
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
    """For HR's Home tab: a line and a button for each."""
    state = link.live(records)
    if state is None:
        return []
    cards = []
    if is_failing(state):
        title = Text("I cannot sync with {system}", system=state.system)
        why = Button("sync_show", Text("See why"), "link")
        cards.append(Card(title, buttons=[why], status="warning"))
    if state.preview:
        review = Button("sync_show", Text("Review"), PREVIEW.kind, "primary")
        cards.append(replace(_waiting(state, state.preview), buttons=[review]))
    if questions := names.unanswered(records):
        cards.append(replace(_questions(state, questions), lines=[], small_print=[]))
    if conflicts := reports.conflicts(records):
        review = Button("sync_show", Text("Review"), CONFLICTS.kind)
        cards.append(
            replace(_conflicts(state, conflicts), lines=[], small_print=[], buttons=[review])
        )
    return cards


def status(records: Records, viewer: Employee) -> list[Card]:
    """For HR's Home tab: one line and a menu."""
    state = link.live(records)
    if state is None:
        return []
    options = [Button("sync_now", Text("Sync now"))]
    if _answered(records):
        options.append(Button("sync_rematch", Text("Change a match")))
    options.append(Button("sync_show", Text("About this link"), "link"))
    details = [_last_good(records, state, viewer)]
    if state.failure and not is_failing(state):
        details.append(Text("The last try failed."))
    title = Text("Link to {system}", system=state.system)
    return [Card(title, details=details, menus=[Menu(options)])]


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
    said = Text(
        "I cannot sync with {system}, so I am answering from the last figures. {why} {mend}",
        system=state.system,
        why=state.failure,
        mend=mend,
    )
    return warning(said)


@card(PREVIEW.kind, is_revocable=True)
def preview_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    state = link.get(records)
    if state.preview:
        return _preview(state, state.preview)
    return Card(Text("This sync no longer waits for you."), status="done")


@card(QUESTIONS.kind, is_revocable=True)
def questions_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if questions := names.unanswered(records):
        return _questions(link.get(records), questions)
    return Card(Text("Everything is matched."), status="done")


@card(CONFLICTS.kind, is_revocable=True)
def conflicts_card(records: Records, _: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    if conflicts := reports.conflicts(records):
        return _conflicts(link.get(records), conflicts)
    return Card(Text("These have all been put right."), status="done")


@action(who=people.require_hr)
def sync_show(click: Click) -> Change:
    """What a line of the Home tab stands for."""
    state = link.get(click.records)
    for subject in (PREVIEW, CONFLICTS):
        if click.value == subject.kind:
            return click.show(None, subject)
    return click.show(Text("{text}", text=in_each_language(*_about(state))))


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


def _waiting(state: Link, preview: Preview) -> Card:
    if preview.why == "first":
        return Card(Text("Ready to link to {system}", system=state.system), status="draft")
    return Card(Text("A lot has gone from {system}", system=state.system), status="warning")


def _preview(state: Link, preview: Preview) -> Card:
    outline = preview.outline or Outline()
    button = apply_button("sync_confirm", preview.number, outline)
    if preview.why == "first":
        lead = Text(
            "Nothing has changed yet. Once you start, I will make these changes, and then keep "
            "up with {system} every 15 minutes.",
            system=state.system,
        )
        button = replace(button, label=Text("Start syncing"))
    else:
        lead = Text(
            "I have changed nothing, in case it is a mistake or my key has lost a right. "
            "Put it right there and I will carry on by myself, or apply it if it is correct."
        )
        harm = Text("Leavers lose the use of hrbot, and people are told of leave that goes.")
        button = replace(button, style="danger", warning=button.warning or harm)
    heading = replace(_waiting(state, preview), lines=[lead, *preview.lines], buttons=[button])
    return with_changes(heading, outline)


def _questions(state: Link, questions: list[Question]) -> Card:
    return Card(
        Text("What I could not match in {system} ({n})", system=state.system, n=len(questions)),
        at_most([Text("• {line}", line=question.label) for question in questions], MOST_LINES),
        [Button("sync_settle", Text("Match them"), style="primary")],
        status="warning",
        small_print=[Text("I leave these out until you tell me. You only need to do it once.")],
    )


def _conflicts(state: Link, conflicts: list[Said]) -> Card:
    return Card(
        Text("To put right in {system} ({n})", system=state.system, n=len(conflicts)),
        at_most([Text("• {line}", line=conflict) for conflict in conflicts], MOST_LINES),
        [Button("sync_retry", Text("Try again"))],
        status="warning",
        small_print=[Text("Everyone else is syncing as usual.")],
    )


def _about(state: Link) -> Iterator[object]:
    if is_failing(state):
        yield failure_line(state)
    elif state.failure:
        yield Text("The last try failed, and I will try again. {why}", why=state.failure)
    if state.writes_back:
        yield Text(
            "I enter approved leave in {system}, and its later changes.", system=state.system
        )
    else:
        yield Text(
            "I only read from {system}. Leave approved here goes back by batch.",
            system=state.system,
        )
    yield from state.notes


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
    return Form(
        Text("Match names"), first_fields(fields, MOST_FIELDS), submit=Text("Save and sync")
    )


def _take_answers(click: Click) -> Change:
    for question in names.questions(click.records):
        if answer := click.fields.get(f"match_{question.id}"):
            names.settle(click.records, question, answer, click.actor.employee_id)
    return Change(redraw=[QUESTIONS]) + _sync_now(click)


def _sync_now(click: Click) -> Change:
    link.ask_for_a_cycle(click.records, click.actor.employee_id)
    system = link.get(click.records).system
    return click.tell_actor(Text("I am reading {system} now, and will report back.", system=system))
