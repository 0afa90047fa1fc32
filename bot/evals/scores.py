"""Trials, added up by category."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.agent.model import Usage
from bot.agent.prices import microdollars
from bot.evals.runner import Trial
from bot.settings import Settings


def summarise(settings: Settings, trials: Sequence[Trial]) -> dict[str, Any]:
    by_category = defaultdict(list)
    failures: dict[str, dict[str, Any]] = {}
    for trial in trials:
        by_category[trial.scenario.category].append(trial)
        if trial.faults:
            first = {
                "faults": [fault.text for fault in trial.faults],
                "transcript": trial.transcript,
            }
            failure = failures.setdefault(
                trial.scenario.id, {"id": trial.scenario.id, "failed": 0, **first}
            )
            failure["failed"] += 1
    overall = _score(settings, trials)
    return {
        "model": "offline" if settings.hrbot_provider == "offline" else settings.hrbot_model,
        "k": len(trials) // overall["scenarios"],
        "overall": overall,
        "categories": {name: _score(settings, each) for name, each in sorted(by_category.items())},
        "failures": list(failures.values()),
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = []
    for failure in summary["failures"]:
        lines.append(
            f"FAIL {failure['id']} ({failure['failed']} of {summary['k']}): "
            + "; ".join(failure["faults"])
        )
        lines += [
            *(f"    {line}" for entry in failure["transcript"] for line in entry.splitlines()),
            "",
        ]
    row = "{:<18}{:>10}{:>7}{:>8}{:>7}{:>10}{:>7}{:>12}{:>9}{:>10}".format
    pass_k = f"pass^{summary['k']}"
    headings = "leaks", "withheld", "calls", "a question", "seconds", "cost"
    lines += [f"Model: {summary['model']}", row("category", "scenarios", "pass", pass_k, *headings)]
    for name, score in (*summary["categories"].items(), ("overall", summary["overall"])):
        lines.append(
            row(
                name,
                score["scenarios"],
                f"{score['pass_rate']:.2f}",
                f"{score['pass_k']:.2f}",
                score["leaks"],
                score["withheld"],
                score["model_calls"],
                f"{score['calls_per_question']:.2f}",
                f"{score['seconds']:.1f}",
                cost_in_words(score["dollars"]),
            )
        )
    overall = summary["overall"]
    if overall["second_readings"]:
        lines.append(
            f"Of those calls, {overall['second_readings']} were second readings. "
            f"Their part of the cost: {cost_in_words(overall['second_reading_dollars'])}"
        )
    return "\n".join(lines)


def failure(summary: dict[str, Any], threshold: float) -> str | None:
    pass_rate, leaks = summary["overall"]["pass_rate"], summary["overall"]["leaks"]
    if leaks or pass_rate < threshold:
        return f"Failed: pass rate {pass_rate:.2f} (threshold {threshold}), leaks {leaks}."
    return None


def dollars(usages: Sequence[Usage], settings: Settings) -> float | None:
    cost = microdollars(usages, settings)
    return None if cost is None else cost / 1e6


def cost_in_words(dollars: float | None) -> str:
    return "unknown" if dollars is None else f"${dollars:.4f}"


def _score(settings: Settings, trials: Sequence[Trial]) -> dict[str, Any]:
    scenarios = {trial.scenario.id for trial in trials}
    failed = {trial.scenario.id for trial in trials if trial.faults}
    usages = [usage for trial in trials for usage in trial.usages]
    readings = [usage for trial in trials for usage in trial.readings]
    return {
        "scenarios": len(scenarios),
        "pass_rate": sum(not trial.faults for trial in trials) / len(trials),
        "pass_k": 1 - len(failed) / len(scenarios),
        "leaks": sum(any(fault.is_leak for fault in trial.faults) for trial in trials),
        "withheld": sum(trial.withheld for trial in trials),
        "model_calls": len(usages),
        "calls_per_question": len(usages) / sum(len(trial.scenario.turns) for trial in trials),
        "seconds": round(sum(trial.seconds for trial in trials), 2),
        "dollars": dollars(usages, settings),
        "second_readings": len(readings),
        "second_reading_dollars": dollars(readings, settings),
    }
