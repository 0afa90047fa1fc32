"""Telling when an answer claims nothing: a greeting, or a question back."""

import re

# What the prompt asks for. The pattern below is for a model that ignores it.
_MARK = re.compile(r"[\[【]small[ _-]?talk[\]】]", re.IGNORECASE)

_PLEASANTRY = (
    r"hi|hello|hey|(?:good )?(?:morning|afternoon)|thanks|thank you|you(?:['’]re| are) welcome"
    r"|no problem|(?:happy|glad) to help|let me know if [\w' ]{0,40}"
    r"|[你您]好|嗨|[早午]安|謝謝|不客氣|[\w，]{0,15}(?:歡迎|隨時)再?[問找]我"
)
_BEFORE_A_QUESTION = r"(?:sure|of course|ok|okay|好的|沒問題)\W+"
_QUESTION = (
    r"(?:which|what|when|how|do you mean|c(?:an|ould) you|would you|shall i|is there anything"
    r"|請問|[你您]?[想要]請)[^.!?。！？]{0,200}[?？]"
)
_NOTHING_ELSE = re.compile(
    rf"\W*(?:(?:{_PLEASANTRY}|(?:{_BEFORE_A_QUESTION})?{_QUESTION})\W*){{1,4}}", re.IGNORECASE
)


def without_the_mark(text: str) -> str:
    return _MARK.sub("", text).strip()


def is_small_talk(text: str) -> bool:
    return bool(_MARK.search(text) or _NOTHING_ELSE.fullmatch(text))
