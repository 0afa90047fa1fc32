"""The Home tab, as cards. None of it needs a model.

What waits for someone comes first. For HR, her tools follow, and her own leave after them.
"""

from bot.ui.cards import Card, Section
from bot.ui.home_tab import getting_started, hr, mine, settings, team, waiting, welcome
from bot.ui.my_data import EXPORT_ME
from bot.ui.people import picking
from data import people
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee


def overview(records: Records, viewer: Employee) -> list[Section]:
    if people.is_hr(records, viewer):
        sections = _for_hr(records, viewer)
    else:
        sections = [
            (Text("Welcome"), welcome.cards(records, viewer)),
            *_waiting(records, viewer),
            *_own(records, viewer),
            (Text("My team"), picking.for_a_manager(records, viewer) + team.cards(records, viewer)),
        ]
    return [(heading, cards) for heading, cards in sections if cards]


def _for_hr(records: Records, viewer: Employee) -> list[Section]:
    return [
        (Text("Settings to confirm"), settings.unsaved(records, viewer)),
        *_waiting(records, viewer),
        (Text("Getting started"), getting_started.steps(records)),
        (Text("Needs your attention"), hr.to_do(records)),
        (Text("HR"), hr.tools(records, viewer) + team.cards(records, viewer)),
        *_own(records, viewer),
        (Text("Waiting for their managers"), waiting.others_requests(records, viewer)),
    ]


def _waiting(records: Records, viewer: Employee) -> list[Section]:
    return [
        (Text("Waiting for my decision"), waiting.requests(records, viewer)),
        (Text("Open cases"), waiting.open_cases(records, viewer)),
    ]


def _own(records: Records, viewer: Employee) -> list[Section]:
    if not viewer.has_record:
        buttons = [mine.switch_language(records, viewer), EXPORT_ME, mine.FORGET_ME]
        return [(Text("My conversations"), [Card(None, buttons=buttons)])]
    return [
        (Text("My balances"), [mine.balances(records, viewer)]),
        (Text("My coming leave"), mine.coming_leave(records, viewer)),
    ]
