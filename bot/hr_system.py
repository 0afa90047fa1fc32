"""The settings of the live link to the HR system."""

from bot.settings import Settings
from data.http import Failure, KeyRefused
from data.language.words import SetupError
from data.sync.remote import Unsupported
from data.sync.systems import Access


def access_from(settings: Settings) -> Access:
    if settings.hrbot_hr_system is None:
        raise SetupError(
            "There is no HR system to sync with. "
            "Set HRBOT_HR_SYSTEM, HRBOT_HR_URL and HRBOT_HR_KEY."
        )
    if settings.hrbot_hr_url is None:
        raise SetupError("HRBOT_HR_URL is not set: add it to .env or to the environment.")
    return Access(
        system=settings.hrbot_hr_system,
        url=settings.hrbot_hr_url,
        key=settings.secret("HRBOT_HR_KEY"),
        write_back=settings.hrbot_hr_write_back,
    )


def how_to_mend(failure: Failure, *, otherwise: str) -> str:
    if isinstance(failure, KeyRefused):
        return "Check HRBOT_HR_KEY."
    if isinstance(failure, Unsupported):
        return "Upgrade hrbot, or unset HRBOT_HR_SYSTEM and import files."
    return otherwise
