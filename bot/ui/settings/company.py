"""The settings of the company as a whole."""

from dataclasses import replace

from bot.ui.actions import Ending, SlowClick, slow_action
from bot.ui.forms import Field, Form
from bot.ui.settings import previews
from bot.ui.settings.pages import Entries, Page, Proposal, tick, typed
from bot.ui.year_end import headcount
from data import people
from data.home.records import Records
from data.language.words import Text, listed
from data.people import leavers
from data.people.employee import Employee


def _company_form(records: Records, _: str) -> Form:
    company = records.company
    fields = [
        typed("name", Text("Company name"), company.name),
        tick(
            "hr_system",
            Text("Balances are kept in an HR system"),
            company.has_an_hr_system,
            group=Text("HR system"),
            hint=Text("Without one, I work balances out from your rules and a staff list."),
        ),
        tick(
            "away_visible",
            Text("Anyone may ask whether a colleague is away"),
            company.data.away_visible_to == "company",
            group=Text("Who is away"),
            hint=Text("Never why. Without this, only teammates, managers and HR may ask."),
        ),
        typed(
            "backdate_days",
            Text("Days back that people may log leave"),
            company.requests.backdate_days,
        ),
        typed(
            "remind_after_hours",
            Text("Hours before an approver is reminded"),
            company.requests.remind_after_hours,
        ),
        typed(
            "second_approval_over_days",
            Text("HR also approves requests longer than this many days"),
            company.requests.second_approval_over_days,
            optional=True,
        ),
        typed(
            "stale_after_days",
            Text("Days before imported figures count as out of date"),
            company.data.stale_after_days,
            only_if=("hr_system", {"yes"}),
        ),
        typed(
            "conversation_days",
            Text("Days that questions and answers are kept"),
            company.data.conversation_days,
            hint=Text("Older ones are erased, and Undo does not bring them back."),
        ),
        typed(
            "record_years",
            Text("Years that a leaver's records are kept"),
            company.data.record_years,
            optional=True,
            hint=Text("Then they are erased for good. Left empty, they are kept."),
        ),
        Field(
            "links",
            Text("Addresses that I may link to"),
            "lines",
            optional=True,
            initial="\n".join(company.links),
            hint=Text("One to a line. Any other link in an answer or an announcement is removed."),
        ),
    ]
    return Form(Text("Company"), fields)


def _propose_company(entries: Entries) -> Proposal:
    requests = {
        "backdate_days": entries.whole("backdate_days", least=0, most=3650, unit="days"),
        "remind_after_hours": entries.whole("remind_after_hours", most=8760, unit="hours"),
        "second_approval_over_days": entries.amount("second_approval_over_days", most=366),
    }
    data = {
        "stale_after_days": entries.whole("stale_after_days", most=3650, unit="days"),
        "conversation_days": entries.whole("conversation_days", most=3650, unit="days"),
        "record_years": entries.whole("record_years", most=100),
    }
    edits = entries.only_changed(
        (), {"name": entries.text("name"), "links": entries.text("links").split()}
    )
    edits |= entries.only_changed(("requests",), requests) | entries.only_changed(("data",), data)
    if entries.changed("hr_system"):
        edits["data", "system_of_record"] = "hr_system" if entries.is_yes("hr_system") else "hrbot"
    if entries.changed("away_visible"):
        edits["data", "away_visible_to"] = "company" if entries.is_yes("away_visible") else "team"
    proposal = Proposal(title=Text("Company"), edits=edits)
    if not (due := _who_would_be_erased(entries.records, data["record_years"])):
        return proposal
    note = Text(
        "This erases these leavers at once, and Undo does not bring them back: {names}",
        names=listed([person.name for person in due]),
    )
    deed = Text("Save and erase {people}", people=headcount(len(due)))
    return replace(proposal, notes=[note], deed=deed, destroys=True)


def _who_would_be_erased(records: Records, years: int | None) -> list[Employee]:
    if years == records.company.data.record_years:
        return []
    data = records.company.data.model_copy(update={"record_years": years})
    return leavers.time_is_up(
        replace(records, company=records.company.model_copy(update={"data": data}))
    )


@slow_action(who=people.require_hr, lane=previews.LANE)
def settings_no_hr_system(click: SlowClick) -> Ending:
    line = Text(
        "I will work balances out from your rules, and ask you what people have already taken."
    )
    proposal = Proposal(
        title=Text("We have no HR system"),
        edits={("data", "system_of_record"): "hrbot"},
        describe=lambda _: [line],
    )
    with click.home.read() as records:
        return previews.propose(records, click.actor, proposal)


previews.page_action("settings_company", Page(form=_company_form, propose=_propose_company))
