"""What a manager, a delegate or HR has arranged for other people's leave."""

from bot.ui.cards import Button, Card
from bot.ui.drawing import first_cards
from data import people
from data.approvals import delegations
from data.home.records import Records
from data.language.words import Text
from data.leave.away import away_posts
from data.people.employee import Employee

MOST_OF_EACH = 4


def cards(records: Records, viewer: Employee) -> list[Card]:
    buttons = []
    if people.reports_of(records, viewer):
        buttons.append(Button("leave_log", Text("Log leave for someone")))
        buttons.append(Button("delegation_write", Text("Delegate approvals")))
    if away_posts.may_cover(records, viewer) and away_posts.can_check_channels(records):
        buttons.append(Button("away_post_write", Text("Post who is out")))
    delegated = [each.id for each in delegations.involving(records, viewer)]
    posts = [post for post in away_posts.running(records) if post.owner == viewer.employee_id]
    found = [Card(None, buttons=buttons)] if buttons else []
    found += first_cards(records, viewer, "delegation", delegated, most=MOST_OF_EACH)
    return found + first_cards(
        records, viewer, "away_post", [x.id for x in posts], most=MOST_OF_EACH
    )
