"""Trying a question as someone in an office would get it, and keeping it to be asked again."""

from bot.ui.actions import Click, action
from bot.ui.cards import Button, Card, Change, Menu, Status, Subject
from bot.ui.drawing import card
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form, are_you_sure
from bot.ui.handbook import listing
from data import people
from data.handbook import trials
from data.handbook.trials import ASKS_A_DAY, MOST_KEPT, Trial
from data.home.records import Records
from data.language.words import Text
from data.people.employee import Employee

LONGEST = 300  # Characters in a question, and in all of its words.

TRY = Button("trial_ask", Text("Try a question"))


@card("trial")
def trial_card(records: Records, trial_id: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    trial = trials.get(records, viewer, trial_id)
    title = Text("{text}", text=trial.question)
    office = records.company.name_of_office(trial.office)
    if trial.answer is None:
        line = Text("I am asking. The answer will also be in our direct messages.")
        show = Button("waiting_show", Text("Show the answer"), f"trial {trial.id}")
        return Card(title, [line], [show], status="waiting", details=[office])
    answer = listing.quoted(trial.answer)
    if trial.tried_by:
        buttons = [Button("trial_keep", Text("Keep this question"), trial.id), TRY]
        return Card(title, [answer], buttons, details=[office], small_print=trial.notes)
    status, standing = _standing(records, trial)
    options = [
        Button("trial_keep", Text("Change the words"), trial.id),
        Button("trial_remove", Text("Stop asking it"), trial.id),
    ]
    return Card(
        title,
        [Text("The answer must contain: {words}", words=trial.words), answer],
        status=status,
        details=[office, standing],
        small_print=trial.notes,
        menus=[Menu(options)],
    )


def _standing(records: Records, trial: Trial) -> tuple[Status, Text]:
    if trial.office not in records.company.offices:
        return "ended", Text("Not asked, as that office has gone")
    if trial.missing:
        return "warning", Text("The answer lacks “{words}”", words=trial.missing)
    if not trial.basis:
        return "waiting", Text("Waiting to be asked")
    return "done", Text("Passed on {day}", day=trial.answered_on)


@card("more_trials")
def more_trials(records: Records, shown: int, viewer: Employee) -> Card:
    people.require_hr(records, viewer)
    return listing.more(shown, len(trials.kept(records)), list_action="trials_list")


def _budget(records: Records) -> Text:
    spent = trials.spent_today(records)
    so_far: object = spent.asks
    if spent.microdollars:
        cost = f"US${spent.microdollars / 1e6:.4f}"
        so_far = Text("{line} ({details})", line=spent.asks, details=cost)
    return Text(
        "I ask kept questions again when the handbook or the AI model changes, and tell HR only "
        "of those that fail. I keep up to {kept}, and make at most {asks} asks a day, so some may "
        "wait for the next day. Asks today: {n}.",
        kept=MOST_KEPT,
        asks=ASKS_A_DAY,
        n=so_far,
    )


def _ask_form(click: Click) -> Form:
    offices = {key: each.names for key, each in click.records.company.offices.items()}
    question = Field("question", Text("The question"), read_by=NOBODY)
    label = Text("As someone in")
    office = Field("office", label, "choice", initial=click.actor.office, options=offices)
    about = Text("I answer from the chosen office's handbook, and open nobody's records.")
    intro = [Card(None, [about])]
    return Form(Text("Try a question"), [question, office], submit=Text("Ask it"), intro=intro)


@action(who=people.require_hr, form=_ask_form, is_company_text=True)
def trial_ask(click: Click) -> Change:
    question = " ".join(click.fields.get("question", "").split())
    office = click.fields.get("office", "")
    if not 0 < len(question) <= LONGEST:
        raise FieldRefusal("question", listing.needs_characters(LONGEST))
    if office not in click.records.company.offices:
        raise FieldRefusal("office", Text("Please choose one from the list."))
    trial_id = trials.add(click.records, click.actor, question=question, office=office)
    return click.tell_actor(None, Subject("trial", trial_id))


def _keep_form(click: Click) -> Form:
    trial = trials.get(click.records, click.actor, click.id)
    words = Field(
        "words",
        Text("Words that the answer must contain"),
        "lines",
        initial="\n".join(trial.words),
        hint=Text("One to a line, and short, such as 28. If either of two will do, write 5|five."),
        read_by=Text("The rest of HR can read this question and its words."),
    )
    asked = Card(Text("{text}", text=trial.question), [listing.quoted(trial.answer or "…")])
    intro = [asked, Card(None, [_budget(click.records)])]
    return Form(Text("Keep this question"), [words], submit=Text("Save"), intro=intro)


@action(who=people.require_hr, form=_keep_form, is_company_text=True)
def trial_keep(click: Click) -> Change:
    words = []
    for line in click.fields.get("words", "").replace("｜", "|").splitlines():
        # An empty choice would be found in every answer.
        if choices := [each.strip() for each in line.split("|") if each.strip(" *\t\u3000")]:
            words.append("|".join(choices))
    if not 0 < len("".join(words)) <= LONGEST:
        raise FieldRefusal("words", listing.needs_characters(LONGEST))
    trials.keep(click.records, click.actor, click.id, tuple(words))
    return Change(redraw=[Subject("trial", click.id)])


def _ask_to_remove(click: Click) -> Form:
    trial = trials.get(click.records, click.actor, click.id)
    question = Text("Stop asking “{name}”?", name=trial.question)
    return are_you_sure(Text("Stop asking it"), question, Text("I will erase this."))


@action(who=people.require_hr, asks_first=_ask_to_remove)
def trial_remove(click: Click) -> Change:
    trials.remove(click.records, click.actor, click.id)
    return Change(redraw=[Subject("trial", click.id)])


@action(who=people.require_hr)
def trials_list(click: Click) -> Change:
    failing_first = sorted(trials.kept(click.records), key=lambda each: not each.missing)
    ids = [each.id for each in failing_first]
    return listing.page(click, "trial", ids, above=_budget(click.records))
