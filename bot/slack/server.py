"""The running bot: its parts joined up, started and stopped."""

import fcntl
import logging
import threading
import time
from functools import partial
from typing import IO

from bot.app import Bot
from bot.jobs.schedule import Scheduler, all_jobs
from bot.settings import NamedAdmins
from bot.slack import away_posts, stored_notices
from bot.slack.client import FAILURES, client_for, setup_error, sign_in
from bot.slack.connection import Connection, wait_until
from bot.slack.handlers import Handlers
from bot.slack.health import serve_health, waiting_since
from bot.slack.identity import Directory
from bot.slack.inbox import Inbox
from bot.slack.intake import Intake
from bot.slack.listeners import bolt_app
from bot.slack.outbox import Outbox
from bot.slack.posting import post_in_bulk
from bot.slack.recorder import Recorder
from bot.slack.status import Status
from bot.slack.uploads import Uploads, remove_leftovers
from data.discovery import import_all
from data.language.words import SetupError
from data.support import signs

DIRECTORY_WAIT = 15  # After this a large workspace's list is finished in the background.

log = logging.getLogger("hrbot")


class Server:
    def __init__(self, bot: Bot, recorder: Recorder | None = None) -> None:
        settings, home = bot.settings, bot.home
        client = client_for(settings)
        app_token = settings.secret("SLACK_APP_TOKEN", "xapp-")
        self._bot = bot
        self._lock = _lock(bot)
        remove_leftovers(home)
        self._stopping = threading.Event()
        workspace = sign_in(client)
        self._directory = Directory(
            home,
            client,
            workspace,
            trust_unconfirmed=settings.hrbot_trust_unconfirmed_emails,
            named_admins=NamedAdmins(settings),
        )
        self._outbox = Outbox(home, client)
        handlers = Handlers(bot, self._directory, Uploads(home, client), Status(client))
        wake = self._outbox.lanes.wake
        self._inbox = Inbox(
            home,
            handle=handlers.handle,
            apologise=handlers.apologise,
            after=wake,
            workers=settings.hrbot_workers,
        )
        self.housekeeping = Scheduler(
            bot,
            [*all_jobs(), stored_notices.JOB, away_posts.job(client)],
            post=post_in_bulk,
            after_commit=wake,
        )
        make_app = partial(
            bolt_app,
            home=home,
            client=client,
            workspace=workspace,
            directory=self._directory,
            people_changed=self.housekeeping.soon,
            after_commit=wake,
        )
        self._socket = Connection(app_token, client)
        Intake(self._inbox, make_app).listen_to(self._socket)
        if recorder:
            self._socket.socket_mode_request_listeners.append(
                lambda _, request: recorder.save(request.payload)
            )

    def start(self) -> None:
        settings = self._bot.settings
        if port := settings.hrbot_health_port:
            serve_health(
                self._bot.home, settings.hrbot_health_host, port, self._socket.is_listening
            )
        # Loaded now, so that no ack waits for the patterns or the actions.
        signs.assess("假")
        import_all("bot.ui")
        import_all("data")
        self._directory.start_filling(self._stopping).wait(DIRECTORY_WAIT)
        self.housekeeping.start(self._stopping)
        try:
            self._socket.start()
        except FAILURES as error:
            raise setup_error(error, "SLACK_APP_TOKEN", "Basic Information") from None
        # The lock file has something in it for as long as the bot runs, and after a crash.
        self._inbox.start(after_a_crash=self._lock.tell() > 0)
        self._lock.write(b".")
        self._outbox.lanes.start()
        log.info("started")

    def stop(self) -> bool:
        """Take nothing new, and finish what is in hand. False if some had to be left."""
        deadline = time.monotonic() + self._bot.settings.hrbot_shutdown_seconds
        self._stopping.set()
        self._socket.auto_reconnect_enabled = False
        threading.Thread(target=self._socket.close, daemon=True).start()
        finished = wait_until(self._is_done, deadline)
        self._inbox.lanes.stop()
        self._outbox.lanes.stop()
        wait_until(lambda: self._outbox.lanes.is_idle, time.monotonic() + 2)
        self._bot.home.store.scrub(patience=0.5)
        self._lock.truncate(0)
        self._lock.close()
        log.info("stopped", extra={"outcome": "finished" if finished else "work_left"})
        return finished

    def _is_done(self) -> bool:
        with self._bot.home.read() as records:
            return waiting_since(records) is None


def _lock(bot: Bot) -> IO[bytes]:
    path = bot.home.path / "serve.lock"
    path.touch(mode=0o600)
    file = path.open("ab", buffering=0)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise SetupError(
            f"Another `hrbot serve` is already running on {bot.home.path}. Stop it first."
        ) from None
    return file
