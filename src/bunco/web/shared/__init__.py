"""One server for many hosts. `lobby` finds whose a request is, and the rest of the app then sees that host alone."""

from bunco.web.shared import front, replies, settings, spare_copy

ROUTERS = (front.router, settings.router, replies.router, spare_copy.router)
