"""HR's confirmation of each office's rules, and the launch that rests on it."""

from data import people
from data.home.records import Records
from data.language.words import Refusal, say
from data.leave import snapshots
from data.people import launch, told
from data.people.employee import Employee
from data.settings import changes, confirmations

_TOPIC = "launch"


def require_ready(records: Records) -> None:
    if offices := confirmations.lacking(records):
        names = [records.company.office(key).names for key in offices]
        raise Refusal("Confirm the rules of {offices} first.", offices=names)
    if not people.any_imported(records):
        raise Refusal("Send me the staff list first.")
    if confirmations.waits_for_what_was_taken(records):
        raise Refusal("Tell me first what people have already taken.")


def with_no_figures(records: Records) -> list[Employee]:
    """With no HR system, those whom the list of what was taken left out."""
    given = snapshots.latest_for_each(records)
    if records.company.has_an_hr_system or not given:
        return []
    left_out = [person for person in people.current(records) if person.employee_id not in given]
    return [person for person in left_out if person.hire_date <= records.today(person.office)]


def go_live(records: Records, actor: Employee) -> None:
    """As with any setting, the file is written first. A click that is handled again after a crash
    finds it written, and does the rest."""
    people.require_hr(records, actor)
    records = changes.as_in_the_file(records)
    is_first_time = told.is_news(records, _TOPIC, "launch", "done")
    if not launch.is_launched(records):
        require_ready(records)
        change = changes.draft(records, actor, {("launched",): True})
        changes.write(records, actor, over=change.before, text=change.after)
    elif not is_first_time:
        raise Refusal("I have been launched already.")
    waiting = (f"{say(each.about, 'en')}: {each.people}" for each in launch.held(records))
    records.audit(actor.employee_id, "launched", None, "; ".join(waiting))
