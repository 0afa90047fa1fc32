"""Using the sample company until every card and form has been seen.

Each card that comes is kept, and each form that a button offers is opened. So a new form needs
nothing here, and a new kind of card needs only the press that leads to it.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from bot.ui import actions, home_tab, sync
from bot.ui.cards import Card, Change, Notice, Section, Subject, card_id
from bot.ui.drawing import draw
from bot.ui.forms import Form
from bot.ui.handbook.poor_answers import OFFER
from bot.ui.leave import deferring, standing_in
from bot.ui.leave.balance_notices import lapse_subject
from bot.ui.settings import corrections, taken
from bot.ui.uploads.preview import show
from data import announcements, conversations, people
from data.announcements import copies
from data.conversations import Place, Turn, poor_answers
from data.handbook import trials
from data.handbook.sources import pages, state
from data.home.folder import Home
from data.home.records import Records
from data.imports.files.choices import Choices
from data.imports.questions import FileColumn
from data.imports.uploads import Asked, Offer, Upload
from data.language.outline import Outline
from data.language.words import Refusal, in_each_language
from data.leave import adjustments, storage
from data.leave.requests import stand_ins
from data.people.employee import Employee
from data.requests import letters
from data.settings import confirmations
from data.sync import link, names, reports

EMPLOYEE, MANAGER, HR, IN_TAIPEI = "E009", "E008", "E011", "E002"

_SOME_DAYS = {"start": "2026-07-06", "end": "2026-07-08"}
_ANNUAL = {"leave_type": "annual"}
_DAILY = {"channel": "C0", "every": "day", "hour": "9"}
# Who presses which of the buttons that they have been shown, and what they enter in its form.
_PRESSES: list[tuple[str, str, Mapping[str, str]]] = [
    (EMPLOYEE, "leave_request", _SOME_DAYS | _ANNUAL),
    (EMPLOYEE, "leave_confirm", {}),
    (MANAGER, "leave_decline", {}),
    (MANAGER, "busy_write", _SOME_DAYS),
    (EMPLOYEE, "leave_request", _SOME_DAYS | _ANNUAL),
    (EMPLOYEE, "leave_confirm", {}),
    (MANAGER, "leave_offer", {"start": "2026-07-13"}),
    (EMPLOYEE, "leave_reply", {"reply": "Those days are no good."}),
    (MANAGER, "leave_approve", {}),
    (EMPLOYEE, "leave_sick_today", {}),
    (MANAGER, "delegation_write", _SOME_DAYS | {"employee_id": "E012"}),
    (MANAGER, "away_post_write", _DAILY | {"covers": "team"}),
    (EMPLOYEE, "case_write", {"summary": "Where is my payslip?"}),
    (EMPLOYEE, "case_send", {}),
    (HR, "case_reply", {"reply": "It is in the payroll portal."}),
    (EMPLOYEE, "request_write", {}),
    (EMPLOYEE, "request_confirm", {}),
    (HR, "settings_requests", {}),
    (HR, "away_post_write", _DAILY | {"covers": "office:taipei"}),
    (HR, "batch_send", {}),
    (HR, "hr_find", {"employee_id": EMPLOYEE}),
    (HR, "hr_day_off", {"office": "london", "day": "2026-08-03", "name": "Summer party"}),
    (HR, "person_find", {"employee_id": EMPLOYEE}),
    (HR, "person_show_statement", {}),
    (HR, "person_show_record", {}),
    (HR, "person_adjust", {"direction": "add", "amount": "1", "reason": "Saturday"} | _ANNUAL),
    (HR, "person_find", {"employee_id": MANAGER}),
    (HR, "person_show_record", {}),
    (HR, "person_find", {"employee_id": "E019"}),  # A leaver.
    (HR, "answer_write", {"question": "Is there parking?", "answer": "Yes.", "office": "london"}),
    (HR, "documents_list", {}),
    (HR, "trial_ask", {"question": "When is payday?", "office": "london"}),
    (HR, "settings_offices", {}),
    (HR, "settings_types", {"leave_type": "sick"}),
    (HR, "settings_source_add", {"link": f"https://www.notion.so/Handbook-{'0' * 32}"}),
    (HR, "settings_save", {}),
    (HR, "settings_company", {"backdate_days": "20"}),
]


@dataclass
class Seen:
    cards: list[tuple[str, Card]] = field(default_factory=list)  # Each with its kind.
    forms: dict[str, Form] = field(default_factory=dict)  # By action.
    home_tabs: dict[str, list[Section]] = field(default_factory=dict)
    buttons: dict[tuple[str, str], str] = field(default_factory=dict)  # By person and action.


def take(home: Home) -> Seen:
    """A press that is refused is passed over, and whatever it led to is then missing."""
    seen = Seen()
    for who, action_id, fields in _PRESSES:
        if (who, action_id) not in seen.buttons:
            _open_home_tabs(home, seen)
        if value := seen.buttons.get((who, action_id)):
            with suppress(Refusal):
                change = _press(home, who, action_id, value, fields)
                with home.read() as records:
                    _read(records, seen, change, actor=people.get(records, who))
    with home.write() as records:
        hr = people.get(records, HR)
        for change in (
            _uploads(records, hr),
            _a_sync(records, hr),
            _a_source(records, hr),
            _rare_cards(hr),
            _balance_notices(records),
            _a_stand_in(records),
            _a_template(records, hr),
            _a_poor_answer(records, hr),
            _a_kept_question(records, hr),
            _an_announcement(records, hr),
        ):
            _read(records, seen, change, actor=hr)
        _before_the_launch(records, seen, hr)
        _open_forms(records, seen, hr, corrections.offer(records, "taipei"))
    _open_home_tabs(home, seen)
    return seen


def _press(home: Home, who: str, action_id: str, value: str, fields: Mapping[str, str]) -> Change:
    with home.write() as records:
        actor = people.get(records, who)
        if not actions.is_slow(action_id):
            return actions.act(action_id, actions.Click(records, actor, value, fields))
    return actions.act_slowly(
        action_id, home, actor=actor, value=value, fields=fields, importer=_as_it_is
    )


def _as_it_is(employee: Employee, upload: Upload, *, apply: bool) -> Upload:
    return upload


def _open_home_tabs(home: Home, seen: Seen) -> None:
    with home.read() as records:
        for role, who in (("an employee", EMPLOYEE), ("a manager", MANAGER), ("HR", HR)):
            _open_home_tab(records, seen, people.get(records, who), role)


def _open_home_tab(records: Records, seen: Seen, viewer: Employee, role: str) -> None:
    seen.home_tabs[role] = home_tab.overview(records, viewer)
    for _, cards in seen.home_tabs[role]:
        for card in cards:
            _open_forms(records, seen, viewer, card)


def _before_the_launch(records: Records, seen: Seen, hr: Employee) -> None:
    records = replace(records, company=records.company.model_copy(update={"launched": False}))
    _open_home_tab(records, seen, hr, "HR on the first day")
    for office in records.company.offices:
        confirmations.confirm(records, hr, office)
    _open_home_tab(records, seen, hr, "HR, ready to launch")
    seen.cards.append((taken.QUESTION.kind, taken.question()))


def _read(records: Records, seen: Seen, change: Change, *, actor: Employee) -> None:
    shown = [(notice.to, subject) for notice in change.notices for subject in notice.subjects]
    shown += [(actor, subject) for subject in change.redraw]
    for viewer, subject in dict.fromkeys(shown):
        card = draw(records, subject, viewer)
        if not card.says_only_why_not:
            seen.cards.append((subject.kind, card))
            _open_forms(records, seen, viewer, card)


def _open_forms(records: Records, seen: Seen, viewer: Employee, card: Card) -> None:
    for button in card.choices:
        action_id, value = button.action_id, str(button.value)
        seen.buttons[viewer.employee_id, action_id] = value
        if actions.has_form(action_id):
            with suppress(Refusal):
                form = actions.form_for(action_id, actions.Click(records, viewer, value))
                seen.forms[action_id] = form


def _uploads(records: Records, hr: Employee) -> Change:
    """Files that cannot be read without an answer, and one that can."""
    offers = tuple(Offer(label=each, option="office", value=each) for each in ("London", "Taipei"))
    asked = Asked(
        key="office",
        why="",
        asks="Which office?",
        answers=offers,
        others=offers,
        dates=(),
        passing="",
    )
    unread = Upload("staff.csv", "", Choices(), questions=(asked,))
    read = replace(unread, preview=("Add 1 person.",), fingerprint="f", outline=_one_change())
    boss = FileColumn(
        name="Boss", label=in_each_language("Boss"), dismissal="ignore", examples=("Sam Example",)
    )
    unexplained = Upload("staff.csv", "", Choices(kind="employees"), columns=(boss,))
    return sum((show(records, hr, each) for each in (unread, unexplained, read)), Change())


def _one_change() -> Outline:
    row = [in_each_language(cell) for cell in ("Sam Example", "Office", "London", "Taipei")]
    return Outline(counts={"updated": 1}, changes=1, rows=[row], all_rows=1)


def _balance_notices(records: Records) -> Change:
    subjects = [Subject("adjustment", each.id) for each in adjustments.unannounced(records)]
    subjects.append(lapse_subject("annual", date(2026, 12, 31)))
    subjects.append(Subject("year_ended", date(2026, 12, 31).toordinal()))
    asked = Notice(people.get(records, IN_TAIPEI), None, [deferring.subject(date(2027, 1, 31))])
    return Change([Notice(people.get(records, EMPLOYEE), None, subjects), asked])


def _a_stand_in(records: Records) -> Change:
    """The form picks them from Slack, which the sample's people are not in."""
    employee, colleague = people.get(records, EMPLOYEE), people.get(records, "E012")
    leave = [x for x in storage.of_employee(records, EMPLOYEE) if x.holds_days][-1]
    with suppress(Refusal):
        leave = stand_ins.choose(records, employee, leave.id, colleague)
    return standing_in.kept_informed(records, leave.id)


