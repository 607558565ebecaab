"""The edition that serves a room: threads, processes and a real disk."""

import asyncio
import io
import subprocess
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import Executor
from importlib.util import find_spec

from bunco.edition.interface import Failed, Job, P, Picture, T, Unavailable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


class LaptopEdition:
    has_phones = keeps_backups = True
    is_slow = is_in_a_browser = False
    root = ""
    journal = "WAL"

    async def on_disk(self, thread: Executor, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(thread, work)

    async def aside(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(work, *args, **kwargs)

    def run_apart(self, job: Job) -> bytes:
        if find_spec(job.library) is None:
            raise Unavailable(
                f"The {job.library} package is not installed (there may be none for Windows on Arm, or for 32-bit "
                "Windows). Save the night's file, and use it on another computer."
            )
        try:
            return subprocess.run(
                # -P: a stray json.py beside the script must not be imported.
                [sys.executable, "-P", str(job.script), *job.arguments],
                input=job.given,
                cwd=job.folder,
                capture_output=True,
                check=True,
                timeout=job.seconds,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            ).stdout
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        except subprocess.CalledProcessError as error:
            raise Failed(f"{error.returncode}: {error.stderr.decode(errors='replace')}") from None

    def shrunk(self, picture: bytes, longest_side: int, most_bytes: int, most_pixels: int) -> Picture:
        from PIL import Image, ImageOps

        try:
            with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(picture), formats=_FORMATS) as opened:
                if opened.width * opened.height > most_pixels:
                    raise Image.DecompressionBombError
                is_a_photo = opened.format != "PNG" and not opened.has_transparency_data
                opened.draft(None, (longest_side, longest_side))
                image = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
        except Image.DecompressionBombError:
            raise OverflowError from None
        except Exception as error:  # Pillow's decoders raise many kinds
            raise Failed(str(error)) from None
        image.info.clear()
        while True:
            image.thumbnail((longest_side, longest_side))
            for kind in ("png",) if image.mode == "RGBA" else ("jpeg",) if is_a_photo else ("png", "jpeg"):
                image.save(out := io.BytesIO(), kind, quality=85)
                if out.tell() <= most_bytes:
                    return Picture(kind, data=out.getvalue())
            longest_side = max(image.size) * 3 // 4
