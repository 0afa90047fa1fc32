"""Setting up and stopping a post of who is out. `bot/slack/` checks its channel, and posts."""

from bot.ui.actions import Click, action, any_employee
from bot.ui.cards import Button, Card, Change, Menu, Subject
from bot.ui.drawing import card
from bot.ui.forms import Field, Form
from data import people
from data.home.records import Records
from data.language.words import Refusal, Text
from data.leave.away import away_posts
from data.leave.away.away_posts import COMPANY, OFFICE, TEAM
from data.people import launch
from data.people.employee import Employee

_EVERY = {"day": Text("Every day"), "week": Text("Every Monday")}


@card("away_post")
def away_post_card(records: Records, post_id: int, viewer: Employee) -> Card:
    post = away_posts.get(records, post_id)
    if not away_posts.may_stop(records, viewer, post):
        raise Refusal("This request is no longer with you.")
    title = Text("Who is out: {whom}", whom=_covered(records, post.covers, post.owner))
    when = Text(
        "{every} at {time}, {office} time",
        every=_EVERY[post.every],
        time=f"{post.hour:02}:00",
        office=records.company.office(away_posts.office_of(records, post)).names,
    )
    details = [when, f"#{post.channel_name}"] if post.channel_name else [when]
    if post.status == "stopped":
        return Card(title, status="ended", details=[*details, Text("Stopped")])
    menus = [Menu([Button("away_post_stop", Text("Stop posting…"), post.id)])]
    if not launch.is_launched(records):
        why = Text("It starts once HR has launched me.")
    elif post.status == "unchecked":
        why = Text("I am checking that the channel is not shared with another organisation.")
    else:
        return Card(title, status="done", details=details, menus=menus)
    return Card(title, status="waiting", details=details, small_print=[why], menus=menus)


def _stop_question(click: Click) -> Form:
    running = away_post_card(click.records, click.id, click.actor)
    effect = Text("Earlier posts stay in the channel. You can set it up again at any time.")
    intro = [Card(running.title, [effect], details=running.details)]
    return Form(Text("Stop posting"), [], intro=intro, submit=Text("Stop posting"))


def _form(click: Click) -> Form:
    records, actor = click.records, click.actor
    choices = away_posts.may_cover(records, actor)
    covers = {each: _covered(records, each, actor.employee_id) for each in choices}
    hours = {str(hour): f"{hour:02}:00" for hour in range(24)}
    fields = [
        Field("channel", Text("Channel"), "channel", hint=Text("Invite me to it first.")),
        Field("covers", Text("Whose leave"), "choice", initial=choices[0], options=covers),
        Field(
            "every",
            Text("How often"),
            "choice",
            initial="day",
            options=_EVERY,
            shows_every_option=True,
        ),
        Field("hour", Text("Local time"), "choice", initial="9", options=hours),
    ]
    intro = Card(None, [Text("It gives names and dates only, and nothing when nobody is away.")])
    return Form(Text("Post who is out"), fields, intro=[intro], submit=Text("Start posting"))


@action(who=away_posts.require_may_set_up, form=_form)
def away_post_write(click: Click) -> Change:
    chosen = {name: click.fields.get(name, "") for name in ("channel", "covers", "every", "hour")}
    subject = Subject("away_post", away_posts.set_up(click.records, click.actor, **chosen))
    return click.tell_actor(None, subject) + Change(redraw=[subject])


@action(who=any_employee, asks_first=_stop_question)
def away_post_stop(click: Click) -> Change:
    post = away_posts.get(click.records, click.id)
    if not away_posts.may_stop(click.records, click.actor, post):
        raise Refusal("Only HR can do that.")
    away_posts.stop(click.records, post, click.actor.employee_id)
    return Change(redraw=[Subject("away_post", post.id)])


def _covered(records: Records, covers: str, owner: str) -> object:
    if covers == TEAM:
        return Text("{name}'s team", name=people.get(records, owner).name)
    if covers == COMPANY:
        return Text("The whole company")
    return records.company.name_of_office(covers.removeprefix(OFFICE))
