"""What the model may ask for. A new module of tools is added to the list here."""

from tools import (
    balances,
    changes,
    handbook,
    leave,
    managing,
    other_requests,
    people,
    privacy,
    profile,
    requests,
    support,
    team,
    whereabouts,
)
from tools.registry import collect

TOOLS = collect(
    balances,
    leave,
    profile,
    handbook,
    requests,
    team,
    people,
    support,
    privacy,
    changes,
    managing,
    whereabouts,
    other_requests,
)
