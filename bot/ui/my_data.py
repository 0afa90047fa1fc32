"""A copy of someone's own data, for them alone."""

import json

from bot.ui.actions import CLICKS, Ending, SlowClick, any_employee, slow_action
from bot.ui.cards import Button, Change, Notice
from data.language.words import Text
from data.privacy import every_table
from data.privacy.messages import OWN_EXPORT

EXPORT_ME = Button("export_me", Text("Get a copy of my data"))


@slow_action(who=any_employee, lane=CLICKS)
def export_me(click: SlowClick) -> Ending:
    """It is not audited: HR reads the audit trail, and need not know who asked for a copy."""
    with click.home.read() as records:
        held = every_table.own_copy(records, click.actor)
    content = json.dumps(held, ensure_ascii=False, indent=2).encode()
    text = Text("Here is everything that I hold about you. It has gone to nobody else.")
    return lambda _: Change([Notice(click.actor, text, file=(OWN_EXPORT, content))])