def _a_template(records: Records, hr: Employee) -> Change:
    template = letters.Template(name="letter.docx", content=b"", language="en")
    subject = Subject("letter_template", letters.keep_draft(records, template))
    return Change([Notice(hr, None, [subject])])


def _a_poor_answer(records: Records, hr: Employee) -> Change:
    turn = Turn(
        employee_id=EMPLOYEE,
        language="en",
        outcome="answered",
        question="Is there parking?",
        answer="No.",
        is_personal=False,
    )
    employee = people.get(records, EMPLOYEE)
    sent, unsent = (conversations.keep(records, Place("D0", "0"), turn) for _ in range(2))
    if poor := poor_answers.to_send(records, employee, sent):
        poor_answers.send(records, sent, poor)
    offers = Notice(employee, None, [Subject(OFFER, unsent), Subject(OFFER, sent)])
    waiting = [Subject("poor_answer", each) for each in poor_answers.waiting(records)]
    return Change([offers, Notice(hr, None, waiting)])


def _a_kept_question(records: Records, hr: Employee) -> Change:
    trial_id = trials.add(records, hr, question="When is payday?", office="london")
    trials.keep(records, hr, trial_id, ("25th",))
    trials.change(records, trial_id, answer="On the 28th.", missing=("25th",))
    return Change([Notice(hr, None, [Subject("trial", trial_id), Subject("more_trials", 1)])])


