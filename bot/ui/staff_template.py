"""A blank staff list, for HR to fill in."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Notice
from data import people
from data.imports import spreadsheets
from data.language.words import Text

_STAFF_COLUMNS = (
    "Employee ID",
    "Name",
    "Work email",
    "Office",
    "Hire date",
    "Manager ID",
    "Department",
    "Working days",
)


@action(who=people.require_hr)
def staff_template_send(click: Click) -> Change:
    offices = [office.names for office in click.records.company.offices.values()]
    text = Text(
        "Fill in a row for each person, and send the file back to me here. The first five columns "
        "are needed. Use the email that they have in Slack. Your offices are {offices}.",
        offices=offices,
    )
    content = spreadsheets.write(spreadsheets.Export(_STAFF_COLUMNS, []), "xlsx")
    return Change([Notice(click.actor, text, file=("staff-list.xlsx", content))])
