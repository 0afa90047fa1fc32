"""Telling HR, once, that the model has been failing."""

from collections.abc import Iterator

from bot.app import Bot
from bot.jobs.schedule import MINUTE, Step, job
from bot.ui.cards import Change, Notice
from data import people
from data.conversations import outages
from data.home.records import Records
from data.language.words import Text


@job(every=MINUTE)
def report_a_model_outage(bot: Bot) -> Iterator[Step]:
    with bot.home.read() as records:
        outage = outages.unreported(records)
    if outage:
        yield _tell_hr


def _tell_hr(records: Records) -> Change:
    outage = outages.unreported(records)
    hr = people.reachable_hr(records)
    if not (outage and hr):
        return Change()
    outages.mark_reported(records, outage)
    text = Text(
        "The AI model has failed on the last {n} questions, so people are getting only simple "
        "look-ups. Leave requests and approvals still work from my Home tab. Please ask whoever "
        "runs hrbot to look into it.",
        n=outage.questions,
    )
    return Change([Notice(person, text) for person in hr])
