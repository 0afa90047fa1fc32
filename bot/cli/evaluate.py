"""eval."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import common
from bot.cli.common import AsJson


def evaluate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="SCENARIOS",
            help="Your own YAML files or folders, run on a copy of your home.",
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option("--trials", "-k", min=1, max=100, help="Runs of each scenario.")
    ] = 3,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The lowest pass rate that exits 0.")
    ] = 0.9,
    category: Annotated[list[str] | None, typer.Option(help="Only this category.")] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Run your files on the sample company.")
    ] = False,
    offline: Annotated[
        bool, typer.Option("--offline", "--fake", help="Measure the offline model.")
    ] = False,
    reader: Annotated[
        bool,
        typer.Option(
            "--reader", help="Measure it as the second reader, on right and wrong answers."
        ),
    ] = False,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Trials at once.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Measure the configured model on scenarios. Nothing is changed or sent. Any leak fails."""
    from rich.console import Console
    from rich.progress import track

    from bot.app import model_for
    from bot.evals import reading, runner, scenarios, scores

    settings = common.settings()
    if offline:
        settings = settings.model_copy(update={"hrbot_provider": "offline"})
    on_sample, console = sample or not paths, Console(stderr=True)
    if reader:
        cases = reading.cases(scenarios.load_answers(paths or [], category or [])) * trials
        read = reading.run(settings, model_for(settings), cases, jobs, on_sample=on_sample)
        summary = reading.summarise(
            settings, list(track(read, "Answers", len(cases), console=console))
        )
        as_text, failure = reading.as_text(summary), reading.failure(summary, threshold)
    else:
        chosen = scenarios.load(paths or [], category or [])
        results = runner.run(
            settings, model_for(settings), chosen, trials, jobs, on_sample=on_sample
        )
        done = list(track(results, "Scenarios", len(chosen) * trials, console=console))
        summary = scores.summarise(settings, done)
        as_text, failure = scores.as_text(summary), scores.failure(summary, threshold)
    if as_json:
        common.print_json(summary)
    else:
        print(common.printable(as_text))
    if failure:
        common.note(failure)
        raise typer.Exit(1)
