"""What each button and form does, and who is told. Slack and the terminal share these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.ui import forms
from bot.ui.cards import Change, Notice, Subject
from bot.ui.leave_card import asks_to_move
from data import conversations, people, support
from data.conversations import retention
from data.home.records import Records
from data.imports import exports, uploads
from data.language.words import Refusal, Text, span
from data.leave import approvers, batches, corrections, decisions, drafting
from data.leave.loading import ledger_of
from data.leave.request import Leave
from data.people.employee import Employee
from data.support import cases, signs


@dataclass(frozen=True)
class Click:
    records: Records
    actor: Employee
    value: str
    fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def id(self) -> int:
        return forms.button_id(self.value)

    def tell_actor(self, text: Text | None, *subjects: Subject) -> Change:
        return Change([Notice(self.actor, text, subjects)])


_ACTIONS: dict[str, Callable[[Click], Change]] = {}


def _action(function: Callable[[Click], Change]) -> Callable[[Click], Change]:
    """A function's name is its button's action ID, which old messages depend on."""
    _ACTIONS[function.__name__] = function
    return function


def act(action_id: str, click: Click) -> Change:
    """Do it, or raise a Refusal having changed nothing."""
    if action_id not in _ACTIONS:
        raise Refusal("That button no longer works.")
    with click.records.db.atomic():
        return _ACTIONS[action_id](click)


def act_or_explain(action_id: str, click: Click) -> Change:
    try:
        return act(action_id, click)
    except Refusal as refusal:
        return click.tell_actor(refusal.text)


def leave_changed(records: Records, leave: Leave, actor: Employee | None, text: Text) -> Change:
    """Tell the requester and their manager of a change, unless they made it."""
    told = [people.get(records, leave.employee_id), *approvers.to_tell(records, leave)]
    return _tell(leave, [p for p in told if not actor or p.employee_id != actor.employee_id], text)


def _tell(leave: Leave, whom: list[Employee], text: Text) -> Change:
    subject = Subject("leave", leave.id)
    return Change([Notice(person, text, [subject]) for person in whom], [subject])


def _with_support(click: Click, written: str, draft: Callable[[], Subject]) -> Change:
    """A form's draft, after any support text that its words call for, even if it is refused."""
    records, actor = click.records, click.actor
    language = conversations.language_for(records, actor)
    texts = [support.text_for(records, actor, t, language) for t in signs.topics_of(written)]
    helped = Change([Notice(actor, Text("{text}", text=text)) for text in texts])
    try:
        return helped + click.tell_actor(None, draft())
    except Refusal as refusal:
        if not texts:
            raise
        return helped + click.tell_actor(refusal.text)


@_action
def leave_request(click: Click) -> Change:
    note = click.fields.get("note", "")

    def draft() -> Subject:
        backdate = click.records.company.requests.backdate_days
        ledger, wish = ledger_of(click.records, click.actor), forms.leave_fields(click.fields)
        # A disclosure is answered, and is kept off the card that the manager sees.
        shown = "" if signs.topic_of(note) else note
        leave = drafting.draft(ledger, replace(wish, note=shown), backdate_days=backdate)
        return Subject("leave", decisions.keep_draft(click.records, leave).id)

    return _with_support(click, note, draft)


@_action
def leave_confirm(click: Click) -> Change:
    leave = decisions.confirm(click.records, click.actor, click.id)
    if leave.status == "approved":
        text = Text("For your information: {name} will be away.", name=click.actor.name)
        return _tell(leave, approvers.to_tell(click.records, leave), text)
    text = Text("{name} asks for leave.", name=click.actor.name)
    return _tell(leave, approvers.who_decides(click.records, leave).people, text)


@_action
def leave_discard(click: Click) -> Change:
    return Change(
        redraw=[Subject("leave", decisions.discard(click.records, click.actor, click.id).id)]
    )


@_action
def leave_approve(click: Click) -> Change:
    leave = decisions.approve(click.records, click.actor, click.id)
    text = Text("{name} approved this leave.", name=click.actor.name)
    return leave_changed(click.records, leave, click.actor, text)


@_action
def leave_decline(click: Click) -> Change:
    leave = decisions.decline(click.records, click.actor, click.id)
    requester = people.get(click.records, leave.employee_id)
    text = Text("{name} declined this leave.", name=click.actor.name)
    if asks_to_move(ledger_of(click.records, requester), leave):
        text = Text(
            "{name} asks whether you could move this leave. The dates are yours to choose: "
            "talk it over, then ask again.",
            name=click.actor.name,
        )
    return _tell(leave, [requester], text)


@_action
def leave_reason(click: Click) -> Change:
    leave = decisions.give_reason(
        click.records, click.actor, click.id, click.fields.get("reason", "")
    )
    text = Text("{name} added a reason.", name=click.actor.name)
    return _tell(leave, [people.get(click.records, leave.employee_id)], text)


@_action
def leave_cancel(click: Click) -> Change:
    leave = decisions.cancel(click.records, click.actor, click.id)
    text = Text("{name} cancelled this leave.", name=click.actor.name)
    was_waiting = leave.asked and not leave.decided_by
    if was_waiting:
        return _tell(leave, approvers.who_decides(click.records, leave).people, text)
    return _tell(leave, approvers.to_tell(click.records, leave), text)


