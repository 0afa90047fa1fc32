"""Countries, regions and time zones, from the names that people give them."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from data.home.company import Holidays, plain
from data.language.words import Language, Refusal, listed

_OTHER_NAMES = {
    "GB": ("UK", "Britain", "Great Britain"),
    "US": ("USA", "United States of America"),
    "TW": ("臺灣", "中華民國"),
    "HK": ("Hong Kong", "香港"),
    "MO": ("Macau", "Macao", "澳門"),
    "KR": ("Korea", "韓國"),
    "CZ": ("Czech Republic",),
    "TR": ("Turkey",),
    "AE": ("UAE",),
}
_IN_CHINESE = {
    "England": "英格蘭",
    "Northern Ireland": "北愛爾蘭",
    "Scotland": "蘇格蘭",
    "Wales": "威爾斯",
}
_YEAR = 2026  # Zones that agree in its winter and summer are taken to be the same.


def country_names(code: str) -> dict[Language, str]:
    from babel import Locale

    english, chinese = Locale("en"), Locale.parse("zh_TW")
    return {
        "en": english.territories.get(code, code),
        "zh-TW": chinese.territories.get(code, code),
    }


def country_code(written: str) -> str:
    import holidays

    wanted = plain(written.casefold().removeprefix("the "))
    for code in holidays.list_supported_countries(include_aliases=False):
        if wanted in map(plain, [code, *country_names(code).values(), *_OTHER_NAMES.get(code, ())]):
            return code
    raise Refusal(
        'I have no public holidays for "{name}". Write the country\'s name, such as Germany.',
        name=written,
    )


def region_names(rules: Holidays) -> dict[Language, str]:
    """Empty if it has no region."""
    for name, code in _regions(rules.country).items():
        if code == rules.subdivision:
            return {"en": name, "zh-TW": _IN_CHINESE.get(name, name)}
    return {}


def region_code(country: str, written: str) -> str:
    regions = _regions(country)
    for name, code in regions.items():
        if plain(written) in (plain(name), _IN_CHINESE.get(name)):
            return code
    if not regions:
        raise Refusal("Public holidays are the same all over that country. Leave this empty.")
    first_names = {code: name for name, code in reversed(regions.items())}
    raise Refusal(
        'I know no region "{name}". There are: {names}.',
        name=written,
        names=listed(sorted(first_names.values()), 60),
    )


def region_called(country: str, name: str) -> str | None:
    """An office in Berlin keeps the holidays of the state of Berlin."""
    return {plain(each): code for each, code in _regions(country).items()}.get(plain(name))


def time_zone(written: str) -> str:
    if zone := _zones().get(plain(written)):
        return zone
    raise Refusal(
        'I know no time zone "{name}". Write a large city that keeps the same time, such as Paris.',
        name=written,
    )


def usual_time_zone(country: str, city: str) -> str:
    """The city's if it names a zone there, or else the country's if it has only one."""
    from babel.core import get_global

    in_country = [
        zone for zone in get_global("territory_zones").get(country, ()) if plain(zone) in _zones()
    ]
    if _zones().get(plain(city)) in in_country:
        return _zones()[plain(city)]
    if len({_offsets(zone) for zone in in_country}) == 1:
        return str(in_country[0])
    raise Refusal(
        "That country has several time zones. Write a large city that keeps the same time."
    )


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(ZoneInfo(zone).utcoffset(datetime(_YEAR, month, 1)) for month in (1, 7))


def _regions(country: str) -> dict[str, str]:
    """Each region's code by its names, and last by the code itself."""
    import holidays

    calendar = holidays.country_holidays(country)
    return {**calendar.subdivisions_aliases, **{code: code for code in calendar.subdivisions}}


@cache
def _zones() -> dict[str, str]:
    """By their own names, and by their cities' in English and Chinese."""
    from babel import Locale

    chinese = Locale.parse("zh_TW").time_zones
    zones = {}
    for zone in sorted(available_timezones(), reverse=True):
        city = zone.rpartition("/")[2]
        for name in (zone, city, chinese.get(zone, {}).get("city", city)):
            zones[plain(name)] = zone
    return zones
