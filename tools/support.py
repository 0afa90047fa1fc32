"""Reaching a person."""

from data import people, support
from data.support import cases, signs
from tools.registry import Caller, Result, tool


@tool(
    drafts=True,
    examples=[
        "I want to talk to a human",
        "contact HR",
        "can I speak to someone in HR",
        "我要找真人",
        "幫我聯絡人資",
        "我想跟人資談",
    ],
)
def contact_hr(caller: Caller, summary: str) -> Result:
    """Draft a message to a person in HR, when the asker wants one or agrees to it. Write the
    summary as the asker, in their language, with only what they said. They see it, and who would
    get it, and nothing is sent until they press Send."""
    records, author = caller.records, caller.employee
    sensitive = caller.is_sensitive or cases.calls_for_confidence(records, author, caller.signs)
    case = cases.draft(records, author, summary, sensitive=sensitive, named=caller.named)
    to = [people.get(records, recipient).name for recipient in case.recipients]
    data = {
        "status": "draft: not sent until the asker presses Send",
        "summary": case.summary,
        "to": to or "whom the asker chooses on the card",
    }
    return Result(data, draft=case)


@tool
def get_support(caller: Caller, topic: signs.Topic) -> Result:
    """The company's own text and contacts for someone who may harm themselves (`self_harm`), or who
    raises harassment, bullying or discrimination (`harassment`). The text is shown to the asker
    above your answer, so do not repeat it. But if it is not in the language that they wrote in,
    pass on its help line or contact in theirs."""
    text = support.text_for(
        caller.records, caller.employee, topic, caller.language, named=caller.named
    )
    return Result({"topic": topic, "text": text}, topic=topic)