@_action
def hr_record(click: Click) -> Change:
    person = forms.person_field(click.records, click.actor, click.fields)
    wish, reason = forms.leave_fields(click.fields), click.fields.get("reason", "")
    leave = corrections.record(click.records, click.actor, person.employee_id, wish, reason)
    text = Text("{name} (HR) recorded this leave.", name=click.actor.name)
    told = leave_changed(click.records, leave, click.actor, text)
    return told + click.tell_actor(None, *told.redraw)


@_action
def hr_find(click: Click) -> Change:
    ledger = ledger_of(click.records, forms.person_field(click.records, click.actor, click.fields))
    around = (
        forms.date_field(click.fields, "around") if click.fields.get("around") else ledger.today
    )
    leave = [x for x in ledger.leave if x.holds_days]
    leave = sorted(leave, key=lambda x: max(x.start - around, around - x.end, timedelta()))[:12]
    if not leave:
        raise Refusal("{name} has no leave that I know of.", name=ledger.employee.name)
    return click.tell_actor(
        None, *(Subject("leave", x.id) for x in sorted(leave, key=lambda x: x.start))
    )


@_action
def hr_shorten(click: Click) -> Change:
    start, end = forms.date_field(click.fields, "start"), forms.date_field(click.fields, "end")
    reason = click.fields.get("reason", "")
    leave = corrections.shorten(click.records, click.actor, click.id, start, end, reason)
    text = Text(
        "{name} (HR) shortened this leave to {dates}.",
        name=click.actor.name,
        dates=span(start, end),
    )
    return leave_changed(click.records, leave, click.actor, text)


@_action
def hr_cancel(click: Click) -> Change:
    leave = corrections.cancel(click.records, click.actor, click.id, click.fields.get("reason", ""))
    text = Text("{name} cancelled this leave.", name=click.actor.name)
    return leave_changed(click.records, leave, click.actor, text)


@_action
def hr_day_off(click: Click) -> Change:
    day, name = forms.date_field(click.fields, "day"), click.fields.get("name", "")
    recounted = corrections.add_day_off(
        click.records, click.actor, click.fields.get("office", ""), day, name
    )
    change = click.tell_actor(
        Text("{day} is now a day off. Requests recounted: {n}.", day=day, n=len(recounted))
    )
    text = Text("{day} is now a day off ({name}), so it no longer costs leave.", day=day, name=name)
    for leave in recounted:
        change += _tell(leave, [people.get(click.records, leave.employee_id)], text)
    return change


@_action
def batch_send(click: Click) -> Change:
    people.require_hr(click.records, click.actor)
    batch = batches.make(click.records, click.actor.employee_id)
    if batch is None:
        raise Refusal("The HR system has all the leave that I know of.")
    file = (
        f"leave-batch-{batch.id}.csv",
        exports.write(exports.Export(batches.COLUMNS, batch.rows), "csv"),
    )
    return Change([Notice(click.actor, batch.warning, [Subject("batch", batch.id)], file=file)])


@_action
def batch_entered(click: Click) -> Change:
    people.require_hr(click.records, click.actor)
    batches.mark_entered(click.records, click.id, click.actor.employee_id)
    return Change(redraw=[Subject("batch", click.id)])


@_action
def import_discard(click: Click) -> Change:
    uploads.close(click.records, uploads.get(click.records, click.actor, click.id))
    return Change(redraw=[Subject("upload", click.id)])


@_action
def case_write(click: Click) -> Change:
    summary = click.fields.get("summary", "")

    def draft() -> Subject:
        sensitive = click.fields.get("confidential") == "yes"
        case = cases.draft(click.records, click.actor, summary, sensitive=sensitive)
        return Subject("case", cases.keep_draft(click.records, case).id)

    return _with_support(click, summary, draft)


@_action
def case_send(click: Click) -> Change:
    case = cases.send(click.records, click.actor, click.id)
    subjects = [Subject("case", case.id)]
    recipients = case.recipients[:1] if case.channel else case.recipients
    return Change(
        [Notice(people.get(click.records, i), None, subjects, case.channel) for i in recipients],
        subjects,
    )


@_action
def case_discard(click: Click) -> Change:
    return Change(redraw=[Subject("case", cases.discard(click.records, click.actor, click.id).id)])


@_action
def case_take(click: Click) -> Change:
    case = cases.take(click.records, click.actor, click.id)
    return _tell_author(
        click, case, Text("{name} has your message, and will be in touch.", name=click.actor.name)
    )


@_action
def case_close(click: Click) -> Change:
    case = cases.close(click.records, click.actor, click.id)
    return _tell_author(
        click, case, Text("{name} has closed the matter that you raised.", name=click.actor.name)
    )


def _tell_author(click: Click, case: cases.Case, text: Text) -> Change:
    return Change(
        [Notice(people.get(click.records, case.employee_id), text)], [Subject("case", case.id)]
    )


@_action
def feedback_up(click: Click) -> Change:
    return _feedback(click, helpful=True)


@_action
def feedback_down(click: Click) -> Change:
    return _feedback(click, helpful=False)


def _feedback(click: Click, *, helpful: bool) -> Change:
    if conversations.rate(click.records, click.actor.employee_id, click.id, helpful):
        return Change(aside=Text("Thank you for the feedback."))
    return Change(aside=Text("Only the person who asked can rate an answer, while I remember it."))


@_action
def forget_me(click: Click) -> Change:
    retention.clear(click.records, click.actor.employee_id, click.actor.employee_id)
    return click.tell_actor(
        Text(
            "I have erased your conversations. Your leave records stay, "
            "and so do the messages in Slack."
        )
    )
