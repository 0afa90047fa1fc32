"""Someone's Slack account, and their access to the bot."""

from bot.ui.actions import Click, action
from bot.ui.cards import Change
from bot.ui.forms import Field, Form, are_you_sure
from bot.ui.people.picking import clicked_person, done
from data import people
from data.language.words import Refusal, Text
from data.people import access, accounts, relinks


def _link_form(click: Click) -> Form:
    label = Text("{name}'s Slack account", name=clicked_person(click).name)
    return Form(
        Text("Link Slack"), [Field("person", label, "person")], submit=Text("Link the account")
    )


@action(who=people.require_hr, form=_link_form)
def person_link(click: Click) -> Change:
    records, person = click.records, clicked_person(click)
    account = accounts.checked_id(click.fields.get("person", ""))
    if account == click.actor.slack_user_id:
        raise Refusal("Please ask someone else in HR to change the link to your own account.")
    if accounts.is_former_member(records, account):
        raise Refusal("That is a guest, a bot or a closed account. Choose a full member.")
    holder = people.by_slack_id(records, account)
    if holder and holder != person and people.is_current(records, holder):
        raise Refusal(
            "That account is linked to {name}. Unlink it on their card first.", name=holder.name
        )
    accounts.link(records, person.employee_id, account, click.actor.employee_id)
    return done(click, Text("{name}'s Slack account is linked.", name=person.name))


def _ask_to_unlink(click: Click) -> Form:
    name = clicked_person(click).name
    return are_you_sure(
        Text("Unlink Slack"),
        Text("Unlink {name}'s Slack account?", name=name),
        Text("I will not know {name} in Slack until you link an account.", name=name),
    )


@action(who=people.require_hr, asks_first=_ask_to_unlink)
def person_unlink(click: Click) -> Change:
    person = clicked_person(click)
    accounts.link(click.records, person.employee_id, None, click.actor.employee_id)
    said = [Text("{name}'s Slack account is unlinked.", name=person.name)]
    if people.get(click.records, person.employee_id).roles_lapsed and not person.roles_lapsed:
        said.append(
            Text(
                "They are no longer a confidential contact, until that account is linked again or "
                "someone else in HR gives the role back."
            )
        )
    return done(click, *said)


def _ask_to_end_access(click: Click) -> Form:
    name = clicked_person(click).name
    return are_you_sure(
        Text("End access now"),
        Text("End {name}'s access?", name=name),
        Text("{name} will at once be unable to use me. You can undo this.", name=name),
    )


@action(who=people.require_hr, asks_first=_ask_to_end_access)
def person_end_access(click: Click) -> Change:
    person = clicked_person(click)
    access.end(click.records, person, click.actor.employee_id)
    said = Text(
        "{name} can no longer use me, and what they would decide goes to HR. Their leave and "
        "balances are as they were. If they are leaving, set their last day too.",
        name=person.name,
    )
    return done(click, said)


@action(who=people.require_hr)
def person_restore_access(click: Click) -> Change:
    person = clicked_person(click)
    access.restore(click.records, person, click.actor.employee_id)
    if not people.is_current(click.records, person):
        return done(click, Text("{name} can use me again if they come back.", name=person.name))
    return done(click, Text("{name} can use me again.", name=person.name))


@action(who=people.require_hr)
def person_restore_roles(click: Click) -> Change:
    person = clicked_person(click)
    relinks.restore_roles(click.records, person.employee_id, click.actor.employee_id)
    return done(click, Text("{name} has their earlier role again.", name=person.name))
