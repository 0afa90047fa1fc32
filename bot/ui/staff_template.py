"""A blank staff list, for HR to fill in."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change, Notice
from data import people
from data.conversations.languages import language_for
from data.exports.spreadsheets import Sheet, write_sheets
from data.language.words import Text

_BLANK = Sheet(
    Text("Staff list"),
    [
        Text("Employee ID"),
        Text("Employee name"),
        Text("Work email"),
        Text("Office"),
        Text("Hire date"),
        Text("Manager ID"),
        Text("Department"),
        Text("Working days"),
    ],
)


@action(who=people.require_hr)
def staff_template_send(click: Click) -> Change:
    offices = [office.names for office in click.records.company.offices.values()]
    text = Text(
        "Fill in a row for each person, and send the file back to me here. The first five columns "
        "are needed. Use the email that they have in Slack. Your offices are {offices}.",
        offices=offices,
    )
    content = write_sheets([_BLANK], language_for(click.records, click.actor))
    return Change([Notice(click.actor, text, file=("staff-list.xlsx", content))])
