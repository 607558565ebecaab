"""One server for many hosts. `lobby` finds a request's host, and the rest of the app then sees that host alone."""

from bunco.web.shared import front, replies, settings, spare_copy

ROUTERS = (front.router, settings.router, replies.router, spare_copy.router)
