"""serve."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import common


def serve(
    record: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save each event here, without tokens or text."),
    ] = None,
    record_text: Annotated[
        bool, typer.Option("--record-text", help="Keep what people wrote in the recordings.")
    ] = False,
) -> None:
    """Run the bot, in Socket Mode."""
    import gc
    import logging
    import os
    import signal
    import threading

    from bot.app import build
    from bot.logs import set_up_logging
    from bot.slack.recorder import Recorder
    from bot.slack.server import Server
    from data.home.folder import Home

    settings = common.settings()
    settings.secret("SLACK_BOT_TOKEN", "xoxb-")
    settings.secret("SLACK_APP_TOKEN", "xapp-")
    os.umask(0o077)
    bot = build(settings, Home(settings.hrbot_home, settings.clock))
    # After the SDKs are imported, as they may add handlers of their own.
    set_up_logging(logging.INFO)
    server = Server(bot, Recorder(record, keep_text=record_text) if record else None)
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    gc.freeze()  # The SDKs' many objects need not be looked at by every collection.
    server.start()
    while not stopping.wait(0.1):
        pass
    server.stop()
    logging.shutdown()
    os._exit(0)  # The socket client's threads can linger for many seconds.
