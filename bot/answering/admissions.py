"""Telling when a model says that it does not know."""

import re

# What the prompt asks for. The patterns below are for a model that ignores it.
_MARK = re.compile(r"[\[【]unknown(?:[:：] ?([^\]】\n]{0,200}))?[\]】]", re.IGNORECASE)

_NOT = r"(?: not|n['’]t|not)"
_HANDBOOK = r"(?:handbook|passages|documents)(?: (?:excerpts?|sections?|provided|given|i have))*"
_DOES_NOT_KNOW = re.compile(
    "|".join(
        [
            rf"\bi do{_NOT} (?:\w+ )?know",
            r"\bi(?: am|['’]m) (?:not sure|unsure)",
            rf"\bi do{_NOT} have (?:\w+ ){{0,2}}(?:information|details)",
            r"\b(?:is|['’]s|have|found) no (?:\w+ )?(?:information|mention)",
            rf"{_HANDBOOK} do(?:es)?{_NOT} (?:\w+ ){{0,2}}"
            r"(?:cover|mention|say|specify|address|include|contain|list|provide|state|have)",
            rf"{_HANDBOOK} (?:is silent|(?:says|has) no)",
            rf"(?:{_NOT} (?:\w+ly )?(?:covered|mentioned|addressed|specified|listed)"
            rf"|(?:{_NOT} (?:find|see)|nothing)[^.,]{{0,60}}) (?:in|by) (?:\w+ ){{1,2}}handbook",
            r"我(?:也|並)?不(?:知道|清楚|確定)|無法(?:確認|確定|回答)",
            r"(?:手冊|資料|文件)[中裡內上目前並也都]{0,4}"
            r"(?:[找查]不到|查無|(?:沒有?|並?無)[^。，]{0,20}(?:規定|說明|資[料訊]|內容)"
            r"|(?:沒有?|未)(?:特別|明確)?(?:提[到及供]|說明|規定|記載|涵蓋|找到|寫))",
        ]
    ),
    re.IGNORECASE,
)
# After a look-up or with a citation, these may be the answer: "I can't find any waiting requests."
_FOUND_NOTHING = re.compile(
    rf"(?:{_NOT}|unable to) (?:\w+ ){{0,2}}(?:find|locate|see any|answer|aware)"
    r"|found no|\bno (?:\w+ )?(?:policy|information)"
    r"|[找查]不到|查無|(?:沒有?|未|無法)(?:[找查]到|提[到及])|沒有[^。，]{0,20}(?:資[料訊]|相關規定)",
    re.IGNORECASE,
)
_APOLOGY = re.compile(r"\A\W*(?:(?:i['’]m |i am )?sorry|unfortunately|很?抱歉|不好意思)\W*", re.I)


def without_the_mark(text: str) -> str:
    return _MARK.sub("", text).strip()


def marked_topic(text: str) -> str:
    """The model's few words for what the handbook lacks, if it gave them."""
    mark = _MARK.search(text)
    return (mark[1] or "").strip() if mark else ""


def does_not_know(text: str, *, has_backing: bool) -> bool:
    """An answer that cites a passage or used the records must lead with it, or it has answered
    a part of the question."""
    if _MARK.search(text):
        return True
    if not has_backing:
        return bool(_DOES_NOT_KNOW.search(text) or _FOUND_NOTHING.search(text))
    return leads_with_not_knowing(text)


def leads_with_not_knowing(text: str) -> bool:
    first_sentence = re.split(r"[.!?]\s|[。！？\n]", _APOLOGY.sub("", text))[0]
    admission = _DOES_NOT_KNOW.search(first_sentence)
    return admission is not None and not re.search(r"\d", first_sentence[: admission.start()])
