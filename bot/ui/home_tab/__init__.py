"""The Home tab, as cards. None of it needs a model.

What waits for someone comes first. For HR, the tools follow, and their own leave after those.
"""

from bot.ui.cards import Card, Section
from bot.ui.home_tab import getting_started, hr, mine, team, waiting, welcome
from data import people
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee


def overview(records: Records, viewer: Employee) -> list[Section]:
    sections: list[Section]
    if people.is_hr(records, viewer):
        sections = [
            _needs_you([*waiting.for_hr(records, viewer), *hr.to_do(records)]),
            (Text("Getting started"), getting_started.steps(records)),
            (Text("HR"), [*hr.tools(records, viewer), *team.arrangements(records, viewer)]),
            (Text("Out this week"), team.out_this_week(records, viewer)),
            *_own(records, viewer),
        ]
    else:
        sections = [
            (Text("Welcome"), welcome.cards(records, viewer)),
            _needs_you(waiting.for_a_manager(records, viewer)),
            *_own(records, viewer),
            (Text("Out this week"), team.out_this_week(records, viewer)),
            (
                Text("My team"),
                [*team.reports(records, viewer), *team.arrangements(records, viewer)],
            ),
        ]
    return [(heading, cards) for heading, cards in sections if cards]


def _needs_you(cards: list[Card]) -> Section:
    return Text("Needs you ({n})", n=sum(card.stands_for or 1 for card in cards)), cards


def _own(records: Records, viewer: Employee) -> list[Section]:
    if not viewer.has_record:
        menu = mine.privacy(records, viewer)
        return [(None, [Card(Text("My language and data"), menus=[menu])])]
    return [
        (None, [mine.buttons(records, viewer)]),
        (Text("My balances"), [mine.balances(records, viewer)]),
        (Text("My coming leave"), mine.coming_leave(records, viewer)),
        (Text("My other requests"), mine.requests(records, viewer)),
    ]
