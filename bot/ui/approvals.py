"""Declaring a kind of request that a manager or HR decides.

It then goes to their delegate or to HR as leave does, follows any change of who decides, and is on
that person's Home tab. Leave has more steps, and its own `approvers`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.ui.cards import Change, Notice, Subject
from data import people
from data.approvals import deciders
from data.approvals.deciders import Deciders
from data.discovery import import_all
from data.home.records import Records
from data.language.words import Refusal
from data.people import told
from data.people.employee import Employee

Waiting = Callable[[Records], Mapping[int, str]]  # Each waiting request's ID, and whose it is.


@dataclass(frozen=True)
class Approval:
    kind: str  # Of its card.
    waiting: Waiting
    goes_to_hr: Callable[[Records, int], bool] = lambda *_: False  # It passes the manager by.
    whose_waits: Callable[[Records, int], str | None] | None = None  # Quicker than `waiting`.

    def ask(self, records: Records, request_id: int) -> Change:
        """Send its card to whoever's turn it has become, and redraw the other copies."""
        requester = self._requester(records, request_id)
        if requester is None:
            return Change()
        asked = self._deciders(records, requester, request_id)
        topic, about = f"asked {self.kind}", f"request {request_id}"
        before = (told.last(records, topic, about) or "").splitlines()
        told.is_news(records, topic, about, "\n".join(asked.ids))
        subject = Subject(self.kind, request_id)
        new = [person for person in asked.people if person.employee_id not in before]
        return Change([Notice(x, None, [subject], asks_to_decide=True) for x in new], [subject])

    def asks(self, records: Records, requester: Employee, request_id: int) -> list[Employee]:
        """Whose turn it is or, for a draft, would be."""
        return self._deciders(records, requester, request_id).people

    def may_see(
        self, records: Records, viewer: Employee, request_id: int, *, requester: Employee
    ) -> bool:
        """Once it has been sent, whether or not it still waits. HR may, for anyone else's."""
        if viewer.employee_id == requester.employee_id:
            return False
        asked = self._deciders(records, requester, request_id)
        return asked.include(viewer) or people.is_hr(records, viewer)

    def may_decide(self, records: Records, viewer: Employee, request_id: int) -> bool:
        requester = self._requester(records, request_id)
        return requester is not None and self.may_see(
            records, viewer, request_id, requester=requester
        )

    def require_decider(self, records: Records, actor: Employee, request_id: int) -> None:
        requester = self._requester(records, request_id)
        if requester is None:
            raise Refusal("That request has already been dealt with.")
        if not self.may_see(records, actor, request_id, requester=requester):
            raise Refusal("That request is not yours to decide.")

    def asked(self, records: Records) -> dict[int, tuple[str, ...]]:
        """For each waiting request, the IDs of those whose turn it is."""
        return {
            request_id: self._deciders(records, requester, request_id).ids
            for request_id, employee_id in self.waiting(records).items()
            if people.is_current(records, requester := people.get(records, employee_id))
        }

    def asked_so_far(self, records: Records) -> dict[int, tuple[str, ...]]:
        stored = told.about(records, f"asked {self.kind}").items()
        return {int(key.removeprefix("request ")): tuple(ids.splitlines()) for key, ids in stored}

    def settle(self, records: Records, request_id: int) -> Change:
        """Once it no longer waits, for whatever reason."""
        told.take_back(records, f"asked {self.kind}", f"request {request_id}")
        return Change(redraw=[Subject(self.kind, request_id)])

    def _deciders(self, records: Records, requester: Employee, request_id: int) -> Deciders:
        if self.goes_to_hr(records, request_id):
            return deciders.hr_decides(records, requester)
        return deciders.who_decides(records, requester)

    def _requester(self, records: Records, request_id: int) -> Employee | None:
        """None unless it waits, and they have not left."""
        if self.whose_waits:
            requester = people.find(records, self.whose_waits(records, request_id))
        else:
            requester = people.find(records, self.waiting(records).get(request_id))
        return requester if requester and people.is_current(records, requester) else None


_APPROVALS: list[Approval] = []


def approval(kind: str, *, waiting: Waiting, **more: Any) -> Approval:
    _APPROVALS.append(Approval(kind, waiting, **more))
    return _APPROVALS[-1]


def those_to_tell(records: Records, requester: Employee) -> list[Employee]:
    """Who hears of what they did not decide."""
    return deciders.to_tell(records, requester)


def every() -> list[Approval]:
    import_all("bot.ui")
    return list(_APPROVALS)
