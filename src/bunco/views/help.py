"""The part of the handbook that each of the Speaker's pages opens."""

from bunco.running.situation import Situation

_OF_THE_KIND = {"home": "at-home", "event": "big-event", "online": "online"}
_ANY_NIGHT = {
    "rules#your-own-rules": ("house-rules", "wording"),
    "trouble#scores": ("history", "result", "fix", "buncos", "bunco", "sheets"),
    "money-and-prizes#prizes": ("prize-list", "prize", "results", "paper"),
    "money-and-prizes#entry-fees": ("money", "payment", "payout"),
    "money-and-prizes#raffles": ("raffles", "raffle"),
    "money-and-prizes#sponsors": ("cause",),
    "groups": ("invite",),
}
_BY_KIND = {
    "home": {"at-home#friends-phones": ("phones", "links"), "trouble#people": ("door", "guest", "guests", "seats")},
    "event": {
        "big-event#the-week-before": ("prepare", "kind", "printouts"),
        "big-event#the-guest-list": ("guests",),
        "big-event#the-door-and-the-seats": ("door", "guest", "seats", "parties"),
        "big-event#in-the-hall": ("phones", "links"),
        "big-event#running-the-show": ("",),
    },
    "online": {"online#playing": ("",), "online#the-wrong-name-or-a-new-phone": ("phones", "links")},
}


def help_for(now: Situation, page: str) -> str:
    """An address under /handbook."""
    if not page and now.night.played_out:
        page = "prize-list"
    parts = _ANY_NIGHT | _BY_KIND[now.allows.kind]
    return next((part for part, pages in parts.items() if page in pages), _OF_THE_KIND[now.allows.kind])
