"""The handbook."""

from data.handbook.search import search
from tools.registry import Caller, Result, tool


@tool(
    general=True,
    examples=[
        "what is the annual leave policy",
        "what is the sick leave policy",
        "can I carry over unused annual leave",
        "what happens to unused annual leave",
        "how is overtime paid",
        "what are the rules on overtime",
        "特休的規定是什麼",
        "特休沒休完怎麼辦",
        "病假的規定",
        "加班費怎麼算",
        "加班的規定",
    ],
)
def search_handbook(caller: Caller, query: str) -> Result:
    """Search the company handbook for policies that apply in the asker's office today. Use a few
    key words in the handbook's language. If the passages do not answer the question, search again
    with other words."""
    office = caller.employee.office
    found = search(
        caller.records, query, office, semantic_index=caller.semantic_index, today=caller.today
    )
    data: dict[str, object] = {
        "passages": [{"source": p.citation, "title": p.title, "text": p.text} for p in found]
    }
    if not found:
        data["note"] = "Nothing found. Try other words, or say that the handbook does not cover it."
    return Result(data, passages=found)
