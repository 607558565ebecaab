"""Every failure as a clear answer: JSON for programs and scripts, a page for people."""

from typing import get_args

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, Response

from bunco.game import errors as game
from bunco.live.errors import NO_SUCH_PAGE, Denied
from bunco.running.actions import Question
from bunco.web.http.render import page

_EXPECTED = (game.Refused, Denied, Question, HTTPException, RequestValidationError, ClientDisconnect)
STATUS: dict[str, int] = {
    "no_key": 401,
    "bad_key": 401,
    "forbidden": 403,
    "bad_host": 403,
    "bad_origin": 403,
    "not_found": 404,
    "wrong_method": 405,
    **dict.fromkeys(get_args(game.Code), 409),
    "too_large": 413,
    "malformed": 422,
    "newer_version": 422,
    "too_many_tries": 429,
    "not_saved": 503,
    "damaged": 503,
    "internal": 500,
}


def answer(connection: HTTPConnection, code: str, message: str) -> Response:
    status = STATUS[code]
    message = message.encode(errors="replace").decode()
    if "text/html" in connection.headers.get("accept", "") and not connection.scope["path"].startswith("/api/"):
        may_return = code in ("not_found", "damaged") and connection.scope["path"].startswith("/n/")
        return page("sorry.html", status, code=code, message=message, may_return=may_return)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"error": {"code": code, "message": message}}, status, headers)


async def explain(request: Request, error: Exception) -> Response:
    match error:
        case game.Refused() | Denied():
            return answer(request, error.code, error.message)
        case Question():
            choices = [{"label": choice.label, "fields": dict(choice.fields)} for choice in error.choices]
            return JSONResponse({"ask": error.text, "choices": choices}, 409)
        case HTTPException(status_code=404):
            return answer(request, "not_found", NO_SUCH_PAGE)
        case HTTPException(status_code=405):
            response = answer(request, "wrong_method", f"This address does not take {request.method}.")
            response.headers.update(error.headers or {})
            return response
        case HTTPException():
            return answer(request, "malformed", f"The request could not be read: {error.detail}")
        case RequestValidationError():
            problem = error.errors()[0]
            return answer(request, "malformed", f"{problem['loc'][-1]}: {problem['msg']}.")
        case ClientDisconnect():
            return answer(request, "malformed", "The request was cut short.")
    return answer(request, "internal", "Something went wrong in the app. What you saved is safe. Please try again.")


def explain_errors(app: FastAPI) -> None:
    for kind in (*_EXPECTED, Exception):
        app.add_exception_handler(kind, explain)
