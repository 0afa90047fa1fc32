"""What the bot keeps about people."""

from data.conversations import RECENT
from data.home.company import Company
from data.language.words import Text
from tools.registry import Caller, Result, tool

_ANYONE_MAY_ASK = Text(
    "Any colleague can ask whether you are away, when you are back and who covers, but never why."
)


@tool(
    general=True,
    examples=[
        "what do you store about me",
        "what data do you keep about me",
        "how long do you keep my messages",
        "can HR see my conversations with you",
        "can my manager read what I ask you",
        "is this chat private",
        "how do I delete my data",
        "get a copy of my data",
        "你存了我哪些資料",
        "你會保存我的什麼資料",
        "對話紀錄會保存多久",
        "人資看得到我跟你的對話嗎",
        "主管看得到我問的問題嗎",
        "怎麼刪除我的個資",
    ],
)
def about_my_data(caller: Caller) -> Result:
    """What this bot stores about each employee, for how long and who can see it, and how to get a
    copy or erase it. Use it, and not the handbook, for questions about the bot's own privacy."""
    lines = _lines(caller.records.company, caller.employee.office)
    return Result({"facts": lines}, lines)


def _lines(company: Company, office: str) -> list[Text]:
    days = company.data.conversation_days
    ordinary_readers = Text("HR's private channel") if company.hr.channel else Text("HR")
    kept = Text("kept with no end date")
    if years := company.data.record_years:
        kept = Text("kept for {n} years after you leave", n=years)
    return [
        Text(
            "Your questions and my answers: kept for {days} days. Neither your manager nor HR can "
            "read them through me. HR sees a topic that I could not answer, without your name, "
            "only if you asked in a channel or agreed.",
            days=days,
        ),
        Text(
            "A conversation that I recognise as being about distress or harassment: its words are "
            "not kept, and nobody is told. For {minutes} minutes I remember only that it happened, "
            "and any contact whom you named.",
            minutes=RECENT // 60,
        ),
        Text(
            "Your staff record, balances, overtime and leave, with a log of changes: {kept}, and "
            "seen by HR. Your manager sees your requests, notes, balances and overtime. Teammates "
            "see when you are away, never why.",
            kept=kept,
        ),
        *([_ANYONE_MAY_ASK] if company.data.away_visible_to == "company" else []),
        *_private_types(company, office),
        Text(
            "A message that you send to HR: seen by {readers}, and erased {days} days after it "
            "is closed. A confidential one goes to one contact, and is erased once it is closed.",
            readers=ordinary_readers,
            days=days,
        ),
        Text(
            "Replies to that message are erased with it, and go to no AI model. But unless it is "
            "confidential, HR may add their answer to the handbook, without your name."
        ),
        Text("Forms and files that you send go to HR or your approver, and to no AI model."),
        Text(
            "After 👎 you can send HR that question and answer, without your name. HR sees "
            "whether and when you acknowledged an announcement."
        ),
        Text(
            "If the company uses an AI model, your question and the records needed to answer it "
            "go to its provider. Slack keeps its own copy of our messages, and whoever runs my "
            "server can read what I store."
        ),
        Text("On my Home tab you can get a copy of your data, or clear your conversations."),
    ]


def _private_types(company: Company, office: str) -> list[Text]:
    names = [kind.names for kind in company.office(office).leave_types.values() if kind.private]
    if not names:
        return []
    return [Text("Your manager is not shown the type of: {types}.", types=names)]
