"""Who is HR, and who hears of harassment or distress."""

from bot.ui.forms import Field, FieldRefusal, Form, first_fields
from bot.ui.settings.pages import Entries, Page, Proposal
from bot.ui.settings.previews import page_action
from data import people
from data.home.editing import Edits, Keys
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee

MOST_FIELDS = 92  # A form holds 100.


def hr_line(records: Records) -> Text:
    return Text("HR: {names}", names=[person.name for person in people.hr_people(records)])


def contact_name(records: Records, employee_id: str) -> object:
    person = people.role_holder(records, employee_id)
    return person.name if person else Text("nobody")


def _hr_form(records: Records, _: str) -> Form:
    hr = records.company.hr
    hint = Text("They can see and change everyone's leave, import files and change these settings.")
    fields = [Field("add", Text("Add to HR"), "person", optional=True, hint=hint)]
    if hr.people:
        names = {each: _name(records, each) for each in hr.people}
        fields.append(
            Field("remove", Text("Take out of HR"), "choice", optional=True, options=names)
        )
    channel = Field(
        "channel",
        Text("Private channel for questions handed to HR"),
        "private_channel",
        optional=True,
        initial=hr.channel,
        hint=Text("Invite me to it. With none, each person in HR gets a direct message."),
    )
    return Form(Text("HR's people"), [*fields, channel])


def _propose_hr(entries: Entries) -> Proposal:
    records, named = entries.records, list(entries.records.company.hr.people)
    lines = []
    if leaving := entries.text("remove"):
        named = [each for each in named if each != leaving]
        lines.append(Text("{name} leaves HR's list.", name=_name(records, leaving)))
    if (joining := _chosen(entries, "add")) and joining.employee_id not in named:
        named.append(joining.employee_id)
        lines.append(Text("{name} joins HR, and will see everyone's leave.", name=joining.name))
    edits: Edits = {("hr", "people"): named} if lines else {}
    if entries.changed("channel"):
        edits["hr", "channel"] = entries.text("channel")
        if entries.text("channel"):
            lines.append(
                Text("Questions for HR go to the channel that you chose, for all in it to read.")
            )
        else:
            lines.append(Text("Questions for HR go to each person in HR."))
    return Proposal(
        title=Text("HR's people"), edits=edits, describe=lambda new: [*lines, hr_line(new)]
    )


def _contacts(records: Records) -> dict[str, tuple[Keys, Text, str]]:
    """For each field: its key in the settings, its label, and whom it names."""
    support = records.company.support
    found: dict[str, tuple[Keys, Text, str]] = {
        "contact": (("support", "contact"), Text("Confidential contact"), support.contact),
        "alternative": (("support", "alternative"), Text("Second contact"), support.alternative),
    }
    for key, office in records.company.offices.items():
        label = Text("First contact in {office}", office=office.names)
        found[f"contact_{key}"] = (("offices", key, "contact"), label, office.contact)
    return found


def _contacts_form(records: Records, subject: str) -> Form:
    hints = {
        "contact": Text("Hears of harassment or distress. Nobody else in HR sees those messages."),
        "alternative": Text("For when the first is the sender's manager, or the sender prefers."),
    }
    fields = []
    for name, (_, label, employee_id) in _contacts(records).items():
        person = people.role_holder(records, employee_id)
        initial = (person and person.slack_user_id) or ""
        fields.append(
            Field(name, label, "person", optional=True, initial=initial, hint=hints.get(name))
        )
    return Form(Text("Support contacts"), first_fields(fields, MOST_FIELDS))


def _propose_contacts(entries: Entries) -> Proposal:
    records, edits, lines, notes = entries.records, {}, [], []
    if entries.text("contact") and entries.text("contact") == entries.text("alternative"):
        raise FieldRefusal("alternative", Text("Please choose two different people."))
    for name, (keys, label, employee_id) in _contacts(records).items():
        if not entries.changed(name):
            continue
        person = _chosen(entries, name)
        edits[keys] = person.employee_id if person else ""
        before, after = contact_name(records, employee_id), contact_name(records, edits[keys])
        lines.append(Text("{label}: {before} → {after}", label=label, before=before, after=after))
        if people.role_holder(records, employee_id):
            # Said whether or not there are any, as the rest of HR may not know of them.
            notes = [
                Text(
                    "Confidential messages do not pass to a new contact. "
                    "Anyone who has one open is told, and can send it again."
                )
            ]
    return Proposal(
        title=Text("Support contacts"), edits=edits, describe=lambda _: lines, notes=notes
    )


def _chosen(entries: Entries, name: str) -> Employee | None:
    if not (slack_user_id := entries.text(name)):
        return None
    person = people.by_slack_id(entries.records, slack_user_id)
    if person is None or not people.is_reachable(entries.records, person):
        why = Text("They need to be a current employee in the staff list, with this Slack account.")
        raise FieldRefusal(name, why)
    if person.roles_lapsed:
        why = Text(
            "{name}'s roles have lapsed. Give them back on their card first.", name=person.name
        )
        raise FieldRefusal(name, why)
    return person


def _name(records: Records, employee_id: str) -> str:
    person = people.find(records, employee_id)
    return person.name if person else employee_id


page_action("settings_hr", Page(form=_hr_form, propose=_propose_hr))
page_action("settings_contacts", Page(form=_contacts_form, propose=_propose_contacts))
