"""Launching: what is waiting to be sent, and an introduction for a channel."""

from collections.abc import Mapping
from dataclasses import replace

from bot.ui.actions import Click, Ending, SlowClick, slow_action
from bot.ui.cards import Button, Card, Change, Fact, Notice, card_id
from bot.ui.forms import Field, Form
from bot.ui.settings import previews
from bot.ui.year_end import headcount
from data import people
from data.home.records import Records
from data.language.layout import warning
from data.language.words import Refusal, Text, listed, say
from data.people import launch
from data.people.employee import Employee
from data.settings import changes, launching

_INTRODUCTION = Text(
    "Hello, I am hrbot, and I work with HR. Send me a direct message to see how much leave you "
    "have left, to ask for time off, or to ask about the handbook. I am a bot: to reach a person, "
    "press Ask HR on my Home tab."
)
_FOR_GOOD = Text("I will start writing to people outside HR. That cannot be taken back.")


def step(records: Records) -> Card:
    """For HR's checklist."""
    try:
        launching.require_ready(records)
    except Refusal as refusal:
        quiet = Text("Until you launch, I send no reminders to anyone outside HR.")
        return Card(None, [refusal.text], small_print=[quiet])
    shown = _shown(records)
    buttons = [
        Button("launch_introduce", Text("Launch with an introduction"), shown, "primary"),
        Button("launch_now", Text("Launch without one"), shown, warning=_FOR_GOOD),
    ]
    later = Text("Once launched, I remind people of waiting requests and expiring days.")
    return replace(_what_waits(records), buttons=buttons, small_print=[later])


def _what_waits(records: Records) -> Card:
    fields = [
        Fact(Text("I will write to"), headcount(x.people), note=Text("about {what}", what=x.about))
        for x in launch.held(records)
    ]
    lines = [] if fields else [Text("Nothing is waiting to be sent.")]
    if names := [person.name for person in launching.with_no_figures(records)]:
        doubt = Text(
            "I do not know what these people have taken, so they start with it all: {names}",
            names=listed(names),
        )
        lines.append(warning(doubt))
    return Card(None, lines, fields=fields)


def _shown(records: Records) -> int:
    return card_id(repr(launch.held(records)))


def _require_as_shown(records: Records, value: str) -> None:
    """A Home tab can stay open for days."""
    launching.require_ready(records)
    if value != str(_shown(records)):
        raise Refusal(
            "Not launched: what I would send has changed. Please open my Home tab and look again."
        )


def _introduction_form(click: Click) -> Form:
    if launch.is_launched(click.records):
        raise Refusal("I have been launched already.")
    _require_as_shown(click.records, click.value)
    languages = sorted({office.language for office in click.records.company.offices.values()})
    hint = Text("Invite me to it first. If I cannot post there, you get the introduction instead.")
    fields = [
        Field("channel", Text("Channel"), "channel", hint=hint),
        Field(
            "introduction",
            Text("Introduction"),
            "lines",
            initial="\n\n".join(say(_INTRODUCTION, language) for language in languages),
        ),
    ]
    intro = [Card(None, [warning(_FOR_GOOD)]), _what_waits(click.records)]
    return Form(Text("Launch"), fields, submit=Text("Launch"), intro=intro)


@slow_action(who=people.require_hr, lane=previews.LANE)
def launch_now(click: SlowClick) -> Ending:
    return lambda records: _launch(records, click.actor, shown=click.value, introduction={})


@slow_action(
    who=people.require_hr, form=_introduction_form, lane=previews.LANE, is_company_text=True
)
def launch_introduce(click: SlowClick) -> Ending:
    return lambda records: _launch(
        records, click.actor, shown=click.value, introduction=click.fields
    )


def _launch(
    records: Records, actor: Employee, *, shown: str, introduction: Mapping[str, str]
) -> Change:
    try:
        with records.db.atomic():
            records = changes.as_in_the_file(records)
            if not launch.is_launched(records):
                _require_as_shown(records, shown)
            launching.go_live(records, actor)
    except Refusal as refusal:
        return Change([Notice(actor, refusal.text)])
    done = Text("✅ Launched by {name}. I now write to people outside HR too.", name=actor.name)
    notices = [Notice(person, done) for person in people.hr_people(records)]
    channel, text = introduction.get("channel"), introduction.get("introduction")
    if channel and text:
        notices.append(Notice(actor, Text("{text}", text=text), channel=channel))
    return Change(notices)
