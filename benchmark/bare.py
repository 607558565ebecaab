"""The yardstick: a POST that does nothing, on FastAPI and uvicorn as they come."""

import sys

import uvicorn
from fastapi import FastAPI

app = FastAPI()


@app.post("/api/nights/{code}/commands")
@app.get("/healthz")
async def nothing() -> dict[str, bool]:
    return {}


uvicorn.run(app, port=int(sys.argv[sys.argv.index("--port") + 1]), log_level="error", access_log=False, backlog=4096)