def _an_announcement(records: Records, hr: Employee) -> Change:
    employee, today = people.get(records, EMPLOYEE), records.today()
    document = announcements.may_be_announced(records, employee.office)[0]
    document = replace(document, digest="earlier")  # So that it has been edited since.
    made = announcements.announce(
        records, hr, document, office=None, words={"en": "Please read it."}, link="", due=today
    )
    copy = copies.add(records, made.id, employee, made_on=today, due=today)
    for_hr = Notice(hr, None, [Subject("announcement", made.id), Subject("more_announcements", 1)])
    return Change([for_hr, Notice(employee, None, [Subject(copies.CARD, copy.id)])])


def _a_sync(records: Records, hr: Employee) -> Change:
    link.switch_on(records, system="Odoo", address="", writes_back=False)
    lines = [in_each_language("Add 1 person.")]
    link.update(
        records,
        preview=link.Preview(
            number=1, why="first", lines=lines, drop=link.Drop(), outline=_one_change()
        ),
    )
    matching = names.Names(records, "Odoo", remote_types=[])
    for unknown in ("Head office", "Depot"):
        matching.office(unknown)
    names.keep(records, matching.asked.values())
    names.settle(records, names.unanswered(records)[0], "london", HR)
    conflict = reports.Conflict(employee_id=None, name="Sam Example", why="No hire date.")
    reports.keep_conflicts(records, [conflict])
    return Change([Notice(hr, None, [sync.PREVIEW, sync.QUESTIONS, sync.CONFLICTS])])


def _a_source(records: Records, hr: Employee) -> Change:
    state.follow_the_settings(records)
    subjects = [Subject("more_sources", 1)]
    for source in state.every(records):
        pages.save(records, pages.Page(source_id=source.id, key="top", title="Handbook"))
        subjects.append(Subject("source", source.id))
    return Change([Notice(hr, None, subjects)])


def _rare_cards(hr: Employee) -> Change:
    """Those that come from a job, or at the end of a longer list than the sample has."""
    subjects = [
        Subject("carry_over", card_id("london")),
        Subject("more_documents", 1),
        Subject("more_saved_answers", 1),
    ]
    return Change([Notice(hr, None, subjects)])
