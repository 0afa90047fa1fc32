"""Telling which leave type an export's own name for one means."""

import re

from data.home.company import ANNUAL, Company
from data.imports.files.columns import key, lower
from data.language.words import HAN

# Words that say nothing of which leave it is, as in "Sick Time Off" or "Leave type: PTO 2026".
_FILLER = re.compile(
    r"^[^:]*(type|policy|假別|類別) ?:|\(\d+\)|(?<!\d)(20\d\d|1\d\d(?= ?年))(?!\d) ?(年度?)?"
    r"|\b(paid|leaves?|time|off|days?|hours?|policy|plan)\b"
)
# Words that make it something else: "Public holiday" and "Unpaid vacation" are not annual leave.
_OTHERWISE = re.compile(
    r"\b(un|non|not|without|public|bank|nation|compan|feder|relig|float|person|carr|buy|bought|purch"
    r"|s[eo]l[ld]|cash|pay|lieu|child|famil|depend|work|extra|addit|servic)"
    r"|無薪|不給薪|國定|遞延|折|代金|家庭|公傷|住院"
)


class TypeNames:
    def __init__(self, company: Company) -> None:
        self.by_name: dict[str, str] = {}  # By the key of any of its names.
        self._patterns: dict[str, str] = {}
        self.names: dict[str, object] = {}
        for office in company.offices.values():
            for type_key, rules in office.leave_types.items():
                self.names.setdefault(type_key, rules.names)
                for name in (type_key, *rules.names.values(), *rules.aliases):
                    self.by_name[key(name)] = type_key
                    words = re.escape(lower(name))
                    is_chinese = re.search(f"[{HAN}]", name)
                    self._patterns[words if is_chinese else rf"\b{words}\b"] = type_key

    def find(self, text: str) -> str | None:
        """The type that this is a name of, give or take words such as "time off"."""
        if len(text) > 100:
            return None
        bare = _FILLER.sub(" ", lower(text))
        unlabelled = re.sub(r"^[^:]*:|\(\d+\)", "", lower(text))
        for spelling in (text, unlabelled, bare):
            if found := self.by_name.get(key(spelling)):
                return found
        return None

    def mentioned(self, text: str) -> list[str]:
        text = lower(text[:1000])
        found = (kind for pattern, kind in self._patterns.items() if re.search(pattern, text))
        return list(dict.fromkeys(found))

    def resembled(self, text: str) -> str | None:
        """The type that this may well be, for a person to confirm."""
        mentioned = self.mentioned(text)
        starts_with_annual = re.match(r"annual (?!leave)", lower(text))
        if starts_with_annual and len(mentioned) > 1 and ANNUAL in mentioned:
            mentioned.remove(ANNUAL)  # As in "Annual sick allowance", where it means yearly.
        if len(mentioned) != 1:
            return None
        rest = re.sub("|".join(self._patterns), " ", lower(text))
        return None if _OTHERWISE.search(rest) else mentioned[0]
