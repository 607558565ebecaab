"""Every HTTP route that the app has, so that a test of them all cannot miss a new one."""

import re

from fastapi.openapi.utils import get_openapi

from bunco.web.app import routed


def routes(*own):
    """Method and path, with CODE for the night and 1 for anything else."""
    paths = get_openapi(title="", version="1", routes=routed(*own).routes)["paths"]
    return [
        (method.upper(), re.sub(r"\{\w+\}", "1", path.replace("{code}", "CODE")))
        for path, methods in paths.items()
        for method in methods
    ]
